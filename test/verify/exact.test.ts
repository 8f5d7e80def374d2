import fc from 'fast-check';
import { exact } from 'freeflight';
import { expect, test } from 'vitest';

const seeded = { seed: 1, numRuns: 40 };
const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });

test('the exponential integrals match their definition', () => {
  expect(exact.exponentialIntegral(1, 1)).toBeCloseTo(0.21938393439552029, 14);
  expect(exact.exponentialIntegral(2, 0)).toBe(1);
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 30 }), between(0.01, 20), (n, x) => {
      const integral = exact.integrate((t) => Math.exp(-x * t) / t ** n, 1, Infinity);
      expect(exact.exponentialIntegral(n, x) / integral).toBeCloseTo(1, 8);
    }),
    seeded,
  );
});

test('the phase function integrates to 1, with mean cosine g', () => {
  fc.assert(
    fc.property(between(-0.95, 0.95), (g) => {
      const moment = (k: number) => 2 * Math.PI * exact.integrate((c) => c ** k * exact.henyeyGreenstein(c, g), -1, 1);
      expect(moment(0)).toBeCloseTo(1, 8);
      expect(moment(1)).toBeCloseTo(g, 8);
    }),
    seeded,
  );
});

test("the H-function gives the half-space's values, and has its known zeroth moment", () => {
  expect(exact.halfSpaceRadiance(0.5)).toBeCloseTo(0.115226, 6);
  expect(exact.halfSpaceRadiance(0.9)).toBeCloseTo(0.414947, 6);
  expect(exact.halfSpaceRadiance(0.99)).toBeCloseTo(0.752721, 6);
  expect(exact.hFunction(1, 1)).toBeCloseTo(2.90781, 5);
  const moment = exact.integrate((cosine) => exact.hFunction(0.8, cosine), 0, 1, 8, 1e-7);
  expect(moment).toBeCloseTo((2 / 0.8) * (1 - Math.sqrt(0.2)), 6);
});

test.each([
  [0.8, 1, 0.524829],
  [1.6, 0.5, 0.175118],
])('single scattering at σt %f and albedo %f averages %f over the view', (sigmaT, albedo, expected) => {
  const camera = { position: [0, 0, 3], target: [0, 0, 0], fovDegrees: (0.9 * 180) / Math.PI };
  const { mean } = exact.image(camera, { width: 96, height: 72, jitter: false }, ([, , z]) =>
    exact.singleScattering({ sigmaT, albedo, thickness: 1.5, cosine: -z }),
  );
  expect(mean.reduce((sum, value) => sum + value) / mean.length).toBeCloseTo(expected, 5);
});

test('a thin beam, a mean path, and the way that an image faces', () => {
  expect(exact.thinBeam({ width: 0.01, meanFreePath: 10, g: 0.7 })).toBeCloseTo(7.01e-5, 7);
  expect(exact.meanPathLength(8, 24)).toBeCloseTo(4 / 3, 12);
  const camera = { position: [0, 0, 1], target: [0, 0, 0], fovDegrees: 90 };
  const { mean } = exact.image(camera, { width: 2, height: 2, jitter: false }, (direction) => direction);
  expect([...mean.subarray(0, 3)].map((value) => Math.round(value * Math.sqrt(6)))).toEqual([-1, 1, -2]);
});

test('arguments out of range are named', () => {
  expect(() => exact.hFunction(1.2, 1)).toThrow(/albedo/);
  expect(() => exact.singleScattering({ sigmaT: 1, thickness: 1, albedo: 1, cosine: 0 })).toThrow(/slab.cosine/);
  expect(() => exact.henyeyGreenstein(0, 1)).toThrow(/g: must be below 1/);
});
