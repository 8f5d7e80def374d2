// The tracers' own samplers, on the CPU and on the GPU.
import { flat, sample, scenes } from 'freeflight';
import { describe, expect, test } from 'vitest';
import { clutter, expectAgreement } from '../flat/support.js';

const expectPass = (draws) => expect(draws.passed, draws.verdict).toBe(true);
const count = 100_000;

describe.each([2, 3])('in %i dimensions', (dimensions) => {
  test.each([
    [4, 1471.5, 30.5],
    [0.7, 13.2, 3.6],
  ])('free flight at mean free path %f', async (meanFreePath, expected, stderr) => {
    const { through, distances } = await sample.freeFlight({ meanFreePath, length: 4, count: 4000, dimensions });
    expect([through.expected, through.stderr]).toEqual([expect.closeTo(expected, 1), expect.closeTo(stderr, 1)]);
    expectAgreement({ mean: through.count, stderr }, expected, 1);
    expect(distances.length).toBe(4000);
    expectPass(await sample.freeFlight({ meanFreePath, count, dimensions }));
  });

  test.each([0, 0.0005, -0.0005, 0.7, 0.95, -0.95])('the phase function at g = %f', async (g) => {
    const draws = await sample.phase({ g, count, dimensions });
    expectPass(draws);
    expect(draws.mass).toBeCloseTo(1, 3);
    expect(Math.abs(draws.meanCosine.mean - g)).toBeLessThan(4 * draws.meanCosine.stderr);
    expect(draws.toSvg()).not.toContain('NaN');
  });

  test.each([
    [{ type: 'lambert', albedo: 0.5 }, 30],
    [{ type: 'pbr', color: 0.8, roughness: 0.1 }, 45],
    [{ type: 'pbr', color: 1, roughness: 0.5, metallic: 1 }, 0],
    [{ type: 'pbr', color: 0.5, roughness: 1 }, 80],
    [
      dimensions === 2
        ? { type: 'glossy', albedo: 1, sigma: 0.6 }
        : { type: 'pbrUncoupled', color: 0.5, roughness: 0.3 },
      70,
    ],
  ])('%o at %i°', async (material, incidenceDegrees) => {
    const draws = await sample.bsdf({ material, incidenceDegrees, count, dimensions });
    expectPass(draws);
    expect(draws.reflectance.mean).toBeLessThan(1);
    expect(draws.mass).toBeCloseTo(1 - draws.rejected / count, 2);
  });
});

test('Henyey–Greenstein at g = 0.7 turns light most often by 14.39°', async () => {
  const { edges, expected } = (await sample.phase({ g: 0.7, count: 1000, bins: 1000 })).histogram;
  const peak = expected.indexOf(Math.max(...expected));
  expect([edges[peak], edges[peak + 1]].map((edge) => Math.sign((edge * 180) / Math.PI - 14.39))).toEqual([-1, 1]);
});

const lamp = { type: 'lambert', albedo: 0, emission: 1 };
const mixed = {
  ...scenes.cornellBox(),
  shapes: [
    { type: 'sphere', center: [0, 2, 0], radius: 0.6, material: lamp },
    { type: 'disc', center: [0.5, 3, 0], normal: [0, 1, 0.3], radius: 1, material: lamp },
    { type: 'mesh', positions: [1, 0, 0, 1, 1, 0, 2, 0, 1], indices: [0, 1, 2], material: lamp },
  ],
  sun: { direction: [-1, 1, 0], diameterDegrees: 10, irradiance: 1 },
};

test.each([
  ['flat lamps and sun', { scene: clutter(), from: [-1, 1] }],
  ['inside a flat lamp', { scene: clutter(), from: [0, 2.4] }],
  ['the flat sun', { scene: flat.scenes.beamRoom(), from: [0, 0] }],
  ['the flat plates', { scene: flat.scenes.plates(), from: [1, 0] }],
  ['a quad', { scene: scenes.lampInFog(), from: [0.3, 0.2, 0.1] }],
  ['lamps and sun', { scene: mixed, from: [0, 0, 0.5] }],
  ['lamps by area', { scene: mixed, from: [0, 0, 0.5], lampSampling: 'area' }],
  ['lamps by solid angle', { scene: mixed, from: [0, 0, 0.5], lampSampling: 'solidAngle' }],
  ['a small sun beside lamps', { scene: { ...mixed, sun: { ...mixed.sun, diameterDegrees: 0.5 } }, from: [0, 0, 0.5] }],
  ['many lamps', { scene: scenes.manyLamps(), from: [0, 0.5, 0] }],
])('aiming at %s', async (_, options) => {
  const draws = await sample.light({ ...options, count: 30_000 });
  expectPass(draws);
  expect(draws.mass).toBeCloseTo(1, 1);
});

test('a seed repeats its draws, and another does not', async () => {
  const cosines = async (seed) => (await sample.phase({ g: 0.3, count: 100, seed })).cosines;
  expect(await cosines(5)).toEqual(await cosines(5));
  expect(await cosines(5)).not.toEqual(await cosines(6));
});

test.each([
  [() => sample.phase({ g: 1 }), /g: must be below 1/],
  [() => sample.phase({ g: 0, dimensions: 4 }), /dimensions/],
  [() => sample.freeFlight({ meanFreePath: 1, count: 1e9 }), /count: must be at most/],
  [() => sample.bsdf({ material: { type: 'mirror' } }), /single directions/],
  [() => sample.light({ scene: clutter(), from: [0, 0, 0] }), /from: needs 2 numbers/],
  [() => sample.light({ scene: flat.scenes.furnace(), from: [0, 0] }), /no lamp/],
])('bad input is named: %#', async (call, message) => {
  await expect(call()).rejects.toThrow(message);
});
