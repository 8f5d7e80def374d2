import * as z from 'zod';
import type { Heuristic } from '../mis/heuristic.js';
import { type WeightFunction, weightingSchema } from '../mis/weights.js';
import { seedSchema } from '../stats/random.js';
import { fields } from '../support/input.js';

/** `'hit'`: bounces only. `'connect'`: aiming only, wherever aiming can find the light. `'mis'`: both, weighed. */
export type FlatTechnique = 'mis' | 'hit' | 'connect';

/** How paths from the eye are traced. */
export interface TraceOptions {
  /** Default 48. */
  pixels?: number;
  /** Default 1. The same seed gives the same result. */
  seed?: number;
  /** One choice, or one for surfaces and one for dust. Default `'mis'`. */
  technique?: FlatTechnique | { surfaces?: FlatTechnique; dust?: FlatTechnique };
  /** Default `'power'`. */
  heuristic?: Heuristic | WeightFunction;
  /** `'multi'`, the default, uses both techniques at each event. `'one'` picks one of them at random. */
  model?: 'multi' | 'one';
  /** How samples are divided. In the multi-sample model each bounce comes with connect / hit shadow rays. Default even. */
  shares?: { hit: number; connect: number };
  /** Scattering events; 0 shows only what glows. Default: no limit. */
  maxBounces?: number;
  /** False traces pixel centres. Default true. */
  jitter?: boolean;
}

const technique = z.enum(['mis', 'hit', 'connect']);

export const traceFields = {
  pixels: z.int().min(1).max(16_384).default(48),
  seed: seedSchema,
  technique: z
    .union([technique, fields({ surfaces: technique.optional(), dust: technique.optional() })])
    .default('mis'),
  heuristic: weightingSchema.default('power'),
  model: z.enum(['multi', 'one']).default('multi'),
  shares: fields({ hit: z.number().min(0), connect: z.number().min(0) })
    .refine(({ hit, connect }) => hit + connect > 0, 'one share must be above 0')
    .refine(({ hit, connect }) => hit === 0 || connect <= 1000 * hit, 'connect may be at most 1,000 times hit')
    .default({ hit: 1, connect: 1 }),
  maxBounces: z.union([z.int().min(0), z.literal(Infinity)]).optional(),
  jitter: z.boolean().default(true),
};

/** Checked options, with the defaults filled in. */
export type TraceSettings = z.output<z.ZodObject<typeof traceFields>>;
