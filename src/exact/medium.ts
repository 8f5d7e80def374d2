import * as z from 'zod';
import { radians } from '../scene/vector.js';
import { check, fields } from '../support/input.js';
import { asymmetry, nonNegative, positive, share } from './numbers.js';

/** The share of light that crosses `distance` without meeting a particle: exp(−σt d). */
export function transmittance(sigmaT: number, distance: number): number {
  return Math.exp(-check(nonNegative, sigmaT, 'sigmaT') * check(nonNegative, distance, 'distance'));
}

/** The phase function, per solid angle, for the cosine of the angle through which light turns. */
export function henyeyGreenstein(cosine: number, g: number): number {
  check(asymmetry, g, 'g');
  return (1 - g * g) / (4 * Math.PI * (1 + g * g - 2 * g * cosine) ** 1.5);
}

/** Inside a convex body under even light, if nothing absorbs: 4V/S, whatever σt and g (Blanco and Fournier 2003). */
export function meanPathLength(volume: number, area: number): number {
  return (4 * check(positive, volume, 'volume')) / check(positive, area, 'area');
}

const beamSchema = fields({
  width: positive,
  meanFreePath: positive,
  albedo: share.default(1),
  g: asymmetry.default(0),
  angleDegrees: z.number().gt(0).lt(180).default(90),
});

/**
 * The brightness of a beam much thinner than the mean free path, over that of a white floor that it lights squarely.
 * `angleDegrees` is the turn from the beam towards the eye. Defaults: albedo 1, g 0, side on.
 */
export function thinBeam(beam: {
  width: number;
  meanFreePath: number;
  albedo?: number;
  g?: number;
  angleDegrees?: number;
}): number {
  const { width, meanFreePath, albedo, g, angleDegrees } = check(beamSchema, beam, 'beam');
  const crossing = width / Math.sin(radians(angleDegrees));
  return Math.PI * (albedo / meanFreePath) * henyeyGreenstein(Math.cos(radians(angleDegrees)), g) * crossing;
}
