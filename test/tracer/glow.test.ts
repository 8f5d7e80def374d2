import { estimate, fromLogCode, render, scenes } from 'freeflight';
import { describe, expect, test } from 'vitest';
import { expectAgreement, tiny } from './agree.js';
import { ball, field, fog, glass, glow, glowScenes, matte, stage } from './scenes.js';

const center = [-0.6, 1, 0];
const glowing = field({ type: 'sphere', center, radius: 0.3 }, glow(6));

describe("a glowing field gives the analytic sphere's image", () => {
  const beside = ball([0.5, 0.6, 0], 0.5, glass());
  test.each(['naive', 'path', 'equiangular', 'light', 'bidirectional'])(
    'under %s, in fog and beside glass',
    async (estimator) => {
      const others = estimator === 'light' ? [] : [beside];
      const oracle = await render(stage([ball(center, 0.3, glow(6)), ...others], { medium: fog }), {
        ...tiny,
        spp: 1024,
        seed: 2,
      });
      expectAgreement(
        await render(stage([glowing, ...others], { medium: fog }), { ...tiny, spp: 1024, estimator }),
        oracle,
      );
    },
  );
});

describe.each(Object.keys(glowScenes))('%s agrees with naive', (name) => {
  test.each(['path', 'bidirectional'])('under %s', async (estimator) => {
    const oracle = await render(glowScenes[name], { ...tiny, spp: 1024, seed: 2, estimator: 'naive' });
    const image = await render(glowScenes[name], { ...tiny, spp: 256, estimator });
    expectAgreement(image, oracle, 0.025);
    expect(image.glow.targets.radii.length).toBeGreaterThan(0);
    expect(image.glow.targets.radii.length).toBeLessThanOrEqual(64);
  });
});

describe('discovery', () => {
  const hidden = glowScenes['a glow behind a wall'];
  const oracle = () => render(hidden, { ...tiny, spp: 4096, seed: 1000, estimator: 'naive' });

  test.each([0, 0.5, 0.9])('the mean does not move with a share of %d aimed at the glow', async (glowShare) => {
    expectAgreement(await render(hidden, { ...tiny, spp: 1024, estimator: 'path', glowShare }), await oracle(), 0.02);
  });

  test.each([1, 2])('many renders of %d samples average to the truth', async (spp) => {
    const means = [];
    for (let seed = 0; seed < 800; seed++)
      means.push((await render(hidden, { ...tiny, spp, seed, estimator: 'path' })).region().mean);
    const [ours, truth] = [estimate(means), (await oracle()).region()];
    expect(Math.abs(ours.mean - truth.mean)).toBeLessThan(3.5 * Math.hypot(ours.stderr, truth.stderr));
    expect(ours.stderr / ours.mean).toBeLessThan(0.03);
  });

  test('aiming takes most of the noise away, and a target holds the glow', async () => {
    const [aimed, unaimed] = await Promise.all(
      [1, 0].map((glowShare) => render(hidden, { ...tiny, spp: 256, estimator: 'path', glowShare })),
    );
    expect(aimed.relativeError).toBeLessThan(0.4 * unaimed.relativeError);
    const { centers, radii, chances } = aimed.glow.targets;
    expect(Math.hypot(centers[0], centers[1] - 0.6, centers[2] + 1)).toBeLessThan(0.3);
    expect(radii[0]).toBeLessThan(0.45);
    expect(chances.reduce((a, b) => a + b)).toBeCloseTo(1, 5);
    expect(aimed.showGlow().toSvg()).toContain('Glow was seen in');
    expect(() => unaimed.showGlow()).toThrow(/no glow grid/);
  });

  test('brightnesses from 1e-6 to 1.5e9 keep their order in the grid', async () => {
    const levels = [1e-6, 0.05, 5, 2e4, 2e5, 1.5e9];
    const shapes = levels.map((level, i) =>
      field({ type: 'sphere', center: [i - 2.5, 0, 0], radius: 0.2 }, glow(level)),
    );
    const camera = { position: [0, 0, 8], target: [0, 0, 0], fovDegrees: 40 };
    const { glow: found, nonFinite } = await render({ camera, shapes }, { width: 64, height: 48, spp: 4 });
    const seen = [...found.codes.keys()].filter((cell) => found.codes[cell] > 0).sort((a, b) => (a % 16) - (b % 16));
    const brightnesses = [...new Set(seen.map((cell) => found.codes[cell]))].map(fromLogCode);
    expect(brightnesses.map((value, i) => value / levels[i])).toEqual(levels.map(() => expect.closeTo(1, 4)));
    expect(nonFinite).toBe(0);
  });

  test('a glow that fills the screen overflows nothing', async () => {
    const shapes = [field({ type: 'box', halfSize: [9, 9, 1] }, glow(1.5e9))];
    const image = await render(
      { camera: { position: [0, 0, 3], target: [0, 0, 0], fovDegrees: 40 }, shapes },
      { width: 256, height: 256, spp: 16 },
    );
    expect(image.region().mean / 1.5e9).toBeCloseTo(1, 5);
    expect(fromLogCode(Math.max(...image.glow.codes)) / 1.5e9).toBeCloseTo(1, 4);
  });

  test.each([false, true])('photons and camera paths count a caustic once (sun: %s)', async (sunny) => {
    const sun = sunny ? { direction: [0.5, 1, 0.4], diameterDegrees: 30, irradiance: 1 } : undefined;
    const lens = stage(
      [field({ type: 'sphere', center: [0, 1, 0], radius: 0.25 }, glow(8)), ball([0, 1, 0], 0.45, glass())],
      { sun },
    );
    const oracle = await render(lens, { ...tiny, spp: 2048, seed: 2, estimator: 'naive' });
    expectAgreement(await render(lens, { ...tiny, spp: 512 }), oracle);
    expectAgreement(await render(lens, { ...tiny, spp: 512, estimator: 'photon', photonRadius: 0.1 }), oracle, 0.02);
  });

  test('gives the same bits for the same seed', async () => {
    const [a, b] = await Promise.all([0, 1].map(() => render(scenes.glowingRing(), { ...tiny, spp: 32 })));
    expect(a.mean).toEqual(b.mean);
  });
});

