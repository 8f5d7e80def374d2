import { randomUUID } from 'node:crypto';
import type { Comm, CommMessage } from '../host.js';
import type { Content, Message } from '../protocol/wire.js';
import type { Context, Link } from './link.js';

type Accept = (comm: Comm, message: CommMessage) => void;

/** The kernel's ends of the open comms. */
export class Comms {
  private readonly open = new Map<string, { comm: Comm; target: string; cell: Context['cell'] }>();
  private readonly acceptors = new Map<string, Accept>();

  constructor(
    private readonly link: Link,
    private readonly showError: (error: unknown) => void,
  ) {}

  openComm(target: string, { data, buffers }: CommMessage, metadata?: Content): Comm {
    const comm = this.create(randomUUID(), target);
    const content = { comm_id: comm.id, target_name: target, data };
    this.link.publish('comm_open', content, this.link.context.cause, metadata, buffers);
    return comm;
  }

  accept(target: string, accept: Accept): void {
    this.acceptors.set(target, accept);
  }

  /** The content of a `comm_info_reply`. */
  list(wanted: unknown): Content {
    const listed = [...this.open].filter(([, { target }]) => !wanted || target === wanted);
    return { comms: Object.fromEntries(listed.map(([id, { target }]) => [id, { target_name: target }])) };
  }

  /** Handles `comm_open`, `comm_msg` and `comm_close`. A callback's output goes to the cell that opened the comm. */
  receive({ header, content, buffers }: Message): void {
    const id = String(content.comm_id);
    const message = { data: (content.data ?? {}) as Content, buffers };
    const known = this.open.get(id);
    const handle = async (): Promise<void> => {
      if (header.msg_type === 'comm_open') {
        const comm = this.create(id, String(content.target_name));
        const accept = this.acceptors.get(String(content.target_name));
        return accept ? accept(comm, message) : comm.close();
      }
      if (header.msg_type === 'comm_msg') return known?.comm.onMessage?.(message);
      this.open.delete(id);
      return known?.comm.onClose?.();
    };
    const context = { cell: known?.cell ?? this.link.latest.cell, cause: header };
    void this.link.run(context, () => handle().catch(this.showError));
  }

  private create(id: string, target: string): Comm {
    const publish = (type: string, { data, buffers }: CommMessage): void =>
      this.link.publish(type, { comm_id: id, data }, this.link.context.cause, {}, buffers);
    const comm: Comm = {
      id,
      send: (message) => void (this.open.has(id) && publish('comm_msg', message)),
      close: () => void (this.open.delete(id) && publish('comm_close', { data: {} })),
    };
    this.open.set(id, { comm, target, cell: this.link.context.cell });
    return comm;
  }
}
