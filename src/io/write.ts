import { randomUUID } from 'node:crypto';
import { rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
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