describe('distance fields', () => {
  const camera = { position: [0, 0, 1000], target: [0, 0, 0], fovDegrees: 2 * Math.atan(2 / 1000) * (180 / Math.PI) };
  const sphere = (x, radius = 1) => ({ type: 'sphere', center: [x, 0, 0], radius });
  const lens = (2 * Math.PI) / 3 - Math.sqrt(3) / 2;
  const slab = { type: 'box', halfSize: [1, 1, 1] };

  test.each([
    ['box', { type: 'box', halfSize: [1, 0.5, 0.1] }, 2],
    [
      'torus',
      { type: 'transform', rotateDegrees: [90, 0, 0], of: { type: 'torus', majorRadius: 1, minorRadius: 0.25 } },
      Math.PI,
    ],
    ['capsule', { type: 'capsule', from: [-1, 0, 0], to: [1, 0, 0], radius: 0.5 }, 2 + Math.PI / 4],
    ['cylinder', { type: 'cylinder', radius: 0.5, halfHeight: 1.5 }, 3],
    ['union', { type: 'union', of: [sphere(-0.5), sphere(0.5)] }, 2 * Math.PI - lens],
    ['intersection', { type: 'intersection', of: [sphere(-0.5), sphere(0.5)] }, lens],
    ['subtraction', { type: 'subtraction', of: [slab, { type: 'box', halfSize: [0.5, 0.5, 2] }] }, 3],
    ['smoothUnion', { type: 'smoothUnion', blend: 1, of: [sphere(0), sphere(0)] }, Math.PI * 1.25 ** 2],
    [
      'transform',
      { type: 'transform', scale: 0.5, translate: [0.5, 0, 0], rotateDegrees: [0, 45, 0], of: slab },
      Math.SQRT2,
    ],
    ['twist', { type: 'twist', rateDegrees: 90, of: slab }, 16 / Math.PI],
    [
      'wgsl',
      {
        type: 'wgsl',
        code: '(abs(p.x - 0.5) + abs(p.y) - 1) * 0.7',
        bounds: { min: [-2, -2, -0.1], max: [2, 2, 0.1] },
      },
      2,
    ],
  ])('%s has the right silhouette', async (_, sdf, area) => {
    const image = await render(
      { camera, shapes: [field(sdf, glow(1))] },
      { width: 32, height: 32, spp: 64, estimator: 'naive' },
    );
    // The camera is far, but not infinitely: nearer parts look up to 0.2% larger.
    expect(Math.abs(16 * image.region().mean - area)).toBeLessThan(4 * 16 * image.region().stderr + 0.003 * area);
  });

  test("a mistake in the user's function is reported against their text, and the text cannot leave its function", async () => {
    const own = (code) =>
      render(stage([field({ type: 'wgsl', code, bounds: { min: [0, 0, 0], max: [1, 1, 1] } }, matte(1))]), tiny);
    await expect(own('let r = 1.0;\nreturn lenght(p) - r;')).rejects.toThrow(
      /shapes\[2\]\.sdf\.code, line 2: .*lenght/,
    );
    await expect(own('return 1.0; } fn other() -> f32 { return 2.0;')).rejects.toThrow(/braces/);
    await expect(own('world.pixelSize')).rejects.toThrow(/line 1: .*world/);
  });
});
