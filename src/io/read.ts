import { readFile, stat } from 'node:fs/promises';
import { InputError } from '../support/input.js';
import { fileError } from './file-error.js';

/** Reads a whole file, after checking that it is a plain file of at most `maxBytes`. */
export async function readWhole(path: string, maxBytes: number): Promise<Buffer<ArrayBuffer>> {
  try {
    const info = await stat(path);
    if (!info.isFile()) throw new InputError(`Cannot read "${path}": it is not a plain file.`);
    if (info.size > maxBytes) {
      throw new InputError(`Cannot read "${path}": it has ${info.size} bytes, and the limit is ${maxBytes}.`);
    }
    return await readFile(path);
  } catch (error) {
    throw fileError(error, 'read', path);
  }
}
