import { compareImages, render, scenes } from 'freeflight';
import { describe, expect, test } from 'vitest';
import { expectAgreement, tiny } from './agree.js';
import { ball, glass, glow, lampScenes, level, matte, stage } from './scenes.js';

const path = (scene, options = {}) => render(scene, { ...tiny, spp: 1024, seed: 100, estimator: 'path', ...options });
const foggy = lampScenes['glass and a mirror'];

describe('auto agrees with path', () => {
  test.each(Object.keys(lampScenes))('on %s', async (name) => {
    const image = await render(lampScenes[name], { ...tiny, spp: 512 });
    expect(image.estimator).toBe('bidirectional');
    expectAgreement(image, await path(lampScenes[name]));
  });

  test.each([
    { jitter: false },
    { maxBounces: 0 },
    { maxBounces: 1 },
    { maxBounces: 3 },
    { maxDiffuseBounces: 1 },
    { singleScattering: true },
  ])('with %j', async (options) => {
    const scene = { ...foggy, shapes: [...foggy.shapes, ball([-0.2, 1.5, 1], 0.2, glow(3))] };
    expectAgreement(await render(scene, { ...tiny, spp: 512, ...options }), await path(scene, options));
  });

  test('with the camera inside glass', async () => {
    const scene = {
      ...foggy,
      shapes: [...foggy.shapes, ball([0, 1.6, 5], 0.5, glass(1.3, { sigmaT: 1, albedo: 0.5 }))],
    };
    const image = await render(scene, { ...tiny, spp: 512 });
    expectAgreement(image, await path(scene));
    expect(image.region().mean).toBeLessThan(1.5 * (await path(foggy)).region().mean);
  });

  test('and with naive, under the sky alone', async () => {
    const scene = { ...foggy, shapes: foggy.shapes.filter(({ material }) => !material.emission), sky: 1 };
    const image = await render(scene, { ...tiny, spp: 256 });
    expect(image.estimator).toBe('naive');
    expectAgreement(image, await path(scene));
  });
});

describe('light tracing', () => {
  const coarse = lampScenes['a coarse smooth-shaded mesh'];
  const close = {
    ...coarse,
    medium: undefined,
    camera: { position: [0, 2, 2.5], target: [0, 0.9, 0], fovDegrees: 25 },
  };

  test('agrees with path on shading normals, and would not without the adjoint correction', async () => {
    const oracle = await path(close);
    const options = { ...tiny, spp: 4096, estimator: 'light' };
    expectAgreement(await render(close, options), oracle);
    const shaderEdits = [{ find: 'lobe.value * adjointFactor(vertex, normal, direction)', replace: 'lobe.value' }];
    expect(compareImages(await render(close, { ...options, shaderEdits }), oracle).agree).toBe(false);
  });

  test('carries the sun and the sky', async () => {
    const scene = stage([ball([0, 0.7, 0], 0.6, matte(0.8))], { sky: 0.3, sun: lampScenes['the sun and the sky'].sun });
    expectAgreement(await render(scene, { ...tiny, spp: 2048, estimator: 'light' }), await path(scene));
  });

  test('refuses what it cannot reach, and names the cause', async () => {
    await expect(render(scenes.cornellBox(), { estimator: 'light' })).rejects.toThrow(/through glass.*shapes\[7\]/);
    await expect(render(scenes.lampInFog(), { estimator: 'light', jitter: false })).rejects.toThrow(/pixel centres/);
  });
});

test.each(['area', 'solidAngle'])('sampling lamps by %s agrees with naive', async (lampSampling) => {
  const scene = lampScenes['lamps of every kind'];
  expectAgreement(await path(scene, { lampSampling }), await path(scene, { estimator: 'naive', spp: 4096, seed: 2 }));
});

test('sampling by solid angle is less noisy beside a large lamp', async () => {
  const scene = stage([level([0, 0.3, 0], 1.5, glow(1, { oneSided: false }))]);
  const [area, solid] = await Promise.all(
    ['area', 'solidAngle'].map((lampSampling) => path(scene, { lampSampling, technique: 'connect', spp: 64 })),
  );
  expect(solid.relativeError).toBeLessThan(0.8 * area.relativeError);
});

test('the draft and the limit on diffuse bounces each leave light out', async () => {
  const [whole, draft, once] = await Promise.all(
    [{}, { singleScattering: true }, { maxDiffuseBounces: 1 }].map((options) => path(foggy, options)),
  );
  expect(draft.region().mean).toBeLessThan(0.9 * whole.region().mean);
  expect(once.region().mean).toBeLessThan(draft.region().mean);
});

describe('the photon map', () => {
  test.each(['glass and a mirror', 'milky glass round a bubble'])(
    'says that it is biased, and comes near path on %s',
    async (name) => {
      const image = await render(lampScenes[name], {
        ...tiny,
        spp: 1024,
        estimator: 'photon',
        layers: 'techniques',
        photonRadius: 0.08,
      });
      expect(image.bias).toBe('consistent');
      expectAgreement(image, await path(lampScenes[name]), 0.03);
      const sum = ({ mean }) => mean.reduce((a, b) => a + b);
      expect(sum(image.layers.photons)).toBeGreaterThan(0.02 * sum(image));
    },
  );
});
