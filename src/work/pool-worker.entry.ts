// A thread of the worker pool.
import { croftonJob } from '../flat/crofton-count.js';
import { filmJob } from '../flat/film.js';
import { lightFieldJob } from '../flat/light-tracer.js';
import type { BatchMessage, Job } from './pool.js';

const jobs: Job<never, unknown>[] = [filmJob, croftonJob, lightFieldJob];

let prepared: { run: number; runBatch: (first: number, count: number) => unknown } | undefined;

export default function work({ job, run, input, first, count }: BatchMessage): unknown {
  if (prepared?.run !== run) {
    prepared = { run, runBatch: jobs.find(({ name }) => name === job)!.prepare(input as never) };
  }
  return prepared.runBatch(first, count);
}
