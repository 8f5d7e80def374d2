// Starts the GPU process, and matches its replies to requests.
import { type ChildProcess, fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { closeSync, ftruncateSync, openSync, readvSync, unlinkSync } from 'node:fs';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../support/package.js';
import type { Driver } from './drivers.js';
import type { Command, Greeting, Reply, Request } from './protocol.js';

type WithoutId<T> = T extends unknown ? Omit<T, 'id'> : never;

/** The transfer file is emptied after use if it has grown past this. */
const KEPT_TRANSFER_BYTES = 2 ** 27;

export class Link {
  /** Settles once the process has a device, or has ended without one. */
  readonly greeting: Promise<Greeting>;
  /** Why the process ended, if it has. */
  failure?: Error;
  private readonly child: ChildProcess;
  private readonly waiting = new Map<number, { resolve(reply: Reply): void; reject(error: Error): void }>();
  private lastId = 0;
  private log = '';
  private readonly transferFile: number;
  /** Runs in flight, and the bytes of the transfer file that they have been given. */
  private transfers = { runs: 0, bytes: 0 };

  constructor(driver: Driver) {
    const path = join(tmpdir(), `freeflight-${randomUUID()}`);
    this.transferFile = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
    this.child = fork(packagePath('dist', 'gpu-process.js'), {
      env: { ...process.env, NODE_OPTIONS: '', ...driver.env },
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc', this.transferFile],
    });
    this.child.stderr!.setEncoding('utf8').on('data', (text: string) => (this.log = (this.log + text).slice(-1000)));
    this.child.on('message', (reply: Reply) => this.waiting.get(reply.id ?? 0)?.resolve(reply));
    this.child.on('error', (error) => this.fail(error.message));
    this.child.on('close', (status, signal) => this.fail(`${signal ?? `status ${status}`}\n${this.log.trim()}`));
    this.greeting = this.reply(0) as Promise<unknown> as Promise<Greeting>;
  }

  /** Runs the commands, and fills `targets` with what they read. Any failure ends the process, as all its work is then in doubt. */
  async run(commands: Command[], targets: NodeJS.ArrayBufferView[]): Promise<void> {
    const transferAt = this.transfers.bytes;
    const bytes = targets.reduce((sum, target) => sum + target.byteLength, 0);
    this.transfers = { runs: this.transfers.runs + 1, bytes: transferAt + bytes };
    await this.send({ type: 'run', commands, transferAt }).catch((error: Error) => this.end(error.message));
    if (this.failure) throw this.failure;
    if (bytes > 0) readvSync(this.transferFile, targets, transferAt);
    if (--this.transfers.runs > 0) return;
    if (this.transfers.bytes > KEPT_TRANSFER_BYTES) ftruncateSync(this.transferFile);
    this.transfers.bytes = 0;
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
    if (this.failure) return;
    closeSync(this.transferFile);
    this.failure = new Error(`The GPU process ended; the next render starts a new one. Cause: ${reason}`);
    for (const { reject } of this.waiting.values()) reject(this.failure);
  }
}
