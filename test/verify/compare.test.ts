import { biasOrNoise, compareImages, merge, render, type RenderOptions, scenes } from 'freeflight';
import { describe, expect, test } from 'vitest';
import { compareWithPbrt } from '../../src/experiments/verify/pbrt.ts';

const scene = scenes.lampInFog({ lambertian: true });
const small = { width: 24, height: 16, spp: 256, estimator: 'path' } as const;
const grey = (mean: number[], stderr?: number[]) => ({ width: mean.length, height: 1, mean, stderr });

describe('compareImages', () => {
  test('gives the figures that can be worked out by hand', () => {
    const result = compareImages(grey([1.5, 2, 3, 0.5]), grey([1, 2, 4, 0]), { tiles: { columns: 2, rows: 1 } });
    expect(result).toMatchObject({ pixels: 4, skipped: 1, paired: false, agree: false });
    expect(result.signed.mean).toBeCloseTo(0, 6);
    expect(result.worstTile.rect).toEqual({ x: 0, y: 0, width: 2, height: 1 });
    expect(result.worstTile.mean).toBeCloseTo(0.5 / 3, 6);
    expect(result.median).toBeCloseTo(0.25, 6);
    expect(result.p95).toBeCloseTo(0.5, 6);
    expect(result.rmse).toBeCloseTo(Math.sqrt(1.5 / 4), 6);
    expect(result.relativeMse).toBeCloseTo((0.25 / 1.01 + 1 / 16.01 + 25) / 4, 5);
    expect(compareImages(grey([1, 9]), grey([1, 2]), { mask: [true, false] })).toMatchObject({ rmse: 0, agree: true });
  });

  test('corrects for the number of tiles', () => {
    const result = compareImages(grey([1.3, 1, 1, 1], [0.1, 0.1, 0.1, 0.1]), grey([1, 1, 1, 1]));
    expect(result.tiles[0]!.z).toBeCloseTo(3, 4);
    expect(result.pValue).toBeCloseTo(5 * 0.0027, 4);
  });

  test('pairs results that share samples, and so sees what independent ones cannot', async () => {
    const brighter = { ...scene, medium: { ...scene.medium!, albedo: [0.921, 0.901, 0.861] } };
    const options = { ...small, maxBounces: 4 };
    const [image, same, other] = await Promise.all([
      render(brighter, options),
      render(scene, options),
      render(scene, { ...options, seed: 2 }),
    ]);
    expect(compareImages(image, same)).toMatchObject({ paired: true, agree: false });
    expect(compareImages(image, other)).toMatchObject({ paired: false, agree: true });
    expect(compareImages(same, same)).toMatchObject({ pValue: 1, rmse: 0 });

    // A refinement differs from its first half by half the difference of the two halves.
    const halves = compareImages(other, same).signed;
    expect(compareImages(merge(same, other), same).signed.stderr / halves.stderr).toBeCloseTo(0.5, 0);
    expect(compareImages(merge(other, same), same).signed.stderr).toBeGreaterThan(halves.stderr / 2);
  });

  test('has z-scores of unit spread, paired or not', async () => {
    for (const offset of [0, 100]) {
      const scores = [];
      for (let seed = 1; seed <= 12; seed++) {
        const options = { ...small, seed, sampler: 'independent' } as const;
        const a = await render(scene, options);
        const b = await render(scene, { ...options, spp: 512, seed: seed + offset });
        scores.push(...compareImages(a, b).tiles.map(({ z }) => z));
      }
      const spread = Math.hypot(...scores) / Math.sqrt(scores.length);
      expect(spread).toBeGreaterThan(0.85);
      expect(spread).toBeLessThan(1.25);
    }
  });

  test('says what is wrong with its input', async () => {
    expect(() => compareImages(grey([1, 2]), grey([1]))).toThrow(/2 × 1 image with a 1 × 1/);
    expect(() => compareImages(grey([1, NaN]), grey([1, 2]))).toThrow(/image: pixel 1 is NaN/);
    expect(() => compareImages(grey([1]), grey([1]), { mask: [0] })).toThrow(/no pixel/);
    const single = await render(scene, { ...small, replicates: 1 });
    expect(String(compareImages(single, await render(scene, { ...small, seed: 2 })))).toMatch(/lack error bars/);
  });
});

test('biasOrNoise tells a missing bounce from noise', async () => {
  const using = (options: RenderOptions) => (budget: RenderOptions) =>
    render(scene, { ...small, ...options, ...budget });
  const noise = await biasOrNoise(using({}), using({}));
  expect(noise).toMatchObject({ verdict: 'noise', predicted: 4 });
  expect((await biasOrNoise(using({ maxBounces: 4 }), using({}))).verdict).toBe('bias');
  const fixed = await biasOrNoise(using({}), await render(scene, { ...small, seed: 9 }));
  expect(fixed.verdict).toBe('noise');
  expect(fixed.predicted).toBeLessThan(4);
  await expect(biasOrNoise(using({}), using({}), { spp: [64, 128] })).rejects.toThrow(/8 times/);
});

test('the pbrt-v3 reference tells the lamp from the same with three bounces', async () => {
  const options = { width: 48, height: 36, spp: 512, estimator: 'path' } as const;
  expect(compareWithPbrt(await render(scene, options), 'lampInFog').pValue).toBeGreaterThan(0.001);
  expect(compareWithPbrt(await render(scene, { ...options, maxBounces: 3 }), 'lampInFog').pValue).toBeLessThan(1e-4);
});
