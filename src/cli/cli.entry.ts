#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { addRun } from '../../kernels/notebook/command.js';
import { InputError } from '../support/input.js';
import { version } from '../support/package.js';
import { addDoctor } from './doctor.js';
import { examples } from './examples.js';
import { addInstall } from './install.js';
import { addLab } from './lab.js';
import { addVerify } from './verify.js';
import { addRender } from './render.js';

/** Each adds one subcommand, and imports what is heavy only inside its action. */
const commands: ((program: Command) => void)[] = [
  // One line for each command.
  addLab,
  addInstall,
  addRender,
  addRun,
  addVerify,
  addDoctor,
];

const program = new Command('freeflight')
  .description('A laboratory for light transport in TypeScript notebooks.')
  .version(version)
  .showHelpAfterError('Add --help for the options and examples.')
  .addHelpText(
    'after',
    examples(
      ['freeflight', 'Open JupyterLab on the example notebooks'],
      ['freeflight render lampInFog --out lamp.png', 'Render a built-in scene'],
      ['freeflight run study.ipynb --html study.html', 'Run a notebook and export it'],
      ['freeflight render --help', 'The options of one command'],
    ),
  )
  .exitOverride();
for (const add of commands) add(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2; // Commander has printed its own message.
  } else {
    console.error(`freeflight: ${error instanceof Error ? error.message : String(error)}`);
    process.exitCode = error instanceof InputError ? 2 : 1;
  }
}
