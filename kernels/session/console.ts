import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { describeAll, hideAsyncContexts } from './describe.js';
import type { Link } from './link.js';
import type { Tracebacks } from './traceback.js';

/** Sends `console`, `process.stdout` and `process.stderr` to the cell whose code is running. */
export function captureOutput(link: Link, tracebacks: Tracebacks): void {
  for (const name of ['stdout', 'stderr'] as const) {
    const decoder = new StringDecoder();
    const stream = new Writable();
    // Past the stream's own queue, whose state a loop ended by force could leave half changed.
    stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      link.print(name, typeof chunk === 'string' ? chunk : decoder.write(Buffer.from(chunk)));
      const done = rest.at(-1);
      if (typeof done === 'function') process.nextTick(done);
      return true;
    };
    Object.defineProperty(process, name, { value: stream, configurable: true });
  }

  hideAsyncContexts();
  const plain = new Console({ stdout: process.stdout, stderr: process.stderr, colorMode: false, ignoreErrors: false });
  Object.assign(console, plain);
  for (const method of ['log', 'info', 'debug', 'warn', 'error'] as const) {
    console[method] = (...values) => {
      const text = describeAll(values);
      plain[method](values.some((value) => value instanceof Error) ? tracebacks.tidy(text) : text);
    };
  }
  console.clear = () => link.output('clear_output', { wait: false });
}
