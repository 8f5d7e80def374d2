import { mkdir } from 'node:fs/promises';
import pLimit from 'p-limit';
import * as z from 'zod';
import { adapter } from '../../gpu/gpu.js';
import { fileError } from '../../io/file-error.js';
import { check, fields, InputError } from '../../support/input.js';
import { renderOptionsSchema, type RenderSettings } from '../../tracer/options.js';
import { runTask } from '../../work/task.js';
import { openBench, SEEDS_A_RUN } from './bench.js';
import { checks } from './checks/index.js';
import { type FaultName, faults } from './faults.js';
import { type Bench, type Check, Lab, type Setup, traversals, unbiasedEstimators } from './lab.js';
import { type Outcome, rowOf, type Run, VerifyReport } from './report.js';
import { writeReport } from './write.js';

export interface VerifyOptions extends Partial<Pick<RenderSettings, 'shaderEdits' | 'heuristic'>> {
  /** Small budgets, with tolerances that follow their noise. Default: false, or true with a `fault`. */
  quick?: boolean;
  /** A mistake to plant in the shader: a key of `faults`. */
  fault?: FaultName;
  /** Default: every unbiased one, or `'path'` alone with a `fault`. */
  estimators?: Setup['estimator'][];
  /** Default: both. */
  traversals?: Setup['traversal'][];
  /** The names of the checks to run. Default: all. */
  checks?: string[];
  /** Default 1. */
  seed?: number;
  /** A folder for report.txt, report.json and report.html, which are written anew after every check. */
  out?: string;
  /** Aborting it ends the run, which then returns the report so far. */
  signal?: AbortSignal;
  /** Called after every check, with its outcome and the report so far. */
  onProgress?: (progress: { fraction: number; outcome: Outcome; report: VerifyReport }) => void;
}

const some = <Name extends string>(names: readonly Name[]): z.ZodType<Name[]> => z.array(z.enum(names)).min(1);
const { shaderEdits, heuristic, signal } = renderOptionsSchema.shape;
const optionsSchema = fields({
  quick: z.boolean(),
  fault: z.enum(Object.keys(faults) as FaultName[]),
  estimators: some(unbiasedEstimators),
  traversals: some(traversals),
  checks: some(checks.map(({ name }) => name)),
  seed: z
    .int()
    .min(0)
    .lt(2 ** 32 / SEEDS_A_RUN),
  out: z.string().min(1),
  onProgress: z.custom<VerifyOptions['onProgress']>((value) => typeof value === 'function', 'expected a function'),
  ...{ shaderEdits, heuristic, signal },
}).partial();

type Job = Setup & { check: Check };

/** What to run, and what does not apply. */
function plan(options: VerifyOptions): { jobs: Job[]; skipped: Run['skipped'] } {
  const estimators = new Set(options.estimators ?? (options.fault ? (['path'] as const) : unbiasedEstimators));
  const all = [...estimators].flatMap((estimator) =>
    checks
      .filter(({ name }) => options.checks?.includes(name) ?? true)
      .flatMap((check) =>
        [...new Set(options.traversals ?? traversals)].map((traversal) => ({ check, estimator, traversal })),
      ),
  );
  const reasonOf = ({ check, estimator, traversal }: Job): string | undefined =>
    check.skips?.[estimator] ?? check.skips?.[traversal];
  const skipped = all.filter(reasonOf).map((job) => ({ ...job, check: job.check.name, reason: reasonOf(job)! }));
  const jobs = all.filter((job) => !reasonOf(job));
  if (jobs.length === 0) {
    const { check, estimator, traversal, reason } = skipped[0]!;
    throw new InputError(
      `options: no chosen check applies. "${check}" skips ${estimator} with ${traversal}: ${reason}.`,
    );
  }
  return { jobs, skipped };
}

/** A check that throws has failed, and the others go on. Only the caller's own mistakes end the run. */
async function runCheck(bench: Bench, { check, ...setup }: Job, keepsFigures: boolean): Promise<Outcome> {
  const start = performance.now();
  const lab = new Lab(bench, setup);
  const result = await check.run(lab).then(
    (readings) => ({ rows: readings.map((reading) => rowOf(check.name, setup, reading)) }),
    (error: Error) => {
      if (error instanceof InputError) throw error;
      return { rows: [], error: error.message };
    },
  );
  const passed = !('error' in result) && result.rows.every(({ verdict }) => verdict === 'pass');
  const figures = keepsFigures ? lab.figures : [];
  return {
    check: check.name,
    about: check.about,
    ...setup,
    passed,
    ...result,
    figures,
    seconds: (performance.now() - start) / 1000,
  };
}

/**
 * Holds the tracer, on this machine's adapter, to closed forms, published values and another renderer.
 * `shaderEdits` and `heuristic` apply to every render, to check a change of your own.
 * @example const report = await verify({ quick: true, fault: 'light-twice' }); // report.failed names what caught it
 */
export async function verify(given: VerifyOptions = {}): Promise<VerifyReport> {
  const options = check(optionsSchema, given, 'options') as VerifyOptions;
  const { fault, quick = fault !== undefined, seed = 1, out, heuristic, onProgress } = options;
  const { jobs, skipped } = plan(options);
  const edits = [...(fault ? faults[fault].shaderEdits : []), ...(options.shaderEdits ?? [])];
  options.signal?.throwIfAborted();
  if (out) {
    await mkdir(out, { recursive: true }).catch((error: unknown) => Promise.reject(fileError(error, 'write', out)));
  }

  const start = performance.now();
  const device = await adapter();
  // A GPU compiles shaders side by side, and would stand idle meanwhile. A software driver is always busy.
  const [checksTogether, together] = device.software ? [2, 2] : [12, 16];
  const bench = openBench({ quick, seed, together, heuristic, shaderEdits: edits.length > 0 ? edits : undefined });
  const outcomes: (Outcome | undefined)[] = jobs.map(() => undefined);
  const report = (): VerifyReport =>
    new VerifyReport({
      ...{ adapter: device, quick, seed, fault, heuristic, shaderEdits: options.shaderEdits, skipped },
      planned: jobs.length,
      outcomes: outcomes.filter((outcome) => outcome !== undefined),
      unmatchedEdits: [...bench.unmatched],
      seconds: (performance.now() - start) / 1000,
    });
  const oneAtATime = pLimit(1);
  const write = async (): Promise<void> => (out ? oneAtATime(() => writeReport(report(), out)) : undefined);
  await write();

  const failure = new AbortController();
  const stop = AbortSignal.any([failure.signal, ...(options.signal ? [options.signal] : [])]);
  return runTask('Verifying', stop, async (task) => {
    await pLimit(checksTogether).map(jobs, async (job, index) => {
      try {
        if (task.signal.aborted) return;
        const outcome = await runCheck(bench, job, job.estimator === jobs[0]!.estimator);
        if (task.signal.aborted) return;
        outcomes[index] = outcome;
        await write();
        const soFar = report();
        const fraction = soFar.outcomes.length / jobs.length;
        task.report(fraction, soFar);
        onProgress?.({ fraction, outcome, report: soFar });
      } catch (error) {
        failure.abort(error);
      }
    });
    failure.signal.throwIfAborted();
    return report();
  });
}
