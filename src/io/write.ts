import { randomUUID } from 'node:crypto';
import { access, constants, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../support/input.js';
import { fileError } from './file-error.js';

/**
 * Writes a file whole or not at all: the data goes to a temporary file beside it, which takes its name once it is on
 * the disk. A failure leaves any earlier file of that name as it was. `data` may be a sequence of pieces.
 */
export async function writeWhole(path: string, data: string | Uint8Array | Iterable<Uint8Array>): Promise<void> {
  const temporary = join(dirname(path), `.freeflight-${randomUUID()}.part`);
  try {
    await writeFile(temporary, data, { flush: true });
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => {}); // The first error is the one to report.
    throw fileError(error, 'write', path);
  }
}

/** Throws now, before long work, if `path` is a folder or its folder cannot take a file. */
export async function checkWritable(path: string): Promise<void> {
  await access(`${dirname(path)}/.`, constants.W_OK).catch((error: unknown) => {
    throw fileError(error, 'write', path);
  });
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isDirectory()) throw new InputError(`Cannot write "${path}": it is a folder.`);
}
