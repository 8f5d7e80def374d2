import { createRequire } from 'node:module';
import type * as ZeroMQ from 'zeromq';
import { type Channel, type Content, type Header, type Message, type Outgoing, type Wire } from '../protocol/wire.js';

// An `import` would first scan the package's source for its export names.
const { Reply, Router, XPublisher } = createRequire(import.meta.url)('zeromq') as typeof ZeroMQ;

/** Printed text waits this many milliseconds for more, so that 100,000 lines make a few messages. */
const gatherTime = 100;
const gatherLength = 1 << 21;

/** No queue limit, so nothing is dropped; no timeout, or zeromq refuses the 513th send in a row. */
const sending = { sendHighWaterMark: 0, sendTimeout: 0, linger: 500 };

/** The kernel's five sockets. Everything sent leaves in the order of the calls. */
export class Sockets {
  private readonly sockets = {
    shell: new Router({ ...sending, handover: true }),
    control: new Router({ ...sending, handover: true }),
    stdin: new Router({ ...sending, handover: true }),
    iopub: new XPublisher({ ...sending, verbosity: 'allSubs' }),
    hb: new Reply({ linger: 0 }),
  };
  private gathered?: { name: string; text: string; parent: Partial<Header>; timer: NodeJS.Timeout };

  constructor(private readonly wire: Wire) {}

  async bind(): Promise<void> {
    const channels = ['iopub', 'stdin', 'control', 'shell', 'hb'] as const;
    await Promise.all(channels.map((channel) => this.sockets[channel].bind(this.wire.address(channel))));
    void this.echoHeartbeats();
    void this.welcomeSubscribers();
  }

  /** Hands each well-signed message on `channel` to `handle`. */
  async listen(channel: 'shell' | 'control' | 'stdin', handle: (message: Message) => void): Promise<void> {
    for await (const frames of this.sockets[channel]) {
      try {
        handle(this.wire.decode(frames));
      } catch (error) {
        console.error(`freeflight kernel: ignored a message on ${channel}: ${(error as Error).message}`);
      }
    }
  }

  send(channel: Exclude<Channel, 'hb'>, message: Outgoing): void {
    this.flush();
    const socket = this.sockets[channel];
    const topic = channel === 'iopub' ? [message.type] : [];
    if (!socket.closed) void socket.send([...topic, ...this.wire.encode(message)]);
  }

  publish(type: string, content: Content, parent: Partial<Header> = {}): void {
    this.send('iopub', { type, content: JSON.stringify(content), parent });
  }

  stream(name: string, text: string, parent: Partial<Header>): void {
    if (this.gathered?.name !== name || this.gathered.parent.msg_id !== parent.msg_id) this.flush();
    this.gathered ??= { name, text: '', parent, timer: setTimeout(() => this.flush(), gatherTime) };
    this.gathered.text += text;
    if (this.gathered.text.length > gatherLength) this.flush();
  }

  close(): void {
    this.flush();
    for (const socket of Object.values(this.sockets)) socket.close();
  }

  private flush(): void {
    if (!this.gathered) return;
    const { name, text, parent, timer } = this.gathered;
    this.gathered = undefined;
    clearTimeout(timer);
    this.publish('stream', { name, text }, parent);
  }

  /** A front end waits to hear something before it sends a cell. If it just missed the last status, that is 0.2 s. */
  private async welcomeSubscribers(): Promise<void> {
    for await (const [event] of this.sockets.iopub) {
      if (event![0] === 1) this.publish('iopub_welcome', { subscription: event!.subarray(1).toString() });
    }
  }

  private async echoHeartbeats(): Promise<void> {
    for await (const frames of this.sockets.hb) await this.sockets.hb.send(frames);
  }
}
