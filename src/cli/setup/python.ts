import { existsSync, readFileSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { createFromCondaForge, findConda, findProgram, runProgram } from './programs.js';

const isWindows = process.platform === 'win32';

/** A private Python environment. */
export interface Environment {
  folder: string;
  /** Named alike on PyPI and conda-forge. */
  packages: string[];
  /** On PyPI only. */
  pipPackages?: string[];
}

/** The folder of an environment's programs. */
export function programsOf({ folder }: Environment): string {
  return join(folder, isWindows ? 'Scripts' : 'bin');
}

/** Written last, so that a set-up that was cut short is done again. */
const receipt = ({ folder }: Environment): string => join(folder, 'freeflight-packages.txt');
const wanted = ({ packages, pipPackages = [] }: Environment): string[] => [...packages, ...pipPackages];

export function isMade(environment: Environment): boolean {
  const path = receipt(environment);
  return existsSync(path) && readFileSync(path, 'utf8') === wanted(environment).join('\n');
}

interface Maker {
  name: string;
  find(): string | undefined;
  make(program: string, environment: Environment): Promise<void>;
}

const pip = (environment: Environment, packages: string[]): Promise<void> =>
  runProgram(join(programsOf(environment), 'pip'), ['install', '--disable-pip-version-check', ...packages]);

/** Fastest first. */
const makers: Maker[] = [
  {
    name: 'uv',
    find: () => findProgram('uv'),
    async make(uv, environment) {
      await runProgram(uv, ['venv', '--no-project', environment.folder]);
      await runProgram(uv, ['pip', 'install', '--python', environment.folder, ...wanted(environment)]);
    },
  },
  {
    name: "Python's venv",
    find: () => findProgram(isWindows ? 'py' : 'python3', 'python'),
    async make(python, environment) {
      await runProgram(python, ['-m', 'venv', environment.folder]);
      await pip(environment, wanted(environment));
    },
  },
  {
    name: 'conda-forge',
    find: findConda,
    async make(conda, environment) {
      await createFromCondaForge(conda, environment.folder, ['pip', ...environment.packages]);
      if (environment.pipPackages) await pip(environment, environment.pipPackages);
    },
  },
];

/** Makes the environment with the first installer that is there and works. `what` names it for the user. */
export async function make(environment: Environment, what: string): Promise<void> {
  const failures: string[] = [];
  await mkdir(dirname(environment.folder), { recursive: true });
  for (const maker of makers) {
    const program = maker.find();
    if (!program) continue;
    console.error(`Installing ${what} in ${environment.folder} with ${maker.name}. This happens once.`);
    try {
      await rm(environment.folder, { recursive: true, force: true });
      await maker.make(program, environment);
      return await writeFile(receipt(environment), wanted(environment).join('\n'));
    } catch (error) {
      failures.push(`${maker.name}: ${(error as Error).message}`);
    }
  }
  throw new Error(
    failures.length > 0
      ? `Could not install ${what} (${failures.join('; ')}). The installer's messages are above.`
      : `Installing ${what} needs Python 3.9 or later, uv or micromamba. Install one, and run this again.`,
  );
}

/** The installer that `make` would try first. */
export function installerName(): string | undefined {
  return makers.find((maker) => maker.find())?.name;
}
