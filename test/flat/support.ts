import { expect } from 'vitest';

/** Expects two numbers to agree within four of their combined standard errors. `precision` caps that error, as a share. */
export function expectAgreement(found, wanted, precision = 0.03) {
  const [mean, stderr] = typeof wanted === 'number' ? [wanted, 0] : [wanted.mean, wanted.stderr];
  const error = Math.hypot(found.stderr, stderr);
  expect(Math.abs(found.mean - mean), `${found.mean} ± ${error} against ${mean}`).toBeLessThanOrEqual(4 * error);
  expect(error / Math.abs(mean), 'the test is too noisy to tell').toBeLessThan(precision);
}

export const lambert = (albedo) => ({ type: 'lambert', albedo });
export const glow = (emission) => ({ type: 'glow', emission });
export const circleDistance = (cx, cy, radius) => (x, y) => Math.sqrt((x - cx) ** 2 + (y - cy) ** 2) - radius;

/** A lamp, the sun and the sky over every kind of material, in dust. */
export function clutter() {
  return {
    camera: { position: [-3, 2.5], target: [0.3, 0], fovDegrees: 60 },
    shapes: [
      { type: 'box', center: [0, -0.2], halfSize: [3, 0.2], material: { type: 'pbr', color: 0.7, roughness: 0.4 } },
      { type: 'disc', center: [1, 0.7], radius: 0.5, material: { type: 'glass', ior: 1.5 } },
      { type: 'segment', from: [2.5, 0], to: [2.5, 2], material: { type: 'mirror', color: 0.9 } },
      {
        type: 'polygon',
        points: [
          [-1, 0],
          [0, 0],
          [-0.5, 0.2],
          [-0.6, 0.8],
        ],
        material: lambert(0.5),
      },
      { type: 'disc', center: [0, 2.5], radius: 0.3, material: glow(3) },
      { type: 'box', center: [1.5, 2.4], halfSize: [0.3, 0.1], material: { ...lambert(0.5), emission: 2 } },
    ],
    medium: { meanFreePath: 5, albedo: 0.8, g: 0.4, bounds: { min: [-3, 0], max: [3, 3] } },
    sun: { direction: [-1, 2], diameterDegrees: 20, irradiance: 0.5 },
    sky: 0.05,
  };
}
