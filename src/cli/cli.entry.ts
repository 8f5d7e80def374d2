#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { InputError } from '../support/input.js';
import { version } from '../support/package.js';

/** Each adds one subcommand, and imports what is heavy only inside its action. */
const commands: ((program: Command) => void)[] = [
  // One line for each command.
];

const program = new Command('freeflight')
  .description('A laboratory for light transport in TypeScript notebooks.')
  .version(version)
  .showHelpAfterError('Add --help for the options and examples.')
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
