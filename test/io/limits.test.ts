import { InputError, limits, render, scenes } from 'freeflight';
import { expect, test } from 'vitest';

const camera = { position: [0, 0, 5], target: [0, 0, 0], fovDegrees: 40 };
const matte = { type: 'lambert', albedo: 0.5 };
const lamp = { ...matte, emission: 1 };
const ball = { type: 'sphere', center: [0, 0, 0], radius: 1, material: matte };
const fog = { sigmaT: 1, albedo: 0.5, bounds: { min: [-1, -1, -1], max: [1, 1, 1] } };
const scene = (change) => ({ camera, shapes: [], sky: 1, ...change });
const only = (shape) => ({ shapes: [shape] });
const nested = (depth) => (depth > 1 ? { type: 'transform', of: nested(depth - 1) } : { type: 'sphere', radius: 1 });
const field = (sdf) => only({ type: 'sdf', sdf, material: matte });
const mesh = (positions, indices, material = matte) => only({ type: 'mesh', positions, indices, material });
const small = { width: 8, height: 8, spp: 16 };

test.each([
  ['a NaN centre', only({ ...ball, center: [0, NaN, 0] }), 'shapes[0].center[1]'],
  ['a NaN vertex', mesh(Float32Array.of(0, 0, 0, 1, 0, 0, 0, NaN, 0), [0, 1, 2]), 'positions[7]'],
  ['an infinite sky', { sky: Infinity }, 'sky'],
  ['a negative density', { medium: { ...fog, sigmaT: -1 } }, 'medium.sigmaT'],
  [
    'an albedo above 1',
    only({ ...ball, material: { ...matte, albedo: [1, 1.01, 1] } }),
    'albedo[1]: must be at most 1',
  ],
  ["a medium's albedo above 1", { medium: { ...fog, albedo: 2 } }, 'medium.albedo'],
  ['g = 1', { medium: { ...fog, g: 1 } }, 'medium.g'],
  ['g = −1', { medium: { ...fog, g: -1 } }, 'medium.g'],
  ['a lamp with no area', mesh([0, 0, 0, 1, 0, 0, 2, 0, 0], [0, 1, 2], lamp), 'zero area'],
  ['a lamp with no radius', only({ ...ball, radius: 0, material: lamp }), 'radius'],
  ['a camera that looks up', { camera: { ...camera, position: [0, -5, 0] } }, 'along its up vector'],
  ['a field nested too deep', field(nested(limits.sdfDepth + 1)), `limit of ${limits.sdfDepth}`],
  [
    'a field of too many nodes',
    field({ type: 'union', of: Array(limits.sdfNodes).fill(nested(1)) }),
    `limit of ${limits.sdfNodes}`,
  ],
  ['too many triangles', mesh([0, 0, 0], new Uint16Array(3 * limits.triangles + 3)), `limit of ${limits.triangles}`],
])('%s is refused by name', async (_, change, message) => {
  const error = await render(scene(change), small).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test('an image past either limit is refused by name', async () => {
  await expect(render(scene(), { width: limits.imageSide + 1, height: 1 })).rejects.toThrow(String(limits.imageSide));
  await expect(render(scene(), { width: 9000, height: 9000 })).rejects.toThrow(String(limits.imagePixels));
});

test('an empty scene shows its sky, or says why it is black', async () => {
  expect(new Set((await render(scene({ sky: 2 }), small)).mean)).toEqual(new Set([2]));
  expect((await render({ camera, shapes: [] }, small)).warnings).toEqual([expect.stringContaining('no light')]);
});

test('a scene whose light cannot reach the camera says that it is black', async () => {
  const image = await render(scene(only({ ...ball, radius: 10 })), small);
  expect(image.warnings).toEqual([expect.stringContaining('black')]);
});

test('a field at the limit of nesting renders', async () => {
  const image = await render(scene(field(nested(limits.sdfDepth))), { ...small, estimator: 'naive' });
  const { mean, stderr } = image.region({ x: 3, y: 3, width: 2, height: 2 });
  expect(Math.abs(mean - 0.5)).toBeLessThan(4 * stderr + 1e-6);
});

test('an 8K image renders to its last pixel', async () => {
  const [width, height] = [7680, 4320];
  // A lamp fills exactly the lower half of the view.
  const corners = [
    [-9, -9, 0],
    [9, -9, 0],
    [9, 0, 0],
    [-9, 0, 0],
  ];
  const half = scene(only({ type: 'quad', corners, material: { ...lamp, emission: 3 } }));
  const { mean } = await render(half, { width, height, spp: 1, maxBounces: 0, jitter: false });
  let wrong = 0;
  for (let i = 0; i < mean.length; i++) wrong += Number(Math.abs(mean[i] - (2 * i < mean.length ? 1 : 3)) > 1e-5);
  expect([mean.length, wrong]).toEqual([3 * width * height, 0]);
});

test('five million triangles give the image that twenty thousand do', async () => {
  const options = { width: 24, height: 18, spp: 64, estimator: 'path', maxBounces: 2 };
  const knot = { x: 6, y: 8, width: 6, height: 6 };
  const [coarse, fine] = [
    (await render(scenes.meshInFog({ triangles: 20_000 }), options)).region(knot),
    (await render(scenes.meshInFog({ triangles: 5_000_000 }), { ...options, seed: 2 })).region(knot),
  ];
  expect(Math.abs(coarse.mean - fine.mean)).toBeLessThan(4 * Math.hypot(coarse.stderr, fine.stderr));
});
