import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { cachePath } from '../../support/package.js';
import { findProgram, outputOf } from './programs.js';
import { type Environment, isMade, make, programsOf } from './python.js';

export interface Jupyter {
  /** The `jupyter-lab` program. */
  lab: string;
  version: string;
  /** True for the one in freeflight's cache folder. */
  isPrivate: boolean;
  /** Why it will not serve, if it will not. */
  gap?: string;
}

export const labPackages = ['jupyterlab>=4.2,<5', 'jupyterlab_widgets>=3,<4'];

const privateLab = (): Environment => ({ folder: cachePath('jupyter'), packages: labPackages });

/** Where a `jupyter` program looks for kernels and extensions. */
export async function dataFolders(jupyter: string): Promise<string[]> {
  const paths = await outputOf(jupyter, ['--paths', '--json']);
  return paths ? (JSON.parse(paths) as { data: string[] }).data : [];
}

/** True if the extension that draws all Jupyter widgets is in one of these data folders. */
export function hasWidgetManager(folders: string[]): boolean {
  return folders.some((folder) => existsSync(join(folder, 'labextensions', '@jupyter-widgets', 'jupyterlab-manager')));
}

async function examine(lab: string | undefined, isPrivate: boolean): Promise<Jupyter | undefined> {
  if (!lab) return undefined;
  const [version, folders] = await Promise.all([
    outputOf(lab, ['--version']),
    dataFolders(join(dirname(lab), 'jupyter')),
  ]);
  if (!version) return undefined;
  const found = { lab, version, isPrivate };
  if (!version.startsWith('4.')) return { ...found, gap: 'the widgets need JupyterLab 4' };
  return hasWidgetManager(folders) ? found : { ...found, gap: 'it lacks the jupyterlab_widgets package' };
}

/** The JupyterLab on the user's PATH. */
export function usersJupyter(): Promise<Jupyter | undefined> {
  return examine(findProgram('jupyter-lab'), false);
}

/** The JupyterLab in the cache folder, if it has been installed and still runs. */
export function privateJupyter(): Promise<Jupyter | undefined> {
  return examine(isMade(privateLab()) ? join(programsOf(privateLab()), 'jupyter-lab') : undefined, true);
}

/** The user's JupyterLab if it will serve, or else a private one, installed now if need be. */
export async function ensureJupyter(): Promise<Jupyter> {
  const users = await usersJupyter();
  if (users && !users.gap) return users;
  if (users) console.error(`Not using ${users.lab}: ${users.gap}.`);
  const ready = await privateJupyter();
  if (ready && !ready.gap) return ready;
  await make(privateLab(), 'JupyterLab');
  const made = await privateJupyter();
  if (!made) throw new Error(`The JupyterLab just installed in ${privateLab().folder} does not start.`);
  return made;
}

/** Where Jupyter and VS Code look for this user's kernels. */
export function userDataFolder(): string {
  const { JUPYTER_DATA_DIR, APPDATA, XDG_DATA_HOME } = process.env;
  if (JUPYTER_DATA_DIR) return JUPYTER_DATA_DIR;
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Jupyter');
  return join(
    (process.platform === 'win32' ? APPDATA : XDG_DATA_HOME) || join(homedir(), '.local', 'share'),
    'jupyter',
  );
}
