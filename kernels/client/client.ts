import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Dealer, Subscriber } from 'zeromq';
import { packagePath } from '../../src/support/package.js';
import { type Connection, type Content, type Message, type Outgoing, Wire } from '../protocol/wire.js';

type Sending = 'shell' | 'control' | 'stdin';

export interface KernelOptions {
  /** The notebook's folder. */
  cwd?: string;
  /** Added to this process's environment. */
  env?: NodeJS.ProcessEnv;
  /** The kernel's command line, to which the connection file is added. Default: our kernel. */
  argv?: string[];
}

/** A request's reply, and what the kernel published about it until it was idle. */
export interface Exchange {
  id: string;
  reply: Content;
  published: Message[];
}

/** Starts a kernel process and talks to it as a front end does. Emits each message under its channel's name. */
export class KernelClient extends EventEmitter<Record<Sending | 'iopub', [Message]>> {
  private readonly wire: Wire;
  private readonly sockets: Record<Sending, Dealer> & { iopub: Subscriber };
  /** Rejects when the process ends. */
  private readonly died: Promise<never>;

  private constructor(
    readonly process: ChildProcess,
    readonly connection: Connection,
  ) {
    super();
    this.setMaxListeners(0);
    this.wire = new Wire(connection);
    const options = { linger: 0, reconnectInterval: 10, receiveHighWaterMark: 0 };
    const dealer = { ...options, routingId: randomUUID(), sendTimeout: 0, sendHighWaterMark: 0 };
    const [shell, control, stdin] = [new Dealer(dealer), new Dealer(dealer), new Dealer(dealer)];
    this.sockets = { shell, control, stdin, iopub: new Subscriber(options) };
    this.sockets.iopub.subscribe();
    for (const channel of ['iopub', 'stdin', 'control', 'shell'] as const) void this.listen(channel);
    this.died = once(process, 'exit').then(([status, signal]) => {
      throw new Error(`The kernel ended with ${signal ?? `status ${status}`}.`);
    });
    this.died.catch(() => Object.values(this.sockets).forEach((socket) => socket.close()));
  }

  static async start({ cwd, env, argv }: KernelOptions = {}): Promise<KernelClient> {
    const connection = await freeConnection();
    const folder = await mkdtemp(join(tmpdir(), 'freeflight-'));
    try {
      const file = join(folder, 'connection.json');
      await writeFile(file, JSON.stringify(connection));
      const [command, ...args] = argv ?? [process.execPath, packagePath('dist', 'kernel.js')];
      // As under Jupyter: a process group of its own, and the launcher's id, so that it never outlives us.
      const child = spawn(command!, [...args, file], {
        cwd,
        env: { ...process.env, JPY_PARENT_PID: String(process.pid), ...env },
        stdio: ['ignore', 'inherit', 'inherit'],
        detached: process.platform !== 'win32',
      });
      const client = new KernelClient(child, connection);
      await client.waitUntilReady();
      return client;
    } finally {
      await rm(folder, { recursive: true });
    }
  }

  /** Sends a message, and returns its id. */
  send(channel: Sending, type: string, content: Content, extra: Partial<Outgoing> = {}): string {
    const id = randomUUID();
    const socket = this.sockets[channel];
    if (!socket.closed) void socket.send(this.wire.encode({ type, content: JSON.stringify(content), ...extra }, id));
    return id;
  }

  /** Sends a request, and waits for its reply and for the kernel to be idle. Rejects if the kernel dies. */
  request(
    type: string,
    content: Content = {},
    channel: Sending = 'shell',
    metadata?: Content,
  ): Promise<Exchange> & { id: string } {
    const id = this.send(channel, type, content, { metadata });
    const published: Message[] = [];
    const replied = this.next(channel, ({ parent }) => parent.msg_id === id);
    const idle = this.next('iopub', (message) => {
      if (message.parent.msg_id === id) published.push(message);
      return message.parent.msg_id === id && message.content.execution_state === 'idle';
    });
    const done = Promise.all([replied, idle]).then(([reply]) => ({ id, reply: reply.content, published }));
    return Object.assign(done, { id });
  }

  /** The next message on `channel` that passes `test`. */
  next(channel: Sending | 'iopub', test: (message: Message) => boolean): Promise<Message> {
    const found = new Promise<Message>((resolve) => {
      const listener = (message: Message): void => {
        if (!test(message)) return;
        this.off(channel, listener);
        resolve(message);
      };
      this.on(channel, listener);
    });
    return Promise.race([found, this.died]);
  }

  interrupt(): void {
    this.send('control', 'interrupt_request', {});
  }

  /** Asks the kernel to shut down, and waits until it has. */
  async close(): Promise<void> {
    this.send('control', 'shutdown_request', { restart: false });
    const timer = setTimeout(() => this.process.kill('SIGKILL'), 5000);
    await this.died.catch(() => clearTimeout(timer));
  }

  private async listen(channel: Sending | 'iopub'): Promise<void> {
    this.sockets[channel].connect(this.wire.address(channel));
    for await (const frames of this.sockets[channel]) this.emit(channel, this.wire.decode(frames));
  }

  /** What is published before the subscription arrives is lost, so this asks until something is heard. */
  private async waitUntilReady(): Promise<void> {
    const heard = this.next('iopub', () => true);
    do {
      const id = this.send('shell', 'kernel_info_request', {});
      await this.next('shell', ({ parent }) => parent.msg_id === id);
    } while (!(await Promise.race([heard, sleep(20)])));
  }
}

/** A connection on free loopback ports, with a new key. */
async function freeConnection(): Promise<Connection> {
  const channels = ['shell', 'control', 'stdin', 'iopub', 'hb'];
  const servers = channels.map(() => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server, i) => [`${channels[i]}_port`, (server.address() as AddressInfo).port]);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  const security = { key: randomUUID(), signature_scheme: 'hmac-sha256' };
  return { transport: 'tcp', ip: '127.0.0.1', ...security, ...Object.fromEntries(ports) };
}
