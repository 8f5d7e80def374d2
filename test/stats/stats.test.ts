import fc from 'fast-check';
import * as ff from 'freeflight';
import { describe, expect, test } from 'vitest';
import { addSample, emptyMoments, mergeMoments } from '../../src/stats/moments.js';
import { integrate } from '../../src/stats/quadrature.js';
import { Random } from '../../src/stats/random.js';

const expectClose = (found, wanted, share = 1e-5) => expect(Math.abs(found / wanted - 1)).toBeLessThan(share);
const numbers = fc.array(fc.integer({ min: -1e6, max: 1e6 }), { minLength: 2, maxLength: 40 });

describe('distributions', () => {
  test.each([
    ['normalCdf', [-5], 2.8665157e-7],
    ['normalQuantile', [0.999], 3.0902323],
    ['tCdf', [-2.5, 3.7], 0.035911011],
    ['tQuantile', [0.975, 15], 2.1314495],
    ['tQuantile', [0.9995, 1], 636.61925],
    ['tPValue', [6, 15], 2.4326546e-5],
    ['chiSquareCdf', [30, 40], 0.12478122],
    ['chiSquareCdf', [4200, 4000], 0.98635253],
    ['chiSquareQuantile', [0.99, 23], 41.638398],
  ])('%s%j is as in SciPy', (name, given, wanted) => expectClose(ff[name](...given), wanted));

  test('their ends are right', () => {
    expect([ff.normalCdf(-Infinity), ff.tCdf(Infinity, 3), ff.chiSquareCdf(Infinity, 3), ff.tCdf(1, 0)]).toEqual([
      0,
      1,
      1,
      NaN,
    ]);
    expect(ff.tQuantile(0.975, Infinity)).toBeCloseTo(1.959964, 5);
  });

  test("t's quantile undoes its distribution function", () => {
    const p = fc.integer({ min: 1, max: 999 }).map((n) => n / 1000);
    const dof = fc.integer({ min: 2, max: 70 }).map((n) => 10 ** (n / 10) - 0.5);
    fc.assert(
      fc.property(p, dof, (p, dof) => void expect(ff.tCdf(ff.tQuantile(p, dof), dof)).toBeCloseTo(p, 4)),
      { seed: 1 },
    );
  });
});

describe('estimates', () => {
  test('equal replicates give s / √n, and one gives no error', () => {
    expect(ff.estimate([1, 2, 3, 6])).toEqual({ mean: 3, stderr: expect.closeTo(Math.sqrt(14 / 12), 12), dof: 3 });
    expect(ff.interval(ff.estimate([5]))).toEqual([NaN, NaN]);
    expect(() => ff.interval(ff.estimate([1, 2]), 95)).toThrow(/between 0 and 1/);
  });

  test('unequal replicates keep an unbiased variance, and intervals cover as often as they say', () => {
    const random = new Random(1);
    const normal = () => ff.normalQuantile(random.next());
    const [sizes, runs] = [[1, 4, 20], 4000];
    const variances = Array.from(
      { length: runs },
      () =>
        ff.estimate(
          sizes.map((n) => normal() / Math.sqrt(n)),
          sizes,
        ).stderr ** 2,
    );
    const { mean, stderr } = ff.estimate(variances);
    expect(Math.abs(mean - 1 / 25)).toBeLessThan(4 * stderr);
    const covered = variances
      .map(() => ff.interval(ff.estimate([normal(), normal(), normal()]), 0.9))
      .filter(([low, high]) => low < 0 && high > 0);
    expect(Math.abs(covered.length / runs - 0.9)).toBeLessThan(4 * Math.sqrt(0.09 / runs));
  });

  test('moments merged from any split are those of the whole', () => {
    const momentsOf = (values) =>
      values.reduce((m, value) => (addSample(m, Float64Array.of(value)), m), emptyMoments(1));
    fc.assert(
      fc.property(numbers, numbers, (a, b) => {
        const merged = momentsOf(a);
        mergeMoments(merged, momentsOf(b));
        const { mean, stderr, dof } = ff.estimate([...a, ...b]);
        expect(merged.mean[0]).toBeCloseTo(mean, 6);
        expect(Math.sqrt(merged.squares[0] / dof / merged.count)).toBeCloseTo(stderr, 6);
      }),
      { seed: 1 },
    );
  });
});

describe('tests of fit', () => {
  test('chi-square is as in SciPy, and pools sparse cells', () => {
    expectClose(ff.chiSquareTest([16, 18, 16, 14, 12, 12], [16, 16, 16, 16, 16, 8]).pValue, 0.62338763);
    expect(ff.chiSquareTest([3, 1, 4, 42, 50], [0, 2, 3, 45, 50])).toMatchObject({ cells: 3, dof: 2, statistic: 2 });
    expect(ff.chiSquareTest([1e6, 0], [5e5, 5e5]).pValue).toBe(0);
    expect(() => ff.chiSquareTest([1], [1, 2])).toThrow(/equally many/);
  });

  test('KS is close to the exact p-value of SciPy', () => {
    const { statistic, pValue } = ff.ksTest(
      Array.from({ length: 100 }, (_, i) => ((i + 0.5) / 100) ** 1.4),
      (x) => x,
    );
    expectClose(statistic, 0.12819365);
    expectClose(pValue, 0.068279, 0.02);
  });

  test('neighbouring streams and seeds start with unrelated numbers', () => {
    for (const first of [
      (i) => new Random(1, i).next(),
      (i) => new Random(i).next(),
      (i) => new Random(i * 2 ** 32).next(),
    ]) {
      const counts = new Float64Array(100);
      for (let i = 0; i < 40_000; i += 2) counts[10 * Math.floor(10 * first(i)) + Math.floor(10 * first(i + 1))]++;
      expect(
        ff.chiSquareTest(
          counts,
          counts.map(() => 200),
        ).pValue,
      ).toBeGreaterThan(0.001);
    }
  });
});

describe('quadrature', () => {
  test('a jump anywhere is found', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 999_999 }), (n) => {
        expectClose(
          integrate((x) => Number(x < n / 1e6), 0, 1, 1),
          n / 1e6,
          1e-4,
        );
      }),
      { seed: 1 },
    );
  });

  test('poles and infinite ends are integrated, or found to diverge', () => {
    expectClose(
      integrate((x) => 1 / Math.sqrt(1 - x), 0, 1),
      2,
    );
    expectClose(integrate(Math.exp, -Infinity, 1), Math.E);
    expect([(x) => 1 / x, (x) => 1 / (1 - x), (x) => (x - 0.3) ** -2].map((f) => integrate(f, 0, 1))).toEqual(
      Array(3).fill(Infinity),
    );
  });
});
