import { readFileSync, writeFileSync } from 'node:fs';
import { loadImage, loadResult, loadScene, merge, render, RenderedImage, scenes } from 'freeflight';
import { expect, test } from 'vitest';
import { fixture, folder } from './support.js';

const scene = scenes.lampInFog();
const options = { width: 16, height: 12, spp: 32, estimator: 'path', maxBounces: 3 };

async function throughFile(image) {
  const path = folder()('a.FFR');
  await image.save(path);
  return loadResult(path);
}

test('a result loads to the bit, with its layers, meshes and unknown errors', async () => {
  for (const more of [{ layers: 'techniques' }, { replicates: 1 }]) {
    const image = await render(scene, { ...options, ...more });
    const loaded = await throughFile(image);
    expect(loaded).toBeInstanceOf(RenderedImage);
    expect(loaded).toEqual(image);
    expect(loaded.region()).toEqual(image.region());
  }
});

test('a loaded result refines as the original does, on new samples', async () => {
  const image = await render(scene, options);
  const finer = await (await throughFile(image)).refine({ spp: 96 });
  expect(finer.spp).toBe(128);
  expect(new Set(finer.streams).size).toBe(2);
  expect(finer.mean).toEqual((await image.refine({ spp: 96 })).mean);
});

test('saved results of different seeds and machines merge to the weighted mean', async () => {
  const [a, b] = [await render(scene, options), await render(scene, { ...options, spp: 96, seed: 2 })];
  const elsewhere = new RenderedImage({ ...b, adapter: { name: 'another machine', software: false } });
  const merged = merge(await throughFile(a), await throughFile(elsewhere));
  expect(merged.spp).toBe(128);
  expect(merged.adapter.name).toContain('another machine');
  merged.mean.forEach((value, i) => expect(value / (a.mean[i] / 4 + (3 * b.mean[i]) / 4)).toBeCloseTo(1, 5));
});

test('the errors of merged results match their scatter over seeds', async () => {
  const sky = { ...scene, shapes: scene.shapes.filter((shape) => shape.material !== 'lamp'), sky: 1 };
  const part = async (seed, spp) => throughFile(await render(sky, { ...options, seed, spp }));
  const merged = [];
  for (let i = 0; i < 24; i++) merged.push(merge(await part(2 * i, 16), await part(2 * i + 1, 64)));
  const average = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const ratios = [];
  for (let i = 1; i < merged[0].mean.length; i += 3) {
    const means = merged.map((image) => image.mean[i]);
    const scatter = (average(means.map((mean) => (mean - average(means)) ** 2)) * 24) / 23;
    if (scatter > 0) ratios.push(scatter / average(merged.map((image) => image.stderr[i] ** 2)));
  }
  // Each pixel's ratio has a standard deviation of about √(2 / 23).
  expect(ratios.length).toBeGreaterThan(150);
  expect(Math.abs(average(ratios) - 1)).toBeLessThan(4 * Math.sqrt(2 / 23 / ratios.length));
});

test('merging refuses another scene, and samples that a saved result already holds', async () => {
  const image = await render(scene, options);
  const saved = await throughFile(image);
  expect(() => merge(saved, image)).toThrow('the same samples');
  const finer = await throughFile(await image.refine({ spp: 16 }));
  expect(() => merge(finer, saved)).toThrow('the same samples');
  const other = await render({ ...scene, medium: { ...scene.medium, g: 0.1 } }, { ...options, seed: 2 });
  expect(() => merge(saved, other)).toThrow('different scenes');
});

test('a result of format 1 opens whole, refines, and merges with a new render of its scene', async () => {
  const saved = await loadResult(fixture('result-v1.ffr'));
  const scene = await loadScene(fixture('result-v1.json'));
  expect(saved).toMatchObject({ width: 8, height: 6, spp: 64, estimator: 'path', version: '0.1.0', scene });
  expect(saved.adapter.software).toBe(true);
  const { mean, stderr } = await loadImage(fixture('result-v1.npy'));
  expect([saved.mean, saved.stderr]).toEqual([mean, stderr]);
  expect(saved.toSvg()).toContain('64 spp');
  expect((await saved.refine({ spp: 64 })).spp).toBe(128);
  const fresh = await render(
    { ...scene, version: undefined },
    { width: 8, height: 6, spp: 64, estimator: 'path', seed: 2 },
  );
  const [old, now] = [saved.region(), fresh.region()];
  expect(Math.abs(old.mean - now.mean)).toBeLessThan(4 * Math.hypot(old.stderr, now.stderr));
  expect(merge(saved, fresh).spp).toBe(128);
});

test('a result of a later format, or another kind of file, is refused by name', async () => {
  const path = folder({ 'text.ffr': 'some text that is no result' });
  writeFileSync(path('later.ffr'), readFileSync(fixture('result-v1.ffr')).fill(2, 8, 9));
  await expect(loadResult(path('later.ffr'))).rejects.toThrow('format 2');
  await expect(loadResult(path('text.ffr'))).rejects.toThrow('not a saved freeflight result');
  await expect(loadResult(path())).rejects.toThrow('it is a folder');
});
