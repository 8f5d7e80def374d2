import { setImmediate as breathe } from 'node:timers/promises';
import * as z from 'zod';
import { integrate } from '../stats/quadrature.js';
import { seedSchema } from '../stats/random.js';
import { check, fields, InputError } from '../support/input.js';
import { functionSchema, guarded, mistakeIn } from '../support/user-function.js';
import { runTask } from '../work/task.js';
import { type Density, densityOf } from './density.js';
import { type Heuristic, heuristicLabel, heuristicNames, heuristicSchema } from './heuristic.js';
import { optimalSplit } from './optimal.js';
import { Playground, type Weighting } from './playground-result.js';
import { drawStrata, exactly, measure, type Point, type Problem, type Split, unweightedIntegrals } from './problem.js';
import { noteWeightSum, weigher, type WeightFunction, weightFunctionSchema } from './weights.js';

type Curve = (x: number) => number;
type Candidate = Heuristic | WeightFunction | 'optimal';

export interface PlaygroundOptions {
  integrand: Curve;
  /** The techniques, by name. A density need not be normalised, and needs no sampler. */
  densities: Record<string, Curve> | readonly Curve[];
  /** Default `[0, 1]`. */
  domain?: readonly [number, number] | readonly number[];
  /** One or more to compare with the standard ones. The weights of the first are drawn. Default `'power'`. */
  heuristic?: Candidate | readonly Candidate[];
  /** `'multi'`, the default, gives each technique its share exactly. `'one'` picks each sample's technique at random. */
  model?: 'multi' | 'one';
  /** Each technique's share of the samples, given as `densities` is. Default even. */
  shares?: Record<string, number> | readonly number[];
  /** Samples in all, for the measured figures. Default 10,000. */
  count?: number;
  seed?: number;
}

const curve = functionSchema<Curve>('(x) => number');
const candidates = [z.enum([...heuristicNames, 'optimal']), heuristicSchema.options[1], weightFunctionSchema] as const;
const share = z.number().positive();

const optionsSchema = fields({
  integrand: curve,
  densities: z
    .union([z.array(curve), z.record(z.string(), curve)])
    .refine((given) => Object.keys(given).length >= 1 && Object.keys(given).length <= 8, 'give 1 to 8 densities'),
  domain: z
    .tuple([z.number(), z.number()])
    .refine(([from, to]) => from < to, 'must run from low to high')
    .default([0, 1]),
  heuristic: z.union([...candidates, z.array(z.union(candidates)).min(1).max(64)]).default('power'),
  model: z.enum(['multi', 'one']).default('multi'),
  shares: z.union([z.array(share), z.record(z.string(), share)]).optional(),
  count: z.int().min(2).max(1e6).default(10_000),
  seed: seedSchema,
});

function sharesOf(keys: string[], given: Record<string, number> | number[] | undefined): number[] {
  if (!given) return keys.map(() => 1 / keys.length);
  const shares = Array.isArray(given) ? given : keys.map((key) => given[key]!);
  if (Object.keys(given).length !== keys.length || !shares.every(Number.isFinite)) {
    throw new InputError(`options.shares: needs one share for each density: ${keys.join(', ')}.`);
  }
  const total = shares.reduce((sum, value) => sum + value);
  return shares.map((value) => value / total);
}

/** The candidates by name: those given, then the standard ones. */
function namedCandidates(given: Candidate[]): Map<string, Candidate> {
  const named = new Map<string, Candidate>();
  for (const candidate of [...given, ...heuristicNames, 'optimal' as const]) {
    if (typeof candidate !== 'function') {
      named.set(candidate === 'optimal' ? candidate : heuristicLabel(candidate), candidate);
      continue;
    }
    const name = ['', 'heuristic', 'optimal', ...heuristicNames].includes(candidate.name) ? 'yours' : candidate.name;
    named.set(named.has(name) ? `${name} ${named.size + 1}` : name, candidate);
  }
  return named;
}

/**
 * Weighs techniques for an integral in one dimension by every heuristic. Gives each one's weight curves, and its exact
 * variance beside the measured one, down to the bound set by the optimal weights.
 * @example
 * await mis.playground({ integrand: (x) => x * x, densities: { even: () => 1, ramp: (x) => x } });
 */
