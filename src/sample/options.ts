import * as z from 'zod';
import { seedSchema } from '../stats/random.js';

/** The options of every draw. */
export interface DrawOptions {
  /** Default 10,000. */
  count?: number;
  /** Default 1. */
  seed?: number;
  /** Bins of the histogram. Default: by `count`. */
  bins?: number;
}

export const drawFields = {
  count: z.int().min(1).max(4_000_000).default(10_000),
  seed: seedSchema,
  bins: z.int().min(2).max(1000).optional(),
};

export const dimensionsSchema = z.literal([2, 3]);

export type DrawSettings = z.output<z.ZodObject<typeof drawFields>>;
