// The test of whether two measured numbers differ, and its correction for many such tests.
import { tPValue } from './distributions.js';
import type { Estimate } from './estimate.js';

/** One number minus another, as a share of the second. Where the second is 0, it is the plain difference. */
export interface Difference extends Estimate {
  /** The difference in standard errors: Student's t with `dof` degrees of freedom. */
  z: number;
  /** The two-sided chance that noise alone gives one so large. NaN without error bars. */
  pValue: number;
}

/** Images are float32, so even values with no noise differ by about this share. */
const ROUNDING = 1e-6;

/** A number with no error. */
export const exactly = (mean: number): Estimate => ({ mean, stderr: 0, dof: Infinity });

/** The difference of independent estimates, with Welch's degrees of freedom. */
export function subtract(a: Estimate, b: Estimate): Estimate {
  const variance = a.stderr ** 2 + b.stderr ** 2;
  const spread = (a.stderr ** 2 / variance) ** 2 / a.dof + (b.stderr ** 2 / variance) ** 2 / b.dof;
  return { mean: a.mean - b.mean, stderr: Math.sqrt(variance), dof: variance === 0 ? Infinity : 1 / spread };
}

/** Tests a difference against 0, and gives it as a share of `reference`. */
export function testDifference({ mean, stderr, dof }: Estimate, reference: number): Difference {
  const z = mean === 0 && stderr === 0 ? 0 : mean / Math.hypot(stderr, ROUNDING * reference);
  const scale = Math.abs(reference) || 1;
  return { mean: mean / scale, stderr: stderr / scale, dof, z, pValue: tPValue(z, dof) };
}

/** The chance that noise alone makes any of the tests as extreme as the worst: Bonferroni's bound. */
export function correctedPValue(tests: { pValue: number }[]): number {
  return Math.min(1, tests.length * tests.reduce((least, { pValue }) => Math.min(least, pValue), 1));
}
