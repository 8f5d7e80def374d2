// What the library and the process that owns Dawn say to each other.
import type { Adapter } from '../image/types.js';

/** The GPU process's descriptor for a nameless file that both share. An image comes back through it several times faster than through a pipe. */
export const TRANSFER_FILE = 4;

/** Buffers and programs are named by numbers that the library chooses. */
export type Command =
  | { op: 'create'; buffer: number; bytes: number }
  | { op: 'write'; buffer: number; data: ArrayBufferView }
  | { op: 'clear'; buffer: number }
  /** `bound` maps the shader's variable names to buffers, or to the contents of uniforms for this dispatch alone. */
  | { op: 'dispatch'; program: number; entry: string; bound: Record<string, number | Uint32Array>; workgroups: number }
  | { op: 'read'; buffer: number; offset: number; bytes: number }
  /** Frees a buffer or a program. */
  | { op: 'forget'; id: number };

export type Request = { id: number } &
  /** What the commands read is written end to end into the transfer file, from `transferAt`. */
  (
    | { type: 'run'; commands: Command[]; transferAt: number }
    /** Builds a pipeline for each entry point. With none, only checks the code. */
    | { type: 'compile'; program: number; code: string; entries: string[] }
  );

/** A mistake in WGSL. Lines and columns count from 1. */
export interface Diagnostic {
  message: string;
  line: number;
  column: number;
}

export interface Reply {
  id: number;
  diagnostics?: Diagnostic[];
  error?: string;
}

/** The process's first message, if it found an adapter. */
export interface Greeting {
  adapter: Adapter;
  /** The largest storage buffer that a shader can bind. */
  bindingBytes: number;
}
