/** Which optional parts of a shader are in. */
export type Features = Record<string, boolean>;

/**
 * Keeps the lines of WGSL that `features` ask for. `#if` takes names joined by `&&` and `||`, each with an optional
 * `!`, and is closed by `#endif`, with an optional `#else`.
 */
export function assemble(source: string, features: Features): string {
  const holds = (term: string): boolean => {
    const value = features[term.replace('!', '').trim()];
    if (value === undefined) throw new Error(`The shader asks for an unknown feature: ${term}`);
    return value !== term.includes('!');
  };
  const open: boolean[] = [];
  const kept = source.split(/\r?\n/).filter((line) => {
    if (line.startsWith('#if ')) {
      const choices = line.slice(4).split('||');
      open.push(choices.some((choice) => choice.split('&&').every(holds)));
    } else if (line === '#else') open.push(!open.pop());
    else if (line === '#endif') open.pop();
    else return open.every(Boolean);
    return false;
  });
  return kept.join('\n');
}
