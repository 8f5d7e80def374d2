import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { fileError } from '../io/file-error.js';
import { examples } from './examples.js';

/** Adds `freeflight install`. */
export function addInstall(program: Command): void {
  program
    .command('install')
    .description('register the kernel and the widgets with an existing Jupyter')
    .option('--prefix <dir>', "a Python environment's folder (default: for this user, in every environment)")
    .addHelpText(
      'after',
      examples(
        ['freeflight install', 'For JupyterLab, Notebook 7 and VS Code'],
        ['freeflight install --prefix .venv', 'For one environment only'],
      ),
    )
    .action(({ prefix }: { prefix?: string }) => install(prefix));
}

async function install(prefix: string | undefined): Promise<void> {
  const [{ dataFolders, hasWidgetManager, userDataFolder }, { register }] = await Promise.all([
    import('./setup/jupyter.js'),
    import('./setup/register.js'),
  ]);
  const folder = prefix === undefined ? userDataFolder() : join(resolve(prefix), 'share', 'jupyter');
  const { kernel, extension } = await register(folder).catch((error: unknown) => {
    throw fileError(error, 'write', folder);
  });
  console.log(`Kernel:  ${kernel}\nWidgets: ${extension}`);
  if (!hasWidgetManager([folder]) && !hasWidgetManager(await dataFolders('jupyter'))) {
    console.log("Live widgets also need this in Jupyter's environment: pip install jupyterlab_widgets");
  }
}
