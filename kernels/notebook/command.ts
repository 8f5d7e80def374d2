import type { Command } from 'commander';
import { examples } from '../../src/cli/examples.js';

/** Adds `freeflight run`. */
export function addRun(program: Command): void {
  program
    .command('run')
    .summary('run a notebook without a browser')
    .description(
      'Runs a notebook without a browser, and saves it with its outputs. It stops at the first cell that fails.',
    )
    .argument('<notebook>', 'an .ipynb file')
    .option('--out <file>', 'save here, and leave the notebook as it is')
    .option('--html <file>', 'also export one self-contained web page')
    .addHelpText(
      'after',
      examples(
        ['freeflight run notebooks/01-lamp-in-fog.ipynb', 'Refresh its numbers and pictures'],
        [
          'freeflight run study.ipynb --out done.ipynb --html study.html',
          'Keep the original, and make a page to share',
        ],
      ),
    )
    .action(async (path: string, options: { out?: string; html?: string }) => {
      await (await import('./run.js')).runNotebook(path, options);
    });
}
