// The heuristics of multiple importance sampling (Veach and Guibas 1995), shared by the 1D, flat and 3D worlds.
import * as z from 'zod';
import { fields } from '../support/input.js';

/** `'power'` has exponent 2 and `'cutoff'` has threshold 0.1. */
export const heuristicNames = ['balance', 'power', 'cutoff', 'maximum', 'uniform'] as const;

/** How a sample that several techniques could have drawn is shared among them. */
export type Heuristic =
  | (typeof heuristicNames)[number]
  /** Weights follow density to this power: 0 is uniform, 1 is balance, and large tends to maximum. */
  | { type: 'power'; exponent: number }
  /** Balance among the techniques whose density is at least `threshold` times the largest. */
  | { type: 'cutoff'; threshold: number };

/** The named and parameterised heuristics. Each world adds its user-written form: `z.union([...heuristicSchema.options, own])`. */
export const heuristicSchema = z.union([
  z.enum(heuristicNames),
  z.discriminatedUnion('type', [
    fields({ type: z.literal('power'), exponent: z.number().min(0) }),
    fields({ type: z.literal('cutoff'), threshold: z.number().min(0).max(1) }),
  ]),
]);

/**
 * Every heuristic as two numbers. With r = density / the largest density, a technique scores r^exponent if r > 0 and
 * r ≥ threshold, and 0 otherwise. Its weight is its share of the scores, so ties under `'maximum'` split evenly.
 */
export function heuristicParameters(heuristic: Heuristic): { exponent: number; threshold: number } {
  if (typeof heuristic === 'object') {
    return heuristic.type === 'power'
      ? { exponent: heuristic.exponent, threshold: 0 }
      : { exponent: 1, threshold: heuristic.threshold };
  }
  const exponent = { balance: 1, power: 2, cutoff: 1, maximum: 1, uniform: 0 }[heuristic];
  const threshold = { balance: 0, power: 0, cutoff: 0.1, maximum: 1, uniform: 0 }[heuristic];
  return { exponent, threshold };
}

/** A short name for legends and tables, such as "power 3". */
export function heuristicLabel(heuristic: Heuristic): string {
  if (typeof heuristic === 'string') return heuristic;
  return `${heuristic.type} ${heuristic.type === 'power' ? heuristic.exponent : heuristic.threshold}`;
}
