import { convergence, litPixels, render, scenes, varianceRatio } from 'freeflight';
import { expect, test } from 'vitest';
import { tiny } from './agree.js';
import { reference } from './scenes.js';

const lamp = reference('lampInFog');

test('the lamp in fog has about 6,907 lit pixels, over which connections cut the RMSE more than four times', async () => {
  const result = await varianceRatio(scenes.lampInFog(), {
    jitter: false,
    maxBounces: 6,
    mask: 'lit',
    seeds: 4,
    reference: 256,
  });
  expect(Math.abs(litPixels(result.reference).reduce((a, b) => a + b, 0) - 6907)).toBeLessThanOrEqual(2);
  expect(result.rmseRatio.mean).toBeGreaterThan(4);
  expect(result.varianceRatio.mean).toBeCloseTo(result.rmseRatio.mean ** 2);
  expect(result.rmseRatio.low).toBeLessThan(result.rmseRatio.mean);
});

test("with the box filter and the lamp's pixels left out, auto cuts it at least thirty times", async () => {
  const result = await varianceRatio(scenes.lampInFog(), { estimators: ['naive', 'auto'], seeds: 2, reference: 256 });
  expect(result.rmseRatio.mean).toBeGreaterThan(30);
});

test("the reference's noise is taken off: against one as noisy as the renders, the error is still the true one", async () => {
  const settings = { ...tiny, sampler: 'independent', mask: 'all' };
  const noisy = await render(lamp, { ...tiny, spp: 64, sampler: 'independent' });
  const twins = { one: { estimator: 'auto' }, other: { estimator: 'bidirectional' } };
  const { rivals, rmseRatio } = await varianceRatio(lamp, {
    ...settings,
    estimators: twins,
    spp: 64,
    seeds: 24,
    reference: noisy,
  });
  const expected = noisy.stderr.reduce((sum, error) => sum + error ** 2, 0) / noisy.stderr.length;
  expect(Math.abs(rivals.one.mse.mean - expected)).toBeLessThan(3 * rivals.one.mse.stderr);
  expect(3 * rivals.one.mse.stderr).toBeLessThan(expected);
  expect(rmseRatio.low).toBeLessThan(1);
  expect(rmseRatio.high).toBeGreaterThan(1);
});

test('convergence finds the slope of plain Monte Carlo, and plots it on log axes', async () => {
  const result = await convergence(lamp, {
    ...tiny,
    estimators: ['auto'],
    sampler: 'independent',
    spp: [64, 4, 16],
    seeds: 8,
  });
  const { slope, spp } = result.curves.auto;
  expect([...spp]).toEqual([4, 16, 64]);
  expect(Math.abs(slope.mean + 0.5)).toBeLessThan(3.5 * slope.stderr);
  expect(slope.stderr).toBeLessThan(0.05);
  expect(result.figure().children.map(({ x, y }) => x.log && y.log)).toEqual([true, true]);
  expect(result.table().column('spp')).toEqual([4, 16, 64]);
});

test('a wrong rival is refused before the reference is rendered', async () => {
  const slow = { reference: 2 ** 30 };
  await expect(varianceRatio(scenes.cornellBox(), { ...slow, estimators: ['path', 'light'] })).rejects.toThrow(/glass/);
  await expect(varianceRatio(lamp, { ...slow, estimators: ['path'] })).rejects.toThrow(/at least two/);
  await expect(convergence(lamp, { ...slow, mask: [1, 0] })).rejects.toThrow(/needs 6912 values/);
});
