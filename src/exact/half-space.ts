import { integrate } from '../stats/quadrature.js';
import { check } from '../support/input.js';
import { share } from './numbers.js';

/** Chandrasekhar's H-function for isotropic scattering, by Stibbs and Weir's integral. */
export function hFunction(albedo: number, cosine: number): number {
  check(share, albedo, 'albedo');
  if (check(share, cosine, 'cosine') === 0) return 1;
  // 1 − θ cot θ, by its series where the subtraction would lose the digits.
  const lack = (angle: number): number =>
    angle < 1e-2 ? angle ** 2 / 3 + angle ** 4 / 45 : 1 - angle / Math.tan(angle);
  const integrand = (angle: number): number =>
    Math.log(1 - albedo + albedo * lack(angle)) / (Math.cos(angle) ** 2 + (cosine * Math.sin(angle)) ** 2);
  return Math.exp((-cosine / Math.PI) * integrate(integrand, 0, Math.PI / 2, 16, 1e-12));
}

/** What an isotropic half-space under a unit sky shows at this cosine to its normal, by default along it. */
export function halfSpaceRadiance(albedo: number, cosine = 1): number {
  return 1 - hFunction(albedo, cosine) * Math.sqrt(1 - albedo);
}
