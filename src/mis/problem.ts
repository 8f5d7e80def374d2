// An integral over an interval and the techniques that sample it: what any weighting of them gives, exactly and as drawn.
import { Discrete } from '../stats/discrete.js';
import { integrate } from '../stats/quadrature.js';
import { Random } from '../stats/random.js';
import type { Density } from './density.js';

/** The integrand at some x, and there each technique's density times its share of the samples. */
export interface Point {
  value: number;
  densities: number[];
}

export interface Problem {
  domain: readonly [number, number];
  names: string[];
  /** They sum to 1. */
  shares: number[];
  model: 'multi' | 'one';
  at(x: number): Point;
}

/** Weight × integrand for technique `i`, at a point that it can draw. */
export type Split = (i: number, point: Point) => number;

/** One technique's part in an estimate. */
export interface TechniquePart {
  /** The integral of weight × integrand. The parts sum to the estimator's expected value. */
  weighted: number;
  /** The integral of the integrand wherever the technique can draw. */
  unweighted: number;
  /** weighted / unweighted. */
  meanWeight: number;
  /** What it adds to the variance in the multi-sample model. */
  variance: number;
}

/** The integral of `term` wherever technique `i` can draw. */
function overSupport({ at, domain }: Problem, i: number, term: (point: Point) => number): number {
  const f = (x: number): number => {
    const point = at(x);
    return point.densities[i]! > 0 ? term(point) : 0;
  };
  return integrate(f, ...domain);
}

/** What each technique finds before it is weighed. */
export function unweightedIntegrals(problem: Problem): number[] {
  return problem.names.map((_, i) => overSupport(problem, i, ({ value }) => value));
}

/** The expected value, and the variance times the number of samples, by quadrature (Veach 1997, chapter 9). */
export function exactly(
  problem: Problem,
  split: Split,
  unweighted: number[],
): { expected: number; variance: number; parts: TechniquePart[] } {
  let [expected, squares] = [0, 0];
  const parts = problem.shares.map((share, i) => {
    const weighted = overSupport(problem, i, (point) => split(i, point));
    const square = overSupport(problem, i, (point) => split(i, point) ** 2 / point.densities[i]!);
    expected += weighted;
    squares += square;
    const variance = Math.max(square - weighted ** 2 / share, 0);
    return { weighted, unweighted: unweighted[i]!, meanWeight: weighted / unweighted[i]!, variance };
  });
  const stratified = parts.reduce((sum, part) => sum + part.variance, 0);
  return { expected, variance: problem.model === 'one' ? Math.max(squares - expected ** 2, 0) : stratified, parts };
}

/** A drawn point, and the technique that drew it. */
export interface Draw extends Point {
  technique: number;
}

/** Samples that are drawn alike, and the share of the estimate that they stand for. */
export interface Stratum {
  share: number;
  draws: Draw[];
}

/** Draws about `count` samples: a stratum for each technique, or one for all in the one-sample model. */
export function drawStrata(problem: Problem, techniques: Density[], count: number, seed: number): Stratum[] {
  const random = new Random(seed);
  const draw = (technique: number): Draw => {
    const { value, densities } = problem.at(techniques[technique]!.draw(random));
    return { value, densities, technique };
  };
  if (problem.model === 'one') {
    const picker = new Discrete(problem.shares);
    return [{ share: 1, draws: Array.from({ length: count }, () => draw(picker.pick(random.next()))) }];
  }
  return problem.shares.map((share, i) => ({
    share,
    draws: Array.from({ length: Math.max(Math.round(share * count), 2) }, () => draw(i)),
  }));
}

/** The estimate and its variance as the samples give them, each with its standard error. */
export function measure(
  strata: Stratum[],
  split: Split,
): { mean: number; stderr: number; measuredVariance: number; measuredVarianceStderr: number } {
  let [mean, meanVariance, variance, varianceVariance] = [0, 0, 0, 0];
  for (const { share, draws } of strata) {
    const n = draws.length;
    const values = draws.map((draw) => split(draw.technique, draw) / draw.densities[draw.technique]!);
    const average = values.reduce((sum, value) => sum + value) / n;
    let [second, fourth] = [0, 0];
    for (const value of values) {
      const square = (value - average) * (value - average);
      second += square / (n - 1);
      fourth += (square * square) / n;
    }
    mean += share * average;
    meanVariance += (share ** 2 * second) / n;
    variance += share * second;
    varianceVariance += (share ** 2 * Math.max(fourth - (second ** 2 * (n - 3)) / (n - 1), 0)) / n;
  }
  return {
    mean,
    stderr: Math.sqrt(meanVariance),
    measuredVariance: variance,
    measuredVarianceStderr: Math.sqrt(varianceVariance),
  };
}
