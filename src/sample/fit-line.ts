import { firstAbove } from '../stats/discrete.js';
import { chiSquareTest, ksTest } from '../stats/fit-tests.js';
import { gauss, integrate, panels } from '../stats/quadrature.js';
import { InputError } from '../support/input.js';
import { evenEdges, type Fit, histogramOf, within } from './fit.js';

/**
 * Tests numbers against a density on an interval, whose ends may be infinite. `given` holds the values of those of the
 * `count` draws that gave one.
 */
export function fitLine(
  given: Float64Array,
  count: number,
  density: (x: number) => number,
  [from, to]: readonly [number, number],
  bins = Math.min(Math.max(Math.round(Math.sqrt(count) / 2), 4), 60),
): Fit {
  const values = given.filter((value) => within(value, from, to)).map((value) => Math.min(Math.max(value, from), to));
  const [low, high] = binnedRange(values.sort(), from, to);
  const edges = evenEdges(low, high, bins);
  const cdf = distribution(density, values, from, to, edges);
  if (!Number.isFinite(cdf.mass)) throw new InputError('options.density: its integral over the domain is not finite.');

  // The first and the last cell are the tails beyond the bins.
  const counts = new Float64Array(bins + 2);
  for (const value of values) {
    counts[
      value < low
        ? 0
        : value > high
          ? bins + 1
          : 1 + Math.min(Math.floor(((value - low) / (high - low)) * bins), bins - 1)
    ]!++;
  }
  const below = [0, ...Array.from(edges, cdf.at), cdf.mass];
  const expected = counts.map((_, i) => count * Math.max(below[i + 1]! - below[i]!, 0));
  const rejected = count - given.length;
  const x = evenEdges(low, high, 600).filter((_, i) => i % 2 === 1);
  return {
    count,
    rejected,
    strays: given.length - values.length,
    mass: cdf.mass,
    chiSquare: chiSquareTest(counts, expected, rejected === 0),
    ks: values.length > 0 ? ksTest(values, (value) => cdf.at(value) / (rejected > 0 ? cdf.mass : 1)) : undefined,
    histogram: histogramOf(edges, counts.slice(1, -1), expected.slice(1, -1), count),
    curve: { x, y: x.map(density) },
  };
}

/** What the bins cover: the domain if the draws fill much of it, else the draws, less their far tails. */
function binnedRange(sorted: Float64Array, from: number, to: number): [number, number] {
  const quantile = (share: number): number => sorted[Math.floor(share * (sorted.length - 1))] ?? 0;
  if (quantile(1) - quantile(0) > (to - from) / 3) return [from, to];
  const quartileSpan = quantile(0.75) - quantile(0.25);
  const least = Math.max(quantile(from > -Infinity ? 0 : 0.003), quantile(0.25) - 8 * quartileSpan);
  const most = Math.min(quantile(to < Infinity ? 1 : 0.997), quantile(0.75) + 8 * quartileSpan);
  const margin = 0.02 * (most - least) || 1;
  return [Math.max(least - margin, from), Math.min(most + margin, to)];
}

/** The distribution function, between the least and the greatest of the values and the edges. */
function distribution(
  density: (x: number) => number,
  sorted: Float64Array,
  from: number,
  to: number,
  edges: Float64Array,
): { at(x: number): number; mass: number } {
  // Cutting at the draws' quantiles too puts panels wherever the density has its peaks and its tails.
  const every = Math.ceil(sorted.length / 1024);
  const quantiles = sorted.filter((_, rank) => rank % every === 0 || rank === sorted.length - 1);
  const cuts = Float64Array.from(new Set([...edges, ...quantiles])).sort();
  const [starts, before]: [number[], number[]] = [[], []];
  let mass = integrate(density, from, cuts[0]!, 64);
  for (let i = 1; i < cuts.length; i++) {
    const part = panels(density, cuts[i - 1]!, cuts[i]!, 1, 1e-7);
    part.integrals.forEach((integral, k) => {
      starts.push(part.edges[k]!);
      before.push(mass);
      mass += integral;
    });
  }
  starts.push(cuts.at(-1)!, Infinity);
  before.push(mass);
  return {
    mass: mass + integrate(density, cuts.at(-1)!, to, 64),
    at(x) {
      const i = firstAbove(starts, x) - 1;
      return before[i]! + (x > starts[i]! ? gauss(density, starts[i]!, x) : 0);
    },
  };
}
