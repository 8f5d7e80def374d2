import { createHmac, randomUUID, timingSafeEqual } from 'node:crypto';

export const protocolVersion = '5.3';

export type Channel = 'shell' | 'control' | 'stdin' | 'iopub' | 'hb';

/** The contents of a Jupyter connection file. */
export type Connection = Record<`${Channel}_port`, number> & {
  transport: 'tcp' | 'ipc';
  ip: string;
  key: string;
  signature_scheme: string;
};

export interface Header {
  msg_id: string;
  msg_type: string;
  session: string;
  username: string;
  date: string;
  version: string;
}

export type Content = Record<string, unknown>;

export interface Message<Body = Content> {
  /** ZeroMQ's routing prefix: whom a reply goes to. */
  identities: Uint8Array[];
  header: Header;
  parent: Partial<Header>;
  metadata: Content;
  content: Body;
  buffers: Uint8Array[];
}

/** A message to send. `content` is already JSON. */
export interface Outgoing {
  type: string;
  content: string;
  parent?: Partial<Header>;
  identities?: Uint8Array[];
  metadata?: Content;
  buffers?: Uint8Array[];
}

const delimiter = Buffer.from('<IDS|MSG>');

/** Turns messages into signed ZeroMQ frames and back. */
export class Wire {
  private readonly session = randomUUID();

  constructor(private readonly connection: Connection) {}

  address(channel: Channel): string {
    const { transport, ip } = this.connection;
    return `${transport}://${ip}${transport === 'ipc' ? '-' : ':'}${this.connection[`${channel}_port`]}`;
  }

  encode(message: Outgoing, id: string = randomUUID()): (Uint8Array | string)[] {
    const header: Header = {
      msg_id: id,
      msg_type: message.type,
      session: this.session,
      username: 'freeflight',
      date: new Date().toISOString(),
      version: protocolVersion,
    };
    const parts = [header, message.parent ?? {}, message.metadata ?? {}].map((part) => JSON.stringify(part));
    parts.push(message.content);
    return [...(message.identities ?? []), delimiter, this.sign(parts), ...parts, ...(message.buffers ?? [])];
  }

  /** Throws if the frames are not a message signed with this connection's key. */
  decode(frames: Buffer[]): Message {
    const start = frames.findIndex((frame) => frame.equals(delimiter));
    if (start < 0 || frames.length < start + 6) throw new Error('it is not a Jupyter message');
    const parts = frames.slice(start + 2, start + 6);
    const [given, expected] = [frames[start + 1]!, Buffer.from(this.sign(parts))];
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
      throw new Error('its signature is wrong');
    }
    const [header, parent, metadata, content] = parts.map((part) => JSON.parse(part.toString()) ?? {});
    if (typeof header.msg_type !== 'string') throw new Error('it has no type');
    const identities = frames.slice(0, start).map((frame) => new Uint8Array(frame));
    return { identities, header, parent, metadata, content, buffers: frames.slice(start + 6) };
  }

  private sign(parts: (Buffer | string)[]): string {
    const { key, signature_scheme: scheme } = this.connection;
    if (!key) return '';
    const hmac = createHmac(scheme.replace('hmac-', ''), key);
    for (const part of parts) hmac.update(part);
    return hmac.digest('hex');
  }
}
