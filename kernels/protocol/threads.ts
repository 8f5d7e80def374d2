// What the thread that runs cells and the thread that owns the sockets say to each other.
import type { Header, Message, Outgoing } from './wire.js';

export type ToSockets =
  | { kind: 'send'; channel: 'shell' | 'stdin' | 'iopub'; message: Outgoing }
  | { kind: 'stream'; name: 'stdout' | 'stderr'; text: string; parent: Partial<Header> }
  /** A cell has compiled and is about to run. Its type errors go under `parent`, if it has one. */
  | { kind: 'cell'; code: string; parent?: Header }
  /** The running JavaScript can now be ended by force. */
  | { kind: 'terminate' }
  /** The process is ending. */
  | { kind: 'exit' }
  /** Stop has had its effect. */
  | { kind: 'stopped' };

export type ToSession = { kind: 'message'; message: Message } | { kind: 'stop' } | { kind: 'shutdown' };

export interface SocketsData {
  connectionFile: string;
  /** Counters in shared memory, indexed by the constants below. */
  shared: Int32Array;
}

/** Counts turns of the session's event loop while Stop is pending. */
export const pulse = 0;
/** Characters printed that the socket thread has not yet taken. */
export const backlog = 1;
/** Set once the order to end the running JavaScript is on its way. */
export const handshake = 2;
/** Set once the sockets are closed. */
export const closed = 3;

/** The global through which compiled cells, and the inspector, reach the session. */
export const runtimeName = '$freeflight';
