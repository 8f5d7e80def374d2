import type { ChiSquare, KolmogorovSmirnov } from '../stats/fit-tests.js';

/** Draws counted into bins, beside what the density predicts. */
export interface Histogram {
  /** One more than there are bins. */
  edges: Float64Array;
  counts: Float64Array;
  expected: Float64Array;
  /** The standard deviation of each count, if the density is right. */
  stderr: Float64Array;
  /** (count − expected) / stderr. */
  residuals: Float64Array;
}

/** How well some draws follow a density. */
export interface Fit {
  count: number;
  /** Draws on which the sampler gave no value. The density should then integrate to that much less than 1. */
  rejected: number;
  /** Draws that were not finite, or outside the domain. Any of these fails the test. */
  strays: number;
  /** The integral of the density over the domain. */
  mass: number;
  chiSquare: ChiSquare;
  /** Only in one dimension. */
  ks: KolmogorovSmirnov | undefined;
  histogram: Histogram;
  /** The density at points across the histogram, for drawing. */
  curve: { x: Float64Array; y: Float64Array };
  /** In two dimensions: each cell's residual, in `rows` rows of one for each bin of the histogram. */
  cells?: { rows: number; residuals: Float64Array };
}

/** Sets counts beside their expected values, of `count` draws in all. */
export function histogramOf(
  edges: Float64Array,
  counts: Float64Array,
  expected: Float64Array,
  count: number,
): Histogram {
  const stderr = expected.map((wanted) => Math.sqrt(wanted * Math.max(1 - wanted / count, 0)));
  const residuals = counts.map((got, i) => (got === expected[i] ? 0 : (got - expected[i]!) / stderr[i]!));
  return { edges, counts, expected, stderr, residuals };
}

/** The edges of `bins` equal bins. */
export function evenEdges(from: number, to: number, bins: number): Float64Array {
  return Float64Array.from({ length: bins + 1 }, (_, i) => (i === bins ? to : from + ((to - from) * i) / bins));
}

/** Whether a draw is in the interval, give or take the rounding of a 32-bit float. */
export function within(value: number, from: number, to: number): boolean {
  const slack = 1e-6 * Math.abs(value);
  return Number.isFinite(value) && value >= from - slack && value <= to + slack;
}
