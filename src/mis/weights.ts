// MIS weights on the CPU, for the 1D playground and the flat world.
import * as z from 'zod';
import { functionSchema, guarded } from '../support/user-function.js';
import { type Heuristic, heuristicParameters, heuristicSchema } from './heuristic.js';

/**
 * Your own heuristic: the weight of a sample whose technique has density `own`, where the rest have `other` together.
 * Each density is already multiplied by its technique's share of the samples.
 * @example (own, other) => own ** 3 / (own ** 3 + other ** 3)
 */
export type WeightFunction = (
  own: number,
  other: number,
  all: { technique: string; index: number; densities: number[] },
) => number;

export const weightFunctionSchema = functionSchema<WeightFunction>('(own, other) => weight');
export const weightingSchema: z.ZodType<Heuristic | WeightFunction> = z.union([
  ...heuristicSchema.options,
  weightFunctionSchema,
]);

/** The weight of technique `index`, given every technique's density times its share. */
export type Weigh = (index: number, densities: readonly number[]) => number;

/** The least and the greatest sum of the techniques' weights that was met. */
export interface WeightSum {
  min: number;
  max: number;
}

/** Turns a heuristic into a function. `name` is the option that a mistake in the user's own is reported under. */
export function weigher(heuristic: Heuristic | WeightFunction, techniques: readonly string[], name: string): Weigh {
  if (typeof heuristic === 'function') {
    const own = guarded(name, heuristic, 'a finite weight', Number.isFinite);
    return (index, densities) => {
      const other = densities.reduce((sum, density, i) => (i === index ? sum : sum + density), 0);
      return own(densities[index]!, other, { technique: techniques[index]!, index, densities: [...densities] });
    };
  }
  const { exponent, threshold } = heuristicParameters(heuristic);
  // Scores are taken relative to the largest density, so that no exponent can overflow.
  const score = (ratio: number): number =>
    !(ratio > 0) || ratio < threshold ? 0 : exponent === 2 ? ratio * ratio : ratio ** exponent;
  return (index, densities) => {
    let largest = 0;
    for (let i = 0; i < densities.length; i++) largest = Math.max(largest, densities[i]!);
    if (largest === Infinity) return densities.indexOf(Infinity) === index ? 1 : 0;
    let total = 0;
    for (let i = 0; i < densities.length; i++) total += score(densities[i]! / largest);
    return total > 0 ? score(densities[index]! / largest) / total : 0;
  };
}

/** Widens `range` to hold the sum of the weights of the techniques that can draw this sample. */
export function noteWeightSum(range: WeightSum, weigh: Weigh, densities: readonly number[]): void {
  const sum = densities.reduce((total, density, i) => (density > 0 ? total + weigh(i, densities) : total), 0);
  range.min = Math.min(range.min, sum);
  range.max = Math.max(range.max, sum);
}

/** What to tell the user if the weights did not sum to one. */
export function weightSumWarning({ min, max }: WeightSum): string | undefined {
  if (min > 1 - 1e-6 && max < 1 + 1e-6) return undefined;
  const farthest = 1 - min > max - 1 ? min : max;
  return `The weights do not sum to one (their sum reaches ${Number(farthest.toPrecision(6))}), so the result is biased.`;
}
