// The .ipynb format, version 4.
import * as z from 'zod';
import { readWhole } from '../../src/io/read.js';
import { writeWhole } from '../../src/io/write.js';
import { check, InputError } from '../../src/support/input.js';
import type { Content } from '../protocol/wire.js';

/** The format holds text whole, or as a list of lines. */
export type Text = string | string[];

export type Output =
  | { output_type: 'stream'; name: string; text: Text }
  | { output_type: 'error'; ename: string; evalue: string; traceback: string[] }
  | { output_type: 'display_data' | 'execute_result'; data: Content; metadata: Content; execution_count?: number };

export interface Cell {
  cell_type: string;
  id?: string;
  source: Text;
  metadata?: Content & { tags?: string[] };
  attachments?: Record<string, Content>;
  outputs?: Output[];
  execution_count?: number | null;
}

export interface Notebook {
  cells: Cell[];
  metadata?: Content & { kernelspec?: { name?: string; language?: string; display_name?: string } };
}

/** Below the longest string that V8 can hold. */
const maxBytes = 500e6;

const schema = z.looseObject({
  nbformat: z.literal(4),
  metadata: z.looseObject({}).optional(),
  cells: z.array(z.looseObject({ cell_type: z.string(), source: z.union([z.string(), z.array(z.string())]) })),
});

export const joined = (text: Text): string => (Array.isArray(text) ? text.join('') : text);

export async function readNotebook(path: string): Promise<Notebook> {
  const text = new TextDecoder().decode(await readWhole(path, maxBytes));
  let notebook: unknown;
  try {
    notebook = JSON.parse(text);
  } catch (error) {
    throw new InputError(`"${path}" is not a notebook: ${(error as Error).message}`);
  }
  check(schema, notebook, 'notebook');
  return notebook as Notebook;
}

/** Laid out as Jupyter does, so that saving from either changes little. */
export function writeNotebook(path: string, notebook: Notebook): Promise<void> {
  const sorted = (_: string, value: unknown): unknown =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return writeWhole(path, `${JSON.stringify(notebook, sorted, 1)}\n`);
}
