import type { Session } from 'node:inspector/promises';
import { handshake, pulse, runtimeName } from '../protocol/threads.js';

/** Milliseconds for which the session may ignore Stop before its running JavaScript is ended by force. */
const patience = 250;

/** Watches the session carry out Stop, and ends a loop that never lets it. */
export class Watchdog {
  private timer?: NodeJS.Timeout;
  private startedAt = 0;
  private inspector?: Session;
  private termination?: Promise<void>;

  constructor(private readonly shared: Int32Array) {}

  /** Watches until `rest`. */
  start(): void {
    if (this.timer) return;
    this.startedAt = performance.now();
    this.watch(Atomics.load(this.shared, pulse), patience);
  }

  rest(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  /** The session is ready, and stands still until the order has been given. */
  terminate(): void {
    this.termination = this.inspector!.post('Runtime.terminateExecution');
    Atomics.store(this.shared, handshake, 1);
  }

  private watch(before: number, delay: number): void {
    const timer = setTimeout(async () => {
      if (Atomics.load(this.shared, pulse) === before) await this.breakIn(before);
      const now = Atomics.load(this.shared, pulse);
      if (this.timer === timer) this.watch(now, now === before ? 10 : patience);
    }, delay);
    this.timer = timer;
  }

  /** The inspector runs code in the middle of a loop. In a blocking system call, it waits for that to return. */
  private async breakIn(before: number): Promise<void> {
    const { Session } = await import('node:inspector/promises');
    const inspector = (this.inspector = new Session());
    inspector.connectToMainThread();
    await inspector.post('Runtime.evaluate', {
      expression: `${runtimeName}.unwind(${before}, ${performance.now() - this.startedAt})`,
    });
    await this.termination;
    inspector.disconnect();
  }
}
