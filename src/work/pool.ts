// Runs a CPU job in batches: on this thread while it is small, then on a pool of worker threads. Batches are cut and
// merged in the same order wherever they run, so the result never depends on the number of workers.
import { availableParallelism } from 'node:os';
import { setImmediate as breathe } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type { Tinypool } from 'tinypool';
import { packagePath } from '../support/package.js';

/** Work that can be cut into batches of numbered items. A job is listed in pool-worker.entry.ts. */
export interface Job<Input, Part> {
  name: string;
  /** Does the set-up once, and returns the function that runs one batch. */
  prepare(input: Input): (first: number, count: number) => Part;
}

/** What a worker is sent. */
export interface BatchMessage {
  job: string;
  /** Batches of one run share their set-up. */
  run: number;
  input: unknown;
  first: number;
  count: number;
}

export interface Plan<Part> {
  /** The items run from `start` (default 0) up to `end`. */
  start?: number;
  end: number;
  /** The size of the batch that begins at item `first`. */
  batchSize(first: number): number;
  /** Receives the batches in order. `done` is the item that the next one begins at. */
  merge(part: Part, done: number): void;
  /** Default: one for each core. */
  workers?: number | undefined;
  /** Stops the job after the batches merged so far, of which there is at least one. */
  signal: AbortSignal;
}

/** This thread works for this long before it lets other events in. */
const SLICE_MS = 12;
/** A job with less than this left is not worth sending to other threads. */
const WORTH_SHARING_MS = 120;

let pool: Promise<Tinypool> | undefined;
let runs = 0;

/** Closures cannot cross threads. */
export function holdsFunction(value: unknown): boolean {
  return typeof value === 'object' && value !== null
    ? Object.values(value).some(holdsFunction)
    : typeof value === 'function';
}

/** Runs `job` on `input` according to `plan`. */
export async function runJob<Input, Part>(job: Job<Input, Part>, input: Input, plan: Plan<Part>): Promise<void> {
  const { start = 0, end, signal } = plan;
  const workers = holdsFunction(input) ? 1 : (plan.workers ?? availableParallelism());
  const runBatch = job.prepare(input);
  let next = start;
  while (next < end) {
    const [sliceStart, began] = [next, performance.now()];
    do {
      const count = Math.min(plan.batchSize(next), end - next);
      plan.merge(runBatch(next, count), (next += count));
    } while (next < end && performance.now() - began < SLICE_MS);
    const msLeft = ((performance.now() - began) / (next - sliceStart)) * (end - next);
    await breathe();
    if (signal.aborted) return;
    // The first slice runs before the code is optimised, so it says little about the rest.
    if (workers > 1 && sliceStart > start && msLeft > WORTH_SHARING_MS) {
      return share(job.name, input, { ...plan, start: next }, workers);
    }
  }
}

async function share<Part>(job: string, input: unknown, plan: Plan<Part>, workers: number): Promise<void> {
  const threads = await (pool ??= startPool());
  // With every core in use, spare batches wait in the queue so that no thread idles.
  const window = workers >= availableParallelism() ? 3 * workers : workers;
  const run = runs++;
  const flying: { part: Promise<Part>; done: number }[] = [];
  let next = plan.start ?? 0;
  while (!plan.signal.aborted && (next < plan.end || flying.length > 0)) {
    while (next < plan.end && flying.length < window) {
      const count = Math.min(plan.batchSize(next), plan.end - next);
      const message: BatchMessage = { job, run, input, first: next, count };
      const part = threads.run(message, { signal: AbortSignal.any([plan.signal]) }) as Promise<Part>;
      // A failure is reported when its batch's turn comes, or not at all if an earlier one ended the job.
      part.catch(() => undefined);
      flying.push({ part, done: (next += count) });
    }
    const { part, done } = flying.shift()!;
    try {
      plan.merge(await part, done);
    } catch (error) {
      if (!plan.signal.aborted) throw error;
    }
  }
}

async function startPool(): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');
  return new Tinypool({
    filename: pathToFileURL(packagePath('dist', 'pool-worker.js')).href,
    minThreads: 0,
    maxThreads: availableParallelism(),
    idleTimeout: 60_000,
    execArgv: [],
  });
}
