import { pathToFileURL } from 'node:url';
import { types } from 'node:util';
import { packagePath } from '../../src/support/package.js';
import type { CompiledCell } from '../compile/cell.js';
import { excerpt, positionAt } from '../compile/position.js';
import { SourceError } from '../compile/strip.js';
import { describe } from './describe.js';

/** The content of Jupyter's `error` message. */
export type Failure = { ename: string; evalue: string; traceback: string[] };

const red = (text: string): string => `\x1b[31m${text}\x1b[0m`;
const ownCode = [packagePath('dist'), pathToFileURL(packagePath('dist')).href];

/** True for a line of a stack trace that is neither in Node nor in this package. */
export function isUsersFrame(frame: string): boolean {
  return /:\d+:\d+/.test(frame) && !/[ (]node:/.test(frame) && !ownCode.some((path) => frame.includes(path));
}

/** An error made in a callback knows nothing of the cell that awaits it. Called on the way there, this adds the place. */
export function addAwaitingFrames(error: unknown): void {
  if (!(error instanceof Error) || String(error.stack).includes('<cell-')) return;
  Reflect.set(error, 'stack', error.stack + new Error().stack!.replace(/.*/, ''));
}

/** Describes errors in terms of the cells that the user wrote. */
export class Tracebacks {
  private readonly cells: { label: string; source: string; compiled: CompiledCell }[] = [];

  /** Remembers a cell, and returns the file name to run it under. */
  add(label: string, source: string, compiled: CompiledCell): string {
    return `<cell-${this.cells.push({ label, source, compiled }) - 1}>`;
  }

  explain(error: unknown, depth = 0): Failure {
    try {
      return this.read(error, depth);
    } catch {
      return this.read('a value that cannot be described', depth);
    }
  }

  /** Puts the stack traces inside `text`, as of a printed error, in the same terms. */
  tidy(text: string): string {
    return text.replace(/\n\s+at .*?(?=( \{)?$)/gm, (frame) =>
      this.frame(frame)
        .slice(0, 1)
        .map((line) => `\n  ${line}`)
        .join(''),
    );
  }

  private read(error: unknown, depth: number): Failure {
    if (!(error instanceof Error || types.isNativeError(error))) {
      const evalue = typeof error === 'string' ? error : describe(error);
      return { ename: 'Uncaught', evalue, traceback: [`${red('Uncaught')}: ${evalue}`] };
    }
    if (error instanceof SourceError) {
      const { name, message, source } = error;
      const position = positionAt(source, error.offset);
      const traceback = [`${red(name)}: ${message}`, `  at line ${position.line + 1}`, ...excerpt(source, position)];
      return { ename: name, evalue: message, traceback };
    }
    const ename = String(error.name === 'Error' ? error.constructor.name || 'Error' : error.name);
    const evalue = String(error.message);
    const frames = String(error.stack)
      .replace(evalue, '')
      .split('\n')
      .filter((line) => /^\s+at /.test(line))
      .filter((line, index, all) => line !== all[index - 1]);
    const traceback = [`${red(ename)}: ${evalue}`, ...frames.flatMap((frame) => this.frame(frame))];
    const causes = error instanceof AggregateError ? error.errors.slice(0, 3) : [error.cause];
    for (const cause of depth < 3 ? causes : []) {
      if (cause !== undefined) traceback.push('Caused by:', ...this.explain(cause, depth + 1).traceback);
    }
    return { ename, evalue, traceback };
  }

  /** Keeps the frames of cells and of the user's own modules. */
  private frame(frame: string): string[] {
    const match = /at (?:async )?(?:(.+) \()?<cell-(\d+)>:(\d+):(\d+)/.exec(frame);
    if (!match) return isUsersFrame(frame) ? [`  ${frame.trim().replace(/\?v=\d+/, '')}`] : [];
    const { label, source, compiled } = this.cells[Number(match[2])]!;
    // A cell's script opens with one line of the kernel's.
    const position = compiled.locate({ line: Number(match[3]) - 2, column: Number(match[4]) - 1 });
    if (!position) return [];
    const inside = match[1] && !/<anonymous>|_onTimeout/.test(match[1]) ? `, in ${match[1]}` : '';
    return [`  at ${label}, line ${position.line + 1}${inside}`, ...excerpt(source, position)];
  }
}
