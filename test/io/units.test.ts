import { render, scenes } from 'freeflight';
import { describe, expect, test } from 'vitest';

const matte = (albedo, emission = 0) => ({ type: 'lambert', albedo, emission });

/** The same scene with its lengths times `size`, moved by `shift` on each axis, and its light times `light`. */
function convert(scene, { size = 1, shift = 0, light = 1 }) {
  const [place, length, bright] = [(x) => x * size + shift, (x) => x * size, (x) => x * light];
  const rules = {
    ...Object.fromEntries(
      ['position', 'target', 'center', 'corners', 'positions', 'min', 'max'].map((key) => [key, place]),
    ),
    ...{ radius: length, halfSize: length, meanFreePath: length, sigmaT: (x) => x / size },
    ...{ emission: bright, sky: bright, irradiance: bright },
  };
  const visit = (value, rule = (x) => x) => {
    if (typeof value === 'number') return rule(value);
    if (typeof value !== 'object') return value;
    if ('length' in value) return Array.from(value, (item) => visit(item, rule));
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, visit(item, rules[key])]));
  };
  return visit(scene);
}

const changes = [{ size: 1e-3 }, { size: 1e3 }, { shift: 400 }, { light: 1e-6 }, { light: 1e9 }];
const outdoors = {
  camera: { position: [0, 2, 6], target: [0, 0.6, 0], fovDegrees: 35 },
  sky: 0.2,
  sun: { direction: [3, 1, 1], diameterDegrees: 1, irradiance: 4 },
  shapes: [
    { type: 'disc', center: [0, 0, 0], normal: [0, 1, 0], radius: 5, material: matte(0.6) },
    { type: 'sdf', sdf: { type: 'box', center: [1, 0.5, 0], halfSize: [0.5, 0.5, 0.5] }, material: matte(0.8) },
    {
      type: 'sphere',
      center: [-1, 0.7, 0],
      radius: 0.7,
      material: { type: 'pbr', color: 0.9, metallic: 1, roughness: 0.4 },
    },
  ],
};

describe.each([
  ['a lamp in fog, with a mesh', scenes.lampInFog(), 'auto'],
  ['a room with glass', scenes.cornellBox(), 'auto'],
  ['a distance field in low sun', outdoors, 'path'],
])('%s', (_, scene, estimator) => {
  const options = { width: 32, height: 24, spp: 128, estimator };
  let base;
  test.each(changes)('gives the same image with %j', async (change) => {
    base ??= await render(scene, options);
    const image = await render(convert(scene, change), { ...options, seed: 2 });
    expect(image).toMatchObject({ nonFinite: 0, warnings: base.warnings });
    const tiles = Array.from({ length: 12 }, (_, i) => ({ x: 8 * (i % 4), y: 8 * (i >> 2), width: 8, height: 8 }));
    for (const rect of [undefined, ...tiles]) {
      const [a, b, light] = [base.region(rect), image.region(rect), change.light ?? 1];
      // Five errors, for 195 comparisons with about 30 degrees of freedom; and float32, where there is no noise.
      const tolerance = 5 * Math.hypot(a.stderr, b.stderr / light) + 1e-6 * a.mean;
      expect(Math.abs(b.mean / light - a.mean), JSON.stringify(rect)).toBeLessThanOrEqual(tolerance);
    }
  });
});

/** A closed box, turned so that no face lies along an axis. */
const turned = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) => {
  const [x, y, z] = [1, 2, 4].map((bit) => (bits & bit ? 1 : -1));
  return [(2 * x - y + 2 * z) / 3, (2 * x + 2 * y - z) / 3, (2 * y + 2 * z - x) / 3];
});
const faces = ['0132', '4675', '0451', '2376', '0264', '1573'];
const box = {
  type: 'mesh',
  positions: turned,
  indices: faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d].map(Number)),
};

describe.each([{}, ...changes.slice(0, 3)])('with %j', (change) => {
  test('no light leaks into a closed box', async () => {
    const camera = { position: [0, 0, 0], target: [1, 1, 1], fovDegrees: 120 };
    const scene = { camera, sky: 1, sun: outdoors.sun, shapes: [{ ...box, material: matte(0.5) }] };
    const image = await render(convert(scene, change), { width: 32, height: 24, spp: 256 });
    expect(Math.max(...image.mean)).toBe(0);
  });

  test.each([box, { type: 'sphere', center: [0, 0, 0], radius: 1 }])('a $type does not shade itself', async (shape) => {
    const camera = { position: [0, 0, 20], target: [0, 0, 0], fovDegrees: 3.9 };
    const scene = { camera, sky: 1, shapes: [{ ...shape, material: matte(0.5) }] };
    // Every ray that leaves a convex body reaches the sky, and this estimator then has no noise.
    const image = await render(convert(scene, change), {
      width: 24,
      height: 24,
      spp: 64,
      estimator: 'naive',
      maxBounces: 1,
    });
    const { mean, stderr } = image.region();
    expect(Math.abs(mean - 0.5)).toBeLessThan(4 * stderr + 1e-6);
  });
});
