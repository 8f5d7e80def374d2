import { render, scenes, tracePaths } from 'freeflight';
import { describe, expect, test } from 'vitest';
import { expectAgreement, tiny } from './agree.js';
import { reference } from './scenes.js';

const lamp = reference('lampInFog');
const sum = (values) => values.reduce((a, b) => a + b, 0);
const luminance = (rgb, pixel) => 0.2126 * rgb[3 * pixel] + 0.7152 * rgb[3 * pixel + 1] + 0.0722 * rgb[3 * pixel + 2];

function expectSum(parts, whole) {
  const worst = Math.max(
    ...whole.mean.map((value, i) => Math.abs(sum(parts.map(({ mean }) => mean[i])) - value) / (value + 1e-3)),
  );
  expect(worst).toBeLessThan(1e-4);
}

describe('layers', () => {
  test.each([
    ['path', ['hit', 'connect']],
    ['equiangular', ['hit', 'connect', 'equiangular']],
    ['bidirectional', ['hit', 'connect', 'cache', 'light']],
  ])("%s's weighted techniques sum to the whole", async (estimator, names) => {
    const image = await render(lamp, { ...tiny, spp: 64, estimator, layers: 'techniques' });
    expect(Object.keys(image.techniques)).toEqual(names);
    expectSum(
      names.map((name) => image.techniques[name].weighted),
      image,
    );
    for (const { weighted, meanWeight, variance } of Object.values(image.techniques)) {
      expect(sum(weighted.mean)).toBeGreaterThan(0);
      expect(meanWeight.some((weight) => weight < 0 || weight > 1 + 1e-4)).toBe(false);
      expect(variance[300]).toBeCloseTo(64 * weighted.stderr[300] ** 2, 6);
    }
    expect(image.showTechniques().figure().categories.names).toEqual(names);
  });

  test("a technique's unweighted image is what it gives alone, which is labelled partial", async () => {
    const both = await render(lamp, { ...tiny, spp: 64, estimator: 'path', layers: 'techniques' });
    const alone = await render(lamp, { ...tiny, spp: 64, estimator: 'path', technique: 'hit' });
    expectSum([both.techniques.hit.unweighted], alone);
    expect([both.bias, alone.bias]).toEqual(['unbiased', 'partial']);
  });

  test('path lengths sum to the whole, and the first ones to a bounce limit', async () => {
    const image = await render(lamp, { ...tiny, spp: 256, layers: 'lengths' });
    const lengths = Object.values(image.layers);
    expect(Object.keys(image.layers).filter((_, i) => i < 3 || i === 12)).toEqual([
      '0 bounces',
      '1 bounce',
      '2 bounces',
      '12+ bounces',
    ]);
    expectSum(lengths, image);
    const limited = await render(lamp, { ...tiny, spp: 256, seed: 2, maxBounces: 2 });
    const short = sum(lengths.slice(0, 3).map(({ mean }) => sum(mean)));
    expect(Math.abs(short / sum(limited.mean) - 1)).toBeLessThan((6 * limited.region().stderr) / limited.region().mean);
  });
});

describe("a user's heuristic", () => {
  const own = (wgsl) => render(scenes.plates(), { ...tiny, spp: 64, estimator: 'path', heuristic: { wgsl } });

  test('gives the built-in one when it says the same', async () => {
    const image = await own('own / (own + other) // balance');
    expectSum([image], await render(scenes.plates(), { ...tiny, spp: 64, estimator: 'path', heuristic: 'balance' }));
    expect(image.bias).toBe('unbiased');
  });

  test('is reported if its weights do not sum to one', async () => {
    const image = await own('0.4');
    expect(image.bias).toBe('partial');
    expect(image.warnings.join()).toMatch(/do not sum to 1 .*0\.8000|0\.4000/);
  });

  test('has its mistakes shown in its own text', async () => {
    await expect(own('own / (own + othr)')).rejects.toThrow(/options\.heuristic\.wgsl, line 1: .*othr[^]*\n {15}\^/);
  });
});

test('on the plates MIS agrees with each technique alone, and is less noisy than both', async () => {
  const plates = { ...scenes.plates(), camera: { position: [0, 2, 15], target: [0, -3, 2], fovDegrees: 10 } };
  const [mis, hit, connect] = await Promise.all(
    [undefined, 'hit', 'connect'].map((technique, seed) =>
      render(plates, { ...tiny, width: 48, spp: 1024, estimator: 'path', maxBounces: 1, technique, seed }),
    ),
  );
  expectAgreement(hit, mis, 0.03);
  expectAgreement(connect, mis, 0.03);
  expect(mis.relativeError).toBeLessThan(Math.min(hit.relativeError, connect.relativeError));
});

describe('tracePaths', () => {
  test.each(['path', 'bidirectional'])("returns %s's own paths, which sum to the pixel", async (estimator) => {
    const options = { ...tiny, spp: 48, estimator, seed: 3 };
    const image = await render(lamp, options);
    const traced = await tracePaths(lamp, { ...options, x: 9, y: 11, count: 256 });
    expect(sum(traced.paths.map((path) => path.luminance)) / 48 / luminance(image.mean, 11 * 24 + 9)).toBeCloseTo(1, 3);
    expect(traced.paths.filter(({ from }) => from === 'camera')).toHaveLength(48);
    expect(traced.paths.some(({ from }) => from === 'light')).toBe(estimator === 'bidirectional');
    expect(traced.toSvg()).toContain('From above');
  });

  test('gives vertices, flight distances, densities and weights that fit each other', async () => {
    const { paths } = await tracePaths(lamp, { ...tiny, estimator: 'path', x: 12, y: 14, count: 32 });
    let checked = 0;
    for (const { kinds, vertices, distances, densities, weights } of paths) {
      expect([...vertices.subarray(0, 3)]).toEqual(lamp.camera.position.map((value) => expect.closeTo(value, 4)));
      const leg = (i) => [0, 1, 2].map((axis) => vertices[3 * i + axis] - vertices[3 * i - 3 + axis]);
      for (let i = 1; i < kinds.length && kinds[i] !== 'escape'; i++) {
        expect(distances[i]).toBeCloseTo(Math.hypot(...leg(i)), 3);
        expect(weights.connect[i] > 1).toBe(false);
        if (kinds[i - 1] !== 'particle') continue;
        const cosine = sum(leg(i).map((value, axis) => value * leg(i - 1)[axis])) / (distances[i] * distances[i - 1]);
        expect(densities[i]).toBeCloseTo((1 - 0.45 ** 2) / (4 * Math.PI * (1 + 0.45 ** 2 - 0.9 * cosine) ** 1.5), 2);
        checked++;
      }
    }
    expect(checked).toBeGreaterThan(5);
  });

  test('finds the path behind a firefly, in a refined image of many samples too', async () => {
    const image = await (await render(lamp, { ...tiny, spp: 16, estimator: 'naive' })).refine(2000);
    const row = Array.from({ length: 24 }, (_, x) => luminance(image.mean, 12 * 24 + x));
    const x = row.indexOf(Math.max(...row));
    const { paths } = await image.figure().onPick(x, 12);
    const all = await image.paths({ x, y: 12, count: 64 });
    expect(paths[0].luminance).toBe(all.paths[0].luminance);
    expect(sum(all.paths.map((path) => path.luminance)) / 2016 / luminance(image.mean, 12 * 24 + x)).toBeCloseTo(1, 3);
    await expect(image.paths({ x: 24, y: 0 })).rejects.toThrow(/options\.x: must be at most 23/);
  });
});
