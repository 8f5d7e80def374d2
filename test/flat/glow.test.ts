import fc from 'fast-check';
import { codesPerStop, estimate, flat, fromLogCode, linearCode, logCode, plotBrightnessCodes } from 'freeflight';
import { beforeAll, describe, expect, test } from 'vitest';
import { expectAgreement, glow, lambert } from './support.js';

const room = flat.scenes.glowRoom();

describe('finding the glow', () => {
  let bounced;
  beforeAll(async () => {
    bounced = (await flat.render(room, { technique: 'hit', spp: 20_000, seed: 999_999 })).region({ x: 26 });
  });

  test('the grid starts empty of targets, and finds both glows', async () => {
    const first = await flat.findGlow(room, { spp: 1 });
    expect(first.grid.layout).toEqual({ min: [expect.closeTo(-0.7), -0.6], side: expect.closeTo(8.2), cells: 16 });
    expect([first.targets.length, first.grid.found().length > 0]).toEqual([0, true]);
    const later = await first.step(63);
    expect(later.mean).toEqual((await flat.findGlow(room, { spp: 64 })).mean);
    expect([first.spp, first.history.length, later.history.length]).toEqual([1, 1, 64]);
    expect(new Set(later.targets.map(({ x }) => (x < 5 ? 'ball' : 'bar'))).size).toBe(2);
    expect(later.targets.reduce((sum, { chance }) => sum + chance, 0)).toBeCloseTo(1);
    expect(fromLogCode(later.grid.codes[later.targets[0].cell])).toBeCloseTo(2, 4);
  });

  test.each([1, 3])('the mean of many renders of %i samples is unbiased', async (spp) => {
    const means = [];
    for (let seed = 0; seed < 600; seed++) {
      means.push((await flat.findGlow(room, { spp, seed, relistEvery: 1 })).region({ x: 26 }).mean);
    }
    expectAgreement(estimate(means), bounced);
  });

  test.each([{}, { model: 'one', shares: { hit: 1, connect: 9 } }, { technique: 'connect' }, { grid: { cells: 200 } }])(
    'the mean does not move with %o',
    async (options) => {
      const search = await flat.findGlow(room, { spp: 1000, ...options });
      expectAgreement(search.region({ x: 26 }), bounced, 0.015);
      expect(search.targets.length).toBeLessThanOrEqual(64);
    },
  );

  test('aiming at what is found lowers the noise', async () => {
    const noise = async (technique) => (await flat.findGlow(room, { spp: 300, technique })).region({ x: 26 }).stderr;
    expect(await noise('mis')).toBeLessThan(0.7 * (await noise('hit')));
  });

  test('dragging the ball searches again with as many samples', async () => {
    const moved = await (await flat.findGlow(room, { spp: 6 })).figure().children[0].onDrag('5', 3.5, 1);
    expect([moved.spp, moved.scene.shapes[5].center]).toEqual([6, [6.1, 3.6]]);
    expect(moved.targets.every(({ x }) => x > 5)).toBe(true);
  });
});

describe('photons from random lines', () => {
  test('they carry the power of a concave glow behind a lens, through overlapping circles', async () => {
    const ring = (x, y) => Math.abs(Math.hypot(x, y) - 1) - 0.2;
    const shapes = [
      { type: 'disc', center: [0, 0], radius: 1.5, material: { type: 'glass', ior: 1.5 } },
      { type: 'sdf', distance: ring, material: { ...glow(3), oneSided: true } },
      { type: 'segment', from: [-0.5, 0], to: [0.5, 0], material: { ...lambert(0.5), emission: 1 } },
    ];
    const circles = [
      { x: -0.5, y: 0, radius: 1.4 },
      { x: 0.5, y: 0, radius: 1.5, chance: 4 },
    ];
    for (const options of [{}, { circles }]) {
      const result = await flat.photons({ ...room, shapes }, { lines: 30_000, ...options });
      expect(result.exactPower).toBeCloseTo(2 * 3 * 4 * Math.PI + 4, 2);
      expectAgreement(result.power, result.exactPower, 0.01);
      expect(result.powers.reduce((sum, power) => sum + power)).toBeCloseTo(result.power.mean, 8);
    }
  });

  test('the targets that a search found cover the glow', async () => {
    const { targets } = await flat.findGlow(room, { spp: 400 });
    const result = await flat.photons(room, { circles: targets, lines: 20_000 });
    expectAgreement(result.power, result.exactPower);
  });
});

describe('brightness codes', () => {
  test('the log code keeps order and value over its whole range', () => {
    fc.assert(
      fc.property(fc.double({ min: -39, max: 38, noNaN: true }), (stops) => {
        const brightness = 2 ** stops;
        expect(logCode(brightness * 1.00001)).toBeGreaterThan(logCode(brightness));
        expect(Math.abs(fromLogCode(logCode(brightness)) / brightness - 1)).toBeLessThan(4e-6);
        expect(Math.abs(logCode(2 * brightness) - logCode(brightness) - 209_715.2)).toBeLessThan(1);
      }),
      { seed: 1 },
    );
    expect(codesPerStop).toBe(209_715.2);
  });

  test('0 means never seen, and the codes fit in 24 bits', () => {
    expect([0, -1, NaN, 1e-300, Infinity].map(logCode)).toEqual([0, 0, 0, 1, 2 ** 24]);
    expect(fromLogCode(0)).toBe(0);
  });

  test('the linear code loses dim glows and ties bright ones', () => {
    expect([0.06, 5, 1e5, 1.5e9].map(linearCode)).toEqual([0, 80, 1.6e6, 1.6e6]);
    expect(plotBrightnessCodes().toSvg()).toContain('linear code');
  });
});
