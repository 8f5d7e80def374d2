import jStat from 'jstat';

/** Past this many degrees of freedom, t's own series loses more digits than a corrected normal does (Abramowitz and Stegun 26.7). */
const NORMAL_DOF = 1e4;

/** The chance that a standard normal value is below `z`. Tails are good down to about 1e-14. */
export function normalCdf(z: number): number {
  return Number.isFinite(z) ? jStat.normal.cdf(z, 0, 1) : (Math.sign(z) + 1) / 2;
}

/** The value that a standard normal stays below with chance `p`. */
export function normalQuantile(p: number): number {
  return jStat.normal.inv(p, 0, 1);
}

/** The chance that Student's t is below `t`. `dof` may be fractional or infinite; at 0 the answer is NaN. */
export function tCdf(t: number, dof: number): number {
  if (!(dof > 0)) return NaN;
  if (!Number.isFinite(t)) return normalCdf(t);
  if (dof > NORMAL_DOF) return normalCdf((t * (1 - 1 / (4 * dof))) / Math.hypot(1, t / Math.sqrt(2 * dof)));
  // The lower tail is the one that keeps its digits.
  return t > 0 ? 1 - jStat.studentt.cdf(-t, dof) : jStat.studentt.cdf(t, dof);
}

/** The value that Student's t stays below with chance `p`. */
export function tQuantile(p: number, dof: number): number {
  if (!(dof > 0)) return NaN;
  if (dof <= NORMAL_DOF) return jStat.studentt.inv(p, dof);
  const z = normalQuantile(p);
  return z + (z ** 3 + z) / (4 * dof);
}

/** The two-sided p-value of a t statistic. */
export function tPValue(t: number, dof: number): number {
  return 2 * tCdf(-Math.abs(t), dof);
}

/** The chance that a chi-square value is below `x`. A test's p-value is 1 minus this. */
export function chiSquareCdf(x: number, dof: number): number {
  return x === Infinity ? 1 : jStat.chisquare.cdf(x, dof);
}

/** The value that a chi-square stays below with chance `p`. */
export function chiSquareQuantile(p: number, dof: number): number {
  return jStat.chisquare.inv(p, dof);
}
