import { join } from 'node:path';
import { type Command, Option } from 'commander';
import type { VerifyOptions } from '../experiments/verify/verify.js';
import { InputError, suggest } from '../support/input.js';
import { examples } from './examples.js';

interface Flags {
  quick?: true;
  full?: true;
  fault?: string | true;
  estimator?: string[];
  traversal?: string[];
  check?: string[];
  seed?: string;
  out: string;
  all?: true;
  list?: true;
}

const names = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(',').map((name) => name.trim()),
];

function listing(title: string, entries: [name: string, { about: string }][]): string {
  return [title, ...entries.map(([name, { about }]) => `  ${name.padEnd(21)}${about}`)].join('\n');
}

async function run(flags: Flags): Promise<void> {
  const { adapter, aligned, cellsOf, checks, columns, faults, rowsOf, verify, worstOf } =
    await import('./verify-parts.js');
  const faultList = listing('Faults:', Object.entries(faults));
  if (flags.list)
    return console.log(
      `${listing(
        'Checks:',
        checks.map((check) => [check.name, check]),
      )}\n\n${faultList}`,
    );
  const { fault, out } = flags;
  if (fault === true) throw new InputError(`--fault needs a name.\n${faultList}`);
  if (fault !== undefined && !Object.hasOwn(faults, fault)) {
    throw new InputError(
      `--fault: "${fault}" is not known. ${suggest(fault, Object.keys(faults)).split('Allowed')[0]}\n${faultList}`,
    );
  }

  const quick = flags.full ? false : (flags.quick ?? fault !== undefined);
  if (!quick && (await adapter()).software) {
    console.error('This adapter runs on the CPU, where the full budgets take hours. --quick takes minutes.');
  }
  const stop = new AbortController();
  process.once('SIGINT', () => stop.abort());
  const onProgress: VerifyOptions['onProgress'] = ({ outcome, report }) => {
    if (!started) console.log(`${report.heading}\n\n${aligned(columns)}`);
    started = true;
    const rows = rowsOf(outcome);
    const shown = flags.all
      ? rows
      : outcome.passed
        ? [worstOf(rows)]
        : rows.filter(({ verdict }) => verdict === 'FAIL');
    for (const row of shown) console.log(aligned(cellsOf(row)));
  };
  let started = false;
  const report = await verify({
    ...({ fault, estimators: flags.estimator, traversals: flags.traversal } as VerifyOptions),
    ...{ quick, out, onProgress, checks: flags.check, signal: stop.signal },
    seed: flags.seed === undefined ? undefined : Number(flags.seed),
  });
  console.log(
    `\n${report.conclusion}\nEvery row is in ${join(out, 'report')}.txt and .json, and with the figures in .html.`,
  );
  process.exitCode = report.passed ? 0 : 1;
}

/** Adds `freeflight verify`. */
export function addVerify(program: Command): void {
  program
    .command('verify')
    .description('hold the tracer to known answers, on this machine')
    .option('--quick', 'small budgets: a few minutes with no GPU')
    .addOption(new Option('--full', 'full budgets: the default, except with --fault').conflicts('quick'))
    .option('--fault [name]', 'plant a mistake in the shader; with no name, list them')
    .option('--estimator <names>', 'such as path,light (default: every unbiased one; path with --fault)', names)
    .option('--traversal <names>', 'bvh or list (default: both)', names)
    .option('--check <names>', 'such as furnace,lamp (default: all)', names)
    .option('--seed <number>', 'other samples (default: 1)')
    .option('--out <folder>', 'where the reports go', 'freeflight-verify')
    .option('--all', "print every row, not only each check's nearest to failing")
    .option('--list', 'list the checks and the faults')
    .addHelpText(
      'after',
      examples(
        ['freeflight verify --quick', 'Every check; exits with 1 if any fails'],
        ['freeflight verify --estimator path', 'The full budgets, for one estimator'],
        ['freeflight verify --fault light-twice', 'Watch which checks catch a classic mistake'],
      ),
    )
    .action(run);
}
