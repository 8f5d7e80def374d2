import { surroundings } from '../../src/work/task.js';
import type { Link } from './link.js';

/** Asks the front end for text, one question at a time. */
export class Stdin {
  private answer?: (text: string) => void;
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly link: Link) {}

  ask(prompt: string, password: boolean): Promise<string> {
    const { request } = this.link.context.cell;
    const { signal } = surroundings();
    const asked = this.last.then(
      () =>
        new Promise<string>((resolve) => {
          if (!request?.content.allow_stdin)
            throw new Error('input() needs a front end that can answer, such as JupyterLab.');
          if (signal?.aborted) return; // Stop ends the wait for this promise.
          this.answer = resolve;
          this.link.answer('stdin', request, 'input_request', { prompt, password });
        }),
    );
    this.last = asked.catch(() => {});
    return asked;
  }

  receive(text: string): void {
    this.answer?.(text);
    this.answer = undefined;
  }

  /** Forgets the questions of a cell that was stopped. */
  reset(): void {
    this.answer = undefined;
    this.last = Promise.resolve();
  }
}
