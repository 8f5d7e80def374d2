// Starts the GPU process, and matches its replies to requests.
import { type ChildProcess, fork } from 'node:child_process';
import type { Socket } from 'node:net';
import { packagePath } from '../support/package.js';
import type { Driver } from './drivers.js';
import type { Greeting, Reply, Request } from './protocol.js';

type WithoutId<T> = T extends unknown ? Omit<T, 'id'> : never;

export class Link {
  /** Settles once the process has a device, or has ended without one. */
  readonly greeting: Promise<Greeting>;
  /** Why the process ended, if it has. */
  failure?: Error;
  private readonly child: ChildProcess;
  private readonly waiting = new Map<number, { resolve(reply: Reply): void; reject(error: Error): void }>();
  private lastId = 0;
  private log = '';

  constructor(driver: Driver) {
    this.child = fork(packagePath('dist', 'gpu-process.js'), {
      env: { ...process.env, NODE_OPTIONS: '', ...driver.env },
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    this.child.stderr!.setEncoding('utf8').on('data', (text: string) => (this.log = (this.log + text).slice(-1000)));
    this.child.on('message', (reply: Reply) => this.waiting.get(reply.id ?? 0)?.resolve(reply));
    this.child.on('error', (error) => this.fail(error.message));
    this.child.on('close', (status, signal) => this.fail(`${signal ?? `status ${status}`}\n${this.log.trim()}`));
    this.greeting = this.reply(0) as Promise<unknown> as Promise<Greeting>;
  }

  async send(request: WithoutId<Request>): Promise<Reply> {
    if (this.failure) throw this.failure;
    const id = ++this.lastId;
    this.child.send({ id, ...request }, () => {}); // A broken pipe is reported when the process closes.
    const reply = await this.reply(id);
    if (reply.error) throw new Error(reply.error);
    return reply;
  }

  /** Ends the process. Waiting requests are rejected with `reason`. */
  end(reason: string): void {
    this.fail(reason);
    this.child.kill('SIGKILL');
  }

  private async reply(id: number): Promise<Reply> {
    const reply = new Promise<Reply>((resolve, reject) => this.waiting.set(id, { resolve, reject }));
    this.hold('ref');
    try {
      return await reply;
    } finally {
      this.waiting.delete(id);
      if (this.waiting.size === 0) this.hold('unref');
    }
  }

  /** Only a request in flight keeps the user's script alive. */
  private hold(how: 'ref' | 'unref'): void {
    for (const handle of [this.child, this.child.channel, this.child.stderr as Socket]) handle?.[how]();
  }

  private fail(reason: string): void {
    this.failure ??= new Error(`The GPU process ended; the next render starts a new one. Cause: ${reason}`);
    for (const { reject } of this.waiting.values()) reject(this.failure);
  }
}
