import * as z from 'zod';
import { functionSchema } from '../support/user-function.js';
import { type Job, type Plan, runJob } from './pool.js';
import { runTask } from './task.js';

/** The options of every long job on the CPU. */
export interface JobOptions<Result> {
  /** The most threads to use. The result does not depend on it. Default: one for each core. */
  workers?: number | undefined;
  /** Aborting it returns what is finished, with `cancelled` set. */
  signal?: AbortSignal | undefined;
  /** Called about ten times a second, and at the end, with the result so far. */
  onProgress?: ((progress: { fraction: number; result: Result }) => void) | undefined;
}

export const jobFields = {
  workers: z.int().min(1).max(1024).optional(),
  signal: z.instanceof(AbortSignal).optional(),
  onProgress: functionSchema<(progress: { fraction: number; result: unknown }) => void>('(progress) => …').optional(),
};

/** How a job ran. */
export interface JobRecord {
  /** Wall time. */
  seconds: number;
  /** True if it was stopped before its end. */
  cancelled: boolean;
}

/** Runs a job as a task, which shows its progress and can be stopped. `result` packs up what has been merged. */
export function runPoolTask<Input, Part, Result>(
  label: string,
  job: Job<Input, Part>,
  input: Input,
  { workers, signal, onProgress }: JobOptions<Result>,
  plan: Omit<Plan<Part>, 'signal' | 'workers'> & { result(record: JobRecord): Result },
): Promise<Result> {
  return runTask(label, signal, async (task) => {
    const { start = 0, end } = plan;
    const began = performance.now();
    const seconds = (): number => (performance.now() - began) / 1000;
    let reached = start;
    let nextReport = 0.1;
    const merge = (part: Part, done: number): void => {
      plan.merge(part, done);
      reached = done;
      const now = seconds();
      if (now < nextReport || done === end) return;
      const fraction = (done - start) / (end - start);
      const result = task.wantsPartial || onProgress ? plan.result({ seconds: now, cancelled: false }) : undefined;
      task.report(fraction, result);
      onProgress?.({ fraction, result: result! });
      // A costly partial result is made less often.
      nextReport = seconds() + Math.max(0.1, 10 * (seconds() - now));
    };
    await runJob(job, input, { ...plan, merge, workers, signal: task.signal });
    const result = plan.result({ seconds: seconds(), cancelled: reached < end });
    onProgress?.({ fraction: (reached - start) / (end - start), result });
    return result;
  });
}
