// A measured number beside the one that it should be.
import { tQuantile } from '../../stats/distributions.js';
import type { Estimate } from '../../stats/estimate.js';

export interface Reading {
  quantity: string;
  measured: number;
  /** Of `measured`. NaN where it has none. */
  stderr: number;
  /** How `measured` must stand to `expected`, give or take `tolerance`. */
  relation: '=' | '≤' | '≥';
  expected: number;
  tolerance: number;
}

/** How often noise alone may fail one reading. The whole suite has under a thousand that rest on noise. */
const FALSE_ALARM = 1e-5;

/** How far noise may carry the worst of `count` such estimates. */
export function noiseReach({ stderr, dof }: Estimate, count = 1): number {
  return stderr === 0 ? 0 : stderr * tQuantile(1 - FALSE_ALARM / (2 * count), dof);
}

/** A reading with a stated tolerance. */
export function reading(
  quantity: string,
  measured: number | Estimate,
  relation: Reading['relation'],
  expected: number,
  tolerance = 0,
): Reading {
  const { mean, stderr } = typeof measured === 'number' ? { mean: measured, stderr: NaN } : measured;
  return { quantity, measured: mean, stderr, relation, expected, tolerance };
}

/** How far a reading is on the wrong side of what is expected. */
function excess({ measured, relation, expected }: Reading): number {
  return relation === '='
    ? Math.abs(measured - expected)
    : relation === '≤'
      ? measured - expected
      : expected - measured;
}

/** False for NaN. */
export const passes = (given: Reading): boolean => excess(given) <= given.tolerance;

/** The reading that uses most of its tolerance, and a failed one before any other. */
export function worstOf<Each extends Reading>(readings: Each[]): Each {
  const strain = (given: Reading): number => {
    const used = given.tolerance > 0 ? excess(given) / given.tolerance : 0;
    return passes(given) ? used : Math.max(used || 0, 1) + 1;
  };
  return readings.reduce((worst, each) => (strain(each) > strain(worst) ? each : worst));
}

/** The ratio of independent estimates, to first order. */
export function ratio(a: Estimate, b: Estimate): Estimate {
  const mean = a.mean / b.mean;
  return { mean, stderr: Math.hypot(a.stderr, mean * b.stderr) / b.mean, dof: Math.min(a.dof, b.dof) };
}
