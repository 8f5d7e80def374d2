import { existsSync, readdirSync, statSync } from 'node:fs';
import { cp, mkdir, realpath } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { fileError } from '../io/file-error.js';
import { InputError, suggest } from '../support/input.js';
import { packagePath } from '../support/package.js';
import { examples } from './examples.js';

/** Adds `freeflight [lab] [folder]`. */
export function addLab(program: Command): void {
  program
    .command('lab', { isDefault: true })
    .summary('set up what is missing, then open JupyterLab (the default)')
    .description(
      'Sets up what is missing, then opens JupyterLab. The example notebooks are copied into ./notebooks, or into a given folder that has no notebook. No file is overwritten.',
    )
    .argument('[folder]', 'the folder to open (default: ./notebooks)')
    .option('--port <number>', 'the port on 127.0.0.1 (default: 8888, or the next free one)', parsePort)
    .option('--no-browser', 'print the address without opening it')
    .addHelpText(
      'after',
      examples(
        ['freeflight', 'Open the example notebooks'],
        ['freeflight lab thesis --no-browser --port 9000', 'Serve a folder, for use through an SSH tunnel'],
      ),
    )
    .action(async (given: string | undefined, options: { port?: number; browser: boolean }) => {
      if (given !== undefined && program.args[0] !== 'lab' && !existsSync(given)) {
        const commands = program.commands.map((command) => command.name());
        throw new InputError(
          `"${given}" is neither a command nor a folder. ${suggest(given, commands)} To make the folder, run: freeflight lab ${given}`,
        );
      }
      await openLab(given, options);
    });
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('It must be from 0 to 65535.');
  return Number(text);
}

const notebooksIn = (folder: string): string[] =>
  readdirSync(folder)
    .filter((name) => /\.ipynb$/i.test(name))
    .sort();

/** Makes the folder if need be, and copies in the examples that it lacks, unless it holds other work. */
async function furnish(folder: string, isDefault: boolean): Promise<void> {
  if (statSync(folder, { throwIfNoEntry: false })?.isFile())
    throw new InputError(`"${folder}" is a file. Give its folder.`);
  const originals = packagePath('notebooks');
  try {
    await mkdir(folder, { recursive: true });
    if ((await realpath(folder)) === (await realpath(originals))) return;
    if (!isDefault && notebooksIn(folder).length > 0) return;
    await cp(originals, folder, { recursive: true, force: false, filter: (path) => !basename(path).startsWith('.') });
  } catch (error) {
    throw fileError(error, 'write', folder);
  }
}

async function openLab(given: string | undefined, options: { port?: number; browser: boolean }): Promise<void> {
  const [{ ensureAdapter }, { ensureJupyter }, { startServer }] = await Promise.all([
    import('./setup/adapter.js'),
    import('./setup/jupyter.js'),
    import('./setup/server.js'),
  ]);
  const folder = resolve(given ?? 'notebooks');
  await furnish(folder, given === undefined);
  const jupyter = await ensureJupyter();
  await ensureAdapter();

  const firstFile = notebooksIn(folder).find((name) => name === notebooksIn(packagePath('notebooks'))[0]);
  const server = await startServer(jupyter, { ...options, folder, firstFile });
  console.log(`JupyterLab ${jupyter.version} is serving ${folder}. Ctrl-C stops it.\n\n  ${server.url}\n`);
  let stopped = false;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => ((stopped = true), server.stop()));
  const status = await server.ended;
  if (status !== 0 && !stopped) throw new Error(`JupyterLab ended with status ${status}.`);
}
