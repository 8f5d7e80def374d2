/** The "Examples" part of a command's help, from pairs of a command line and what it does. */
export function examples(...pairs: [line: string, meaning: string][]): string {
  return `\nExamples:\n${pairs.map(([line, meaning]) => `  # ${meaning}\n  ${line}`).join('\n\n')}`;
}
