import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../support/input.js';

/** Puts a failure of the file system into plain words. A wrong path is the caller's fault; a full disk is not. */
export function fileError(error: unknown, action: 'read' | 'write', path: string): unknown {
  const { code, errno } = error as NodeJS.ErrnoException;
  if (code === undefined || errno === undefined) return error;
  const missing = action === 'read' ? 'there is no such file' : `the folder "${dirname(path)}" does not exist`;
  const wrongPath: Record<string, string> = { ENOENT: missing, ENOTDIR: missing, EISDIR: 'it is a folder' };
  const start = `Cannot ${action} "${path}"`;
  if (wrongPath[code]) return new InputError(`${start}: ${wrongPath[code]}.`);
  const reason = code === 'ENOSPC' ? 'the disk is full' : (getSystemErrorMap().get(errno)?.[1] ?? code);
  return new Error(`${start}: ${reason}.`, { cause: error });
}