export async function playground(options: PlaygroundOptions): Promise<Playground> {
  const { domain, model, count, seed, ...given } = check(optionsSchema, options, 'options');
  const keys = Object.keys(given.densities);
  const names = Array.isArray(given.densities) ? keys.map((key) => `p${key}`) : keys;
  const isNumber = (value: number): boolean => typeof value === 'number' && !Number.isNaN(value);
  const integrand = guarded('options.integrand', given.integrand, 'a number', isNumber);
  const techniques = Object.values(given.densities).map((own, i) =>
    densityOf(own, domain, `options.densities.${keys[i]}`),
  );
  const integral = integrate(integrand, ...domain);
  if (!Number.isFinite(integral)) throw mistakeIn('options.integrand', given.integrand, [], 'has no finite integral');

  const problemOf = (used: Density[], shares: number[], names: string[]): Problem => ({
    domain,
    model,
    names,
    shares,
    at(x) {
      const densities = shares.map((share, i) => share * used[i]!.at(x));
      return { value: integrand(x), densities };
    },
  });
  const problem = problemOf(techniques, sharesOf(keys, given.shares), names);
  const x = Float64Array.from({ length: 400 }, (_, i) => domain[0] + ((i + 0.5) / 400) * (domain[1] - domain[0]));
  const points = Array.from(x, problem.at);
  const strata = drawStrata(problem, techniques, count, seed);
  const unweighted = unweightedIntegrals(problem);

  function combined(name: string, candidate: Candidate): Weighting {
    // In the one-sample model nothing beats the balance heuristic (Veach 1997, theorem 9.4).
    const weigh = weigher(candidate === 'optimal' ? 'balance' : candidate, names, 'options.heuristic');
    const optimal = candidate === 'optimal' && model === 'multi' ? optimalSplit(problem) : undefined;
    const split: Split = optimal ?? ((i, { value, densities }) => value && value * weigh(i, densities));
    const weight = (i: number, point: Point): number =>
      point.densities[i] === 0 ? 0 : optimal ? optimal(i, point) / point.value : weigh(i, point.densities);
    const weightSum = { min: 1, max: 1 };
    if (typeof candidate === 'function') {
      for (const { value, densities } of [points, ...strata.map(({ draws }) => draws)].flat()) {
        if (value !== 0 && densities.some((density) => density > 0)) noteWeightSum(weightSum, weigh, densities);
      }
    }
    const weights = names.map((_, i) => Float64Array.from(points, (point) => weight(i, point)));
    return { name, ...exactly(problem, split, unweighted), ...measure(strata, split), weights, weightSum };
  }

  function alone(i: number): Weighting {
    const only = problemOf([techniques[i]!], [1], [names[i]!]);
    const split: Split = (_, { value }) => value;
    const { parts, ...exact } = exactly(only, split, [unweighted[i]!]);
    return {
      name: `${names[i]} alone`,
      ...exact,
      ...measure(drawStrata(only, [techniques[i]!], count, seed), split),
      parts: unweighted.map((all, k) =>
        k === i ? parts[0]! : { weighted: 0, unweighted: all, meanWeight: 0, variance: 0 },
      ),
      weights: names.map((_, k) => x.map(() => (k === i ? 1 : 0))),
      weightSum: { min: 1, max: 1 },
    };
  }

  const steps = [
    ...[...namedCandidates([given.heuristic].flat())].map((entry) => () => combined(...entry)),
    ...names.map((_, i) => () => alone(i)),
  ];
  return runTask('MIS playground', undefined, async (task) => {
    const weightings: Weighting[] = [];
    for (const step of steps) {
      weightings.push(step());
      task.report(weightings.length / steps.length);
      await breathe();
      if (task.signal.aborted) break;
    }
    const curves = { x, integrand: x.map(integrand), densities: techniques.map(({ at }) => x.map(at)) };
    return new Playground({ integral, techniques: names, shares: problem.shares, model, count, ...curves }, weightings);
  });
}
