// What the library and the process that owns Dawn say to each other.
import type { Adapter } from '../image/types.js';

/** Buffers and programs are named by numbers that the library chooses. */
export type Command =
  | { op: 'create'; buffer: number; bytes: number }
  | { op: 'write'; buffer: number; data: ArrayBufferView }
  | { op: 'clear'; buffer: number }
  /** `buffers` maps the shader's variable names to buffers. Names that it does not declare are ignored. */
  | { op: 'dispatch'; program: number; entry: string; buffers: Record<string, number>; workgroups: number }
  | { op: 'read'; buffer: number; bytes: number }
  /** Frees a buffer or a program. */
  | { op: 'forget'; id: number };

export type Request = { id: number } & (
  | { type: 'run'; commands: Command[] }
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
  /** One for each `read` command. */
  reads?: Uint32Array[];
  diagnostics?: Diagnostic[];
  error?: string;
}

/** The process's first message, if it found an adapter. */
export interface Greeting {
  adapter: Adapter;
  /** The largest storage buffer that a shader can bind. */
  bindingBytes: number;
}
