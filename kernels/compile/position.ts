/** Line and column, both counted from 0. */
export interface Position {
  line: number;
  column: number;
}

export function positionAt(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length - 1, column: lines.at(-1)!.length };
}

/** The line of `source` at a position, and under it a mark at the column. */
export function excerpt(source: string, { line, column }: Position): string[] {
  const text = (source.split('\n')[line] ?? '').replaceAll('\t', ' ').trimEnd();
  const start = Math.max(text.length - text.trimStart().length, column - 80);
  return [`    ${text.slice(start, start + 160)}`, `    ${' '.repeat(Math.max(0, column - start))}^`];
}
