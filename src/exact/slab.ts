import * as z from 'zod';
import { integrate } from '../stats/quadrature.js';
import { check, fields } from '../support/input.js';
import { nonNegative, positive, share } from './numbers.js';

const EULER = 0.5772156649015329;

/** By the power series up to 1, and past it by the continued fraction (Abramowitz and Stegun 5.1.12 and 5.1.22). */
function expint(n: number, x: number): number {
  if (x === 0) return 1 / (n - 1);
  if (x > 1) {
    let tail = 0;
    for (let k = Math.ceil(10 + 100 / x); k >= 1; k--) tail = (k * (n + k - 1)) / (x + n + 2 * k - tail);
    return Math.exp(-x) / (x + n - tail);
  }
  let digamma = -EULER;
  for (let k = 1; k < n; k++) digamma += 1 / k;
  let sum = 0;
  for (let k = 0, power = 1; k < 20; power *= -x / ++k) {
    sum += k === n - 1 ? power * (digamma - Math.log(x)) : power / (n - 1 - k);
  }
  return sum;
}

/** Eₙ(x), the integral of exp(−x t) / tⁿ over t from 1 up. E₂(τ) is the share of a sky that reaches depth τ. */
export function exponentialIntegral(n: number, x: number): number {
  return expint(check(z.int().min(1), n, 'n'), check(nonNegative, x, 'x'));
}

const slabSchema = fields({
  sigmaT: nonNegative,
  thickness: positive,
  albedo: share,
  cosine: share.gt(0).default(1),
});

/**
 * The radiance along a ray through an isotropic slab with a unit sky on both sides: what passes untouched, plus what
 * scatters once. `cosine` is the ray's to the normal, by default 1.
 */
export function singleScattering(slab: { sigmaT: number; thickness: number; albedo: number; cosine?: number }): number {
  const { sigmaT, thickness, albedo, cosine } = check(slabSchema, slab, 'slab');
  const tau = sigmaT * thickness;
  const collisions = (depth: number): number => Math.exp(-depth / cosine) / cosine;
  const arriving = (depth: number): number => (expint(2, depth) + expint(2, Math.max(tau - depth, 0))) / 2;
  // Nothing comes back from deeper than 40 mean free paths along the ray.
  const deepest = Math.min(tau, 40 * cosine);
  // E₂ has an infinite slope at both faces, which this change of variable smooths out.
  const integrand = (s: number): number => {
    const depth = deepest * s * s * (3 - 2 * s);
    return collisions(depth) * arriving(depth) * 6 * deepest * s * (1 - s);
  };
  const scattered = integrate(integrand, 0, 1, 8, 1e-7);
  return Math.exp(-tau / cosine) + albedo * scattered;
}
