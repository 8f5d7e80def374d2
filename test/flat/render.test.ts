import { flat, InputError } from 'freeflight';
import { beforeAll, describe, expect, test } from 'vitest';
import { circleDistance, clutter, expectAgreement, glow, lambert } from './support.js';

describe('multiple importance sampling', () => {
  let bounced;
  beforeAll(async () => {
    bounced = (await flat.render(clutter(), { technique: 'hit', spp: 20_000, seed: 9 })).region();
  });

  test.each([
    { technique: 'connect' },
    { technique: { surfaces: 'hit', dust: 'connect' } },
    { heuristic: 'balance' },
    { heuristic: 'maximum' },
    { heuristic: 'uniform' },
    { heuristic: { type: 'cutoff', threshold: 0.5 } },
    { heuristic: { type: 'power', exponent: 400 } },
    { model: 'one' },
    { model: 'one', shares: { hit: 1, connect: 4 } },
    { shares: { hit: 2, connect: 5 } },
    { shares: { hit: 4, connect: 1 } },
    { heuristic: (own, other, { technique }) => (technique === 'hit' ? 0.3 : 0.7) },
  ])('%o agrees with bounces alone', async (options) => {
    const image = await flat.render(clutter(), { spp: 4000, ...options });
    expectAgreement(image.region(), bounced, 0.01);
    expect(image.bias).toBe('unbiased');
  });

  test('weights that do not sum to one are reported, and do bias the picture', async () => {
    const image = await flat.render(clutter(), { spp: 4000, heuristic: () => 0.6 });
    expect(image.weightSum.max).toBeCloseTo(1.2);
    expect(image.bias).toBe('partial');
    expect(image.warnings.join()).toMatch(/do not sum to one/);
    expect(() => expectAgreement(image.region(), bounced)).toThrow(/against/);
  });

  test("a mistake in the user's heuristic quotes their text", async () => {
    const render = (heuristic) => flat.render(clutter(), { heuristic });
    await expect(render((own) => own.length)).rejects.toThrow(/options.heuristic.*returned undefined[^]*own\.length/);
    await expect(render((own) => own.a.b)).rejects.toThrow(/threw TypeError[^]*own\.a\.b/);
  });

  test.each(['techniques', 'lengths'])('the weighted layers of %s sum to the whole', async (layers) => {
    const image = await flat.render(clutter(), { spp: 200, layers });
    const parts = Object.entries(image.layers).filter(([name]) => !name.endsWith('unweighted'));
    image.mean.forEach((mean, i) =>
      expect(parts.reduce((sum, [, part]) => sum + part.mean[i], 0)).toBeCloseTo(mean, 12),
    );
  });

  test('the lengths up to a limit are the picture with that limit', async () => {
    const { layers } = await flat.render(clutter(), { spp: 4000, layers: 'lengths' });
    const parts = ['length 0', 'length 1'].map((name) => layers[name].region());
    const sum = { mean: parts[0].mean + parts[1].mean, stderr: parts[0].stderr + parts[1].stderr };
    for (const technique of ['hit', 'connect']) {
      expectAgreement((await flat.render(clutter(), { spp: 4000, maxBounces: 1, technique, seed: 2 })).region(), sum);
    }
  });
});

describe('jobs', () => {
  test('the result does not depend on the number of workers', async () => {
    const images = [];
    for (const workers of [1, 2, 5]) images.push(await flat.render(clutter(), { spp: 10_000, workers }));
    for (const image of images.slice(1)) expect([image.mean, image.stderr]).toEqual([images[0].mean, images[0].stderr]);
  });

  test('refining adds fresh samples, and leaves the first result alone', async () => {
    const first = await flat.render(clutter(), { spp: 30 });
    const [refined, whole] = [await first.refine({ spp: 70 }), await flat.render(clutter(), { spp: 100 })];
    expect([first.spp, refined.spp, (await first.refine({ spp: 1 })).spp]).toEqual([30, 100, 31]);
    whole.mean.forEach((mean, i) => expect(refined.mean[i]).toBeCloseTo(mean, 12));
  });

  test.each([
    ['on the pool', clutter()],
    [
      'with a closure',
      { ...clutter(), shapes: [{ type: 'sdf', distance: circleDistance(0, 0, 1), material: lambert(0.5) }] },
    ],
  ])('a job %s reports progress and keeps its samples when stopped', async (_, scene) => {
    const stop = new AbortController();
    const fractions = [];
    const onProgress = ({ fraction }) => fractions.push(fraction) === 4 && stop.abort();
    const image = await flat.render(scene, { spp: 1e10, signal: stop.signal, onProgress });
    expect(image.cancelled).toBe(true);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(image.spp).toBe(Math.round(fractions.at(-1) * 1e10));
    expect(image.region().mean).toBeGreaterThan(0);
  });

  test('one sample has no error bar', async () => {
    expect((await flat.render(clutter(), { spp: 1 })).stderr.every(Number.isNaN)).toBe(true);
  });

  test('a closed white room ends, and a lit one is reported as diverging', async () => {
    const room = (emission) => ({
      camera: { position: [0, 0], headingDegrees: 0, fovDegrees: 60 },
      shapes: [{ type: 'disc', center: [0, 0], radius: 1, material: { ...lambert(1), emission } }],
    });
    const dark = await flat.render(room(0), { spp: 8 });
    expect([dark.region().mean, dark.warnings]).toEqual([0, []]);
    expect((await flat.render(room(1), { spp: 8 })).warnings.join()).toMatch(/diverging/);
  });

  test('a polygon of many edges lights a floor as the disc that it follows does', async () => {
    const points = Array.from({ length: 500 }, (_, i) => [Math.cos(i / 79.578), 2 + Math.sin(i / 79.578)]);
    const [polygon, disc] = [
      { type: 'polygon', points },
      { type: 'disc', center: [0, 2], radius: 1 },
    ].map((lamp) =>
      flat.render(
        { ...clutter(), shapes: [clutter().shapes[0], { ...lamp, material: { ...glow(1), oneSided: true } }] },
        { spp: 2000 },
      ),
    );
    expectAgreement((await polygon).region(), (await disc).region());
  });
});

