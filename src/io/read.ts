import { readFile, stat } from 'node:fs/promises';
import { limits } from '../scene/limits.js';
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

/** Reads a file and parses it. `parse` throws an `InputError` with a bare reason, which gets the path put before it. */
export async function parseFile<T>(
  path: string,
  parse: (bytes: Buffer<ArrayBuffer>) => T | Promise<T>,
  maxBytes: number = limits.fileBytes,
): Promise<T> {
  const bytes = await readWhole(path, maxBytes);
  try {
    return await parse(bytes);
  } catch (error) {
    if (!(error instanceof InputError) || error.message.startsWith('Cannot read')) throw error;
    throw new InputError(`Cannot read "${path}": ${error.message}.`);
  }
}
