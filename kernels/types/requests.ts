import type { Content } from '../protocol/wire.js';

/** A job for the type server. Each but `add` is answered, in order. */
export type TypeRequest =
  | { kind: 'add'; code: string }
  /** Answered with `{ errors }`. `cell` counts the `add`s from 0. */
  | { kind: 'check'; cell: number }
  | { kind: 'complete' | 'inspect'; content: Content };
