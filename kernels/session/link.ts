import { AsyncLocalStorage } from 'node:async_hooks';
import type { Worker } from 'node:worker_threads';
import { backlog, type ToSockets } from '../protocol/threads.js';
import type { Content, Header, Message } from '../protocol/wire.js';
import type { Execution } from './execution.js';

/** On whose behalf code runs. Timers and callbacks inherit it, so their output finds its cell. */
export interface Context {
  /** The cell that shows the output. Running the cell again replaces `request`. */
  cell: { request?: Message };
  /** The message being handled: the cell's request, or a comm message. */
  cause?: Header;
  execution?: Execution;
  /** While the cell's last value is being shown: the number that its `execute_result` will carry. */
  resultCount?: number;
}

/** A loop that prints is held up while this many characters wait to be sent. */
const longestBacklog = 1 << 16;

/** The session's way out to the front end. */
export class Link {
  /** Used by code that belongs to no cell. */
  latest: Context = { cell: {} };
  private readonly contexts = new AsyncLocalStorage<Context>();

  constructor(
    private readonly sockets: Worker,
    private readonly shared: Int32Array,
  ) {}

  get context(): Context {
    return this.contexts.getStore() ?? this.latest;
  }

  run<T>(context: Context, work: () => T): T {
    return this.contexts.run(context, work);
  }

  post(message: ToSockets): void {
    this.sockets.postMessage(message);
  }

  publish(type: string, content: Content, parent?: Header, metadata?: Content, buffers?: Uint8Array[]): void {
    // Posting a view would copy the whole buffer behind it.
    const copies = buffers?.map((view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice());
    const message = { type, content: JSON.stringify(content), parent, metadata, buffers: copies };
    const transfers = copies?.map((copy) => copy.buffer);
    this.sockets.postMessage({ kind: 'send', channel: 'iopub', message } satisfies ToSockets, transfers);
  }

  /** Publishes under the cell whose code is running. */
  output(type: string, content: Content): void {
    const { request } = this.context.cell;
    if (!request?.content.silent) this.publish(type, content, request?.header);
  }

  print(name: 'stdout' | 'stderr', text: string): void {
    const { request } = this.context.cell;
    if (text === '' || request?.content.silent) return;
    this.post({ kind: 'stream', name, text, parent: request?.header ?? {} });
    const waiting = Atomics.add(this.shared, backlog, text.length) + text.length;
    if (waiting > longestBacklog) Atomics.wait(this.shared, backlog, waiting, 5);
  }

  /** Sends to the one front end that made `request`. */
  answer(channel: 'shell' | 'stdin', request: Message, type: string, content: Content): void {
    const message = { type, content: JSON.stringify(content), parent: request.header, identities: request.identities };
    this.post({ kind: 'send', channel, message });
  }

  reply(request: Message, content: Content): void {
    this.answer('shell', request, request.header.msg_type.replace(/request$/, 'reply'), { status: 'ok', ...content });
  }

  status(state: 'busy' | 'idle', request: Message): void {
    this.publish('status', { execution_state: state }, request.header);
  }
}
