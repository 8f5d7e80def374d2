import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import which from 'which';

/** The path of the first of these programs that is installed. */
export function findProgram(...names: (string | undefined)[]): string | undefined {
  return names.map((name) => name && which.sync(name, { nothrow: true })).find(Boolean) ?? undefined;
}

/** What a program prints, or `undefined` if it cannot be run or fails. */
export async function outputOf(program: string, args: string[]): Promise<string | undefined> {
  const finished = promisify(execFile)(program, args, { timeout: 60_000 });
  return finished.then(({ stdout }) => stdout.trim()).catch(() => undefined);
}

/** Runs a program with its progress in view, on stderr. Throws if it fails. */
export async function runProgram(program: string, args: string[], cwd?: string): Promise<void> {
  const [status] = await once(spawn(program, args, { cwd, stdio: ['ignore', 2, 2] }), 'exit');
  if (status !== 0) throw new Error(`${basename(program)} failed with status ${status}`);
}

/** micromamba, mamba or conda, whichever is installed. */
export function findConda(): string | undefined {
  return findProgram('micromamba', process.env.MAMBA_EXE, 'mamba', process.env.CONDA_EXE, 'conda');
}

/** Makes an environment in `folder` from conda-forge, whatever channels the user has set. */
export function createFromCondaForge(conda: string, folder: string, packages: string[]): Promise<void> {
  return runProgram(conda, [
    'create',
    '--yes',
    '--prefix',
    folder,
    '--override-channels',
    '-c',
    'conda-forge',
    ...packages,
  ]);
}
