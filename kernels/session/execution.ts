import { Interrupted, type Watcher } from '../../src/work/task.js';
import { addAwaitingFrames } from './traceback.js';

/** Milliseconds that a task has, after Stop, to hand back what it has finished. */
const grace = 600;

const never = (): Promise<never> => new Promise(() => {});

/** One run of a cell, and the means to end it wherever it waits. */
export class Execution {
  private readonly controller = new AbortController();
  private readonly waits = new Set<(error: Interrupted) => void>();
  private readonly watchers = new Set<Watcher>();
  private state: 'running' | 'unwinding' | 'over' = 'running';
  private deadline?: NodeJS.Timeout;
  private fail?: (error: Interrupted) => void;
  readonly signal = this.controller.signal;

  /** True while one of the library's tasks, started by this cell, is under way. It may outlast the cell. */
  get hasTasks(): boolean {
    return this.watchers.size > 0;
  }

  /** Runs one stage of the cell. Rejects with `Interrupted` if Stop ends it, even by force, where it cannot settle itself. */
  attempt(work: () => Promise<void>): Promise<void> {
    return new Promise((resolve, reject) => {
      this.fail = reject;
      Promise.resolve().then(work).then(resolve, reject); // A turn later, so that force leaves the caller alone.
    });
  }

  /** Keeps track of a task, so that Stop waits for it, and ends its progress bar if it cannot do so itself. */
  follow(watcher: Watcher): Watcher {
    this.watchers.add(watcher);
    return {
      get wantsPartial() {
        return watcher.wantsPartial;
      },
      update: (progress) => watcher.update(progress),
      end: () => {
        if (this.watchers.delete(watcher)) watcher.end();
        if (this.signal.aborted && !this.hasTasks) this.abandonIn(20);
      },
    };
  }

  /** Stands round every `await` in a cell. */
  wait(value: unknown): unknown {
    if (this.state === 'unwinding') return never(); // A loop that catches `Interrupted` gets no further.
    if (this.state === 'over' || typeof (value as PromiseLike<unknown> | null)?.then !== 'function') return value;
    return this.unlessStopped(value);
  }

  /** Stands round the source of every `for await` in a cell. */
  iterate(source: AsyncIterable<unknown>): AsyncIterable<unknown> {
    if (!source?.[Symbol.asyncIterator]) return source;
    const iterator = source[Symbol.asyncIterator]();
    const next = (): Promise<IteratorResult<unknown>> => this.wait(iterator.next()) as Promise<IteratorResult<unknown>>;
    return { [Symbol.asyncIterator]: () => ({ next, return: iterator.return?.bind(iterator) }) };
  }

  /** Stops the library's tasks first, so that their partial results come back, and then every other wait. */
  stop(): void {
    this.controller.abort();
    this.abandonIn(this.hasTasks ? grace : 0);
  }

  private async unlessStopped(value: unknown): Promise<unknown> {
    let cancel!: (error: Interrupted) => void;
    try {
      return await new Promise((resolve, reject) => {
        this.waits.add((cancel = reject));
        Promise.resolve(value).then(resolve, reject);
      });
    } catch (error) {
      addAwaitingFrames(error);
      throw error;
    } finally {
      this.waits.delete(cancel);
    }
  }

  /** Ends the cell now. Its `catch` and `finally` blocks run up to their first `await`. */
  private abandon(): void {
    if (this.state === 'over') return;
    this.controller.abort();
    this.state = 'unwinding';
    const error = new Interrupted();
    for (const reject of this.waits) reject(error);
    setImmediate(this.fail!, error);
  }

  end(): void {
    clearTimeout(this.deadline);
    this.waits.clear();
    if (this.signal.aborted) {
      for (const watcher of this.watchers) watcher.end();
      this.watchers.clear();
    }
    if (this.state === 'unwinding') setImmediate(() => (this.state = 'over'));
    else this.state = 'over';
  }

  /** Calls `abandon` after a time, unless the cell has ended by then. */
  abandonIn(milliseconds: number): void {
    clearTimeout(this.deadline);
    this.deadline = setTimeout(() => this.abandon(), milliseconds);
  }
}
