import { SourceMap, type SourceMapPayload } from 'node:module';
import { type Position, positionAt } from './position.js';
import { rewrite, type Scope } from './rewrite.js';
import { SourceError, strip } from './strip.js';

export interface CompiledCell {
  /** The body of an async function. */
  body: string;
  /** Where a position in `body` stands in what the user wrote. */
  locate(position: Position): Position | undefined;
}

/** `{ a: 1 }` alone in a cell is meant as an object, not as a block. Returns the source to use. */
export function asExpression(source: string): string {
  if (!/^\s*\{[^]*\}\s*$/.test(source)) return source;
  try {
    strip('cell.ts', `(${source})`, true);
    return `(${source})`;
  } catch {
    return source;
  }
}

/** Declares the cell's names in `scope`. Throws a `SourceError` if the cell does not parse. */
export function compileCell(source: string, scope: Scope): CompiledCell {
  const { code, map } = strip('cell.ts', source, true);
  const body = rewrite(code, scope);
  const locate = ({ line, column }: Position): Position | undefined => {
    const before = body.text.split('\n', line).reduce((length, text) => length + text.length + 1, 0);
    const stripped = positionAt(code, body.origin(before + column));
    const entry = new SourceMap(map as unknown as SourceMapPayload).findEntry(stripped.line, stripped.column);
    return 'originalLine' in entry ? { line: entry.originalLine, column: entry.originalColumn } : undefined;
  };
  return { body: body.text, locate };
}

/** The answer to Jupyter's `is_complete_request`. */
export function completeness(source: string): { status: 'complete' | 'incomplete' | 'invalid'; indent?: string } {
  try {
    strip('cell.ts', asExpression(source), true);
    return { status: 'complete' };
  } catch (error) {
    if (!(error instanceof SourceError && error.incomplete)) return { status: 'invalid' };
    const line = source.trimEnd().split('\n').at(-1)!;
    return { status: 'incomplete', indent: /^\s*/.exec(line)![0] + (/[{[(]$/.test(line) ? '  ' : '') };
  }
}
