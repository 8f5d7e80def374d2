import { handshake, pulse } from '../protocol/threads.js';
import type { Link } from './link.js';
import { isUsersFrame } from './traceback.js';

/** Milliseconds for which the library may work on by itself after Stop, since it may be putting a partial result together. */
const libraryPatience = 600;

/** The session's half of Stop: shows the watchdog that the event loop still turns, until the cell has ended. */
export class Stopper {
  private beat?: NodeJS.Timeout;
  private unwinding = false;

  constructor(
    private readonly link: Link,
    private readonly shared: Int32Array,
    /** Called just before running code is ended by force. */
    private readonly onForce: () => void,
  ) {}

  /** Beats until `done` holds. */
  begin(done: () => boolean): void {
    clearInterval(this.beat);
    Atomics.add(this.shared, pulse, 1);
    const check = (): void => {
      Atomics.add(this.shared, pulse, 1);
      if (!done()) return;
      clearInterval(this.beat);
      this.link.post({ kind: 'stopped' });
    };
    this.beat = setInterval(check, 10);
    check();
  }

  /** Handles an exception that nothing caught, unless `unwind` made it. */
  unlessUnwinding(handle: (error: unknown) => void): (error: unknown) => void {
    return (error) => void (this.unwinding || handle(error));
  }

  /**
   * The inspector calls this in the middle of whatever is running, to have that ended by force.
   * Ending it skips Node's bookkeeping of async contexts, and Node aborts when that is wrong. So this resets it, by
   * Node's own path for uncaught exceptions, and declines while Node is in the middle of it; the watchdog asks again.
   */
  readonly unwind = (lastPulse: number, waited: number): void => {
    Error.stackTraceLimit = Math.max(Error.stackTraceLimit, 10);
    const frames = new Error().stack!.split('\n').slice(3); // After the message, this function and its caller.
    const isBookkeeping = /node:(internal\/)?(async_hooks|timers|process\/task_queues)/.test(frames[0] ?? '');
    if (frames.length === 0 || isBookkeeping || Atomics.load(this.shared, pulse) !== lastPulse) return;
    if (waited < libraryPatience && !frames.some(isUsersFrame)) return;
    this.unwinding = true;
    (process as unknown as { _fatalException(error: Error): void })._fatalException(new Error('Stop'));
    this.unwinding = false;
    this.onForce();
    Atomics.add(this.shared, pulse, 1);
    Atomics.store(this.shared, handshake, 0);
    this.link.post({ kind: 'terminate' });
    while (Atomics.load(this.shared, handshake) === 0); // Atomics.wait would crash if the loop is in one itself.
  };
}