describe('recorded paths', () => {
  test('legs join up, and what they and the shadow rays found is the radiance', async () => {
    const { paths } = await flat.paths(clutter(), { count: 200 });
    for (const { legs, shadowRays, radiance } of paths) {
      legs
        .slice(1)
        .forEach(({ from }, i) => from.forEach((value, axis) => expect(value).toBeCloseTo(legs[i].to[axis])));
      expect([...legs, ...shadowRays].reduce((sum, { light }) => sum + light, 0)).toBeCloseTo(radiance, 10);
    }
    expect(new Set(paths.flatMap(({ legs }) => legs.map(({ end }) => end))).size).toBe(3);
  });

  test("the march's last circle is the first to pass the particle", async () => {
    const { paths } = await flat.paths(flat.scenes.beamRoom(), { count: 30, march: true });
    const legs = paths.flatMap((path) => path.legs).filter(({ end, march }) => end === 'particle' && march.length > 0);
    expect(legs.length).toBeGreaterThan(10);
    for (const { to, march } of legs) {
      expect(march.findIndex(({ x, y, radius }) => Math.hypot(to[0] - x, to[1] - y) <= radius)).toBe(march.length - 1);
    }
  });

  test('dragging a shape traces the moved scene', async () => {
    const image = await flat.render(flat.scenes.furnace({ discAlbedo: 0 }), { spp: 16 });
    const moved = await image.figure().children[0].onDrag('0', 0, 50);
    expect([moved.scene.shapes[0].center, moved.spp]).toEqual([[0, 50], 16]);
    expect(moved.region().mean).toBeGreaterThan(image.region().mean + 0.3);
  });
});

describe('the light field', () => {
  test('photons from the lights agree with paths from an eye that looks all round', async () => {
    const [x, y] = [0.2, 0.4];
    const bounds = { min: [x - 0.1, y - 0.1], max: [x + 0.1, y + 0.1] };
    const field = await flat.lightField(clutter(), { bounds, width: 2, photons: 600_000 });
    let [mean, variance] = [0, 0];
    for (let i = 0; i < 120; i++) {
      const position = [x + 0.2 * (((i * 0.618) % 1) - 0.5), y + 0.2 * (((i * 0.414) % 1) - 0.5)];
      const camera = { position, headingDegrees: 3 * i, fovDegrees: 3 };
      const seen = (await flat.render({ ...clutter(), camera }, { pixels: 1, spp: 2000, seed: i })).region();
      mean += seen.mean / 120;
      variance += (seen.stderr / 120) ** 2;
    }
    expectAgreement(field.region(), { mean, stderr: Math.sqrt(variance) });
  });

  test('a lens gathers the sun into a caustic, with its shadow on both sides', async () => {
    const field = await flat.lightField(flat.scenes.lens(), { photons: 50_000, width: 100 });
    const near = (x, y) => field.region({ min: [x - 0.07, y - 0.07], max: [x + 0.07, y + 0.07] }).mean;
    expect(near(0.25, 0.88)).toBeGreaterThan(2.5 * near(-2, 1));
    expect(near(0.9, 0.75)).toBeLessThan(0.6 * near(-2, 1));
    expect(field.toSvg()).toContain('<image');
  });
});

test.each([
  [{ shapes: [{ type: 'circle' }] }, {}, /shapes\[0\].type.*disc/],
  [{ shapes: [{ type: 'disc', center: [0, 0, 0], radius: 1, material: lambert(1) }] }, {}, /center.*\[x, y\]/],
  [{ shapes: [{ type: 'disc', center: [0, 0], radius: 1 }] }, {}, /material: missing/],
  [{ shapes: [{ type: 'disc', center: [0, 0], radius: 1, material: 'toString' }] }, {}, /not in scene.materials/],
  [{ shapes: [{ type: 'segment', from: [0, 0], to: [1, 0], material: { type: 'glass', ior: 2 } }] }, {}, /inside/],
  [{ shapes: [{ type: 'sdf', distance: () => 1, material: lambert(1) }] }, {}, /no outline/],
  [{ shapes: [{ type: 'sdf', distance: (p) => p[0], material: lambert(1) }] }, {}, /returned undefined[^]*p\[0\]/],
  [{ medium: { sigmaT: 1, albedo: 1 } }, {}, /puts out the sky/],
  [{ medium: { albedo: 1 } }, {}, /sigmaT or meanFreePath/],
  [{ camera: { position: [0, 0], fovDegrees: 40 } }, {}, /target/],
  [{}, { samples: 4 }, /unknown key "samples"/],
  [{}, { spp: 0 }, /spp: must be at least 1/],
  [{}, { heuristic: 'balanced' }, /Did you mean "balance"/],
])('bad input is named: %#', async (change, options, message) => {
  const error = await flat.render({ ...clutter(), ...change }, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});
