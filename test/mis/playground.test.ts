import { mis } from 'freeflight';
import { describe, expect, test } from 'vitest';
import { expectAgreement } from '../flat/support.js';

const bump = (centre, width) => (x) => Math.exp(-0.5 * ((x - centre) / width) ** 2);
const densities = { wide: (x) => 0.2 + x, narrow: (x) => 0.05 + bump(0.3, 0.15)(x), step: (x) => (x > 0.61 ? 1 : 0.1) };
const integrand = (x) => bump(0.3, 0.1)(x) + x * x;

describe.each(['multi', 'one'])('the %s-sample model', (model) => {
  test('every heuristic is unbiased, has the variance that quadrature gives, and loses to the optimal weights', async () => {
    const shares = { wide: 1, narrow: 2, step: 3 };
    const heuristic = [{ type: 'power', exponent: 3 }, (own, other) => own / (own + other)];
    const { heuristics, integral, warnings } = await mis.playground({
      integrand,
      densities,
      shares,
      model,
      heuristic,
      count: 50_000,
    });
    expect(warnings).toEqual([]);
    expect(heuristics.yours.variance).toBeCloseTo(heuristics.balance.variance, 10);
    for (const result of Object.values(heuristics).filter(({ name }) => !name.endsWith('alone'))) {
      expect(result.expected).toBeCloseTo(integral, 7);
      expectAgreement(result, integral);
      expect(result.variance).toBeGreaterThanOrEqual(heuristics.optimal.variance - 1e-9);
      expect(result.weights.reduce((sum, curve) => sum + curve[100], 0)).toBeCloseTo(1, 9);
      expectAgreement({ mean: result.measuredVariance, stderr: result.measuredVarianceStderr }, result.variance, 0.05);
    }
  });
});

test('variances match ones worked out on paper', async () => {
  const { heuristics } = await mis.playground({ integrand: (x) => x * x, densities: [() => 1, (x) => x] });
  expect(heuristics['p0 alone'].variance).toBeCloseTo(4 / 45, 9);
  expect(heuristics['p1 alone'].variance).toBeCloseTo(1 / 72, 9);
  expect(heuristics.uniform.variance).toBeCloseTo((4 / 45 + 1 / 72) / 2, 9);
});

test('optimal weights have no variance when the densities can be combined into the integrand', async () => {
  const { heuristics } = await mis.playground({
    integrand: (x) => 3 - 2 * x,
    densities: [() => 1, (x) => x, (x) => 5 * x],
    heuristic: 'optimal',
  });
  expect(heuristics.optimal.variance).toBeLessThan(1e-9);
  expect(heuristics.optimal.measuredVariance).toBeLessThan(1e-9);
  expect(Math.min(...heuristics.optimal.weights[1])).toBeLessThan(0);
  expect(heuristics['p1 alone'].variance).toBe(Infinity);
});

test('weights that do not sum to one, and a technique that misses part of the integrand, are reported', async () => {
  const result = await mis.playground({
    integrand: () => 1,
    densities: { all: () => 1, left: (x) => (x < 0.3 ? 1 : 0) },
    heuristic: () => 0.5,
  });
  expect(result.heuristics.yours.expected).toBeCloseTo(0.65, 7);
  expect(result.warnings).toEqual([
    expect.stringMatching(/^yours.*sum to one/),
    expect.stringMatching(/^left alone.*0\.3/),
  ]);
  expect(result.toSvg()).toContain('sum to one');
});

test.each([
  [{ densities: [(x) => x - 0.5] }, /densities.0.*at least 0[^]*x - 0?\.5/],
  [{ densities: [() => 0] }, /integrates to 0/],
  [{ integrand: (x) => 1 / x }, /no finite integral/],
  [{ integrand: (x) => Math.sqrt(x - 0.5) }, /integrand.*returned NaN/],
  [{ shares: { wide: 1 } }, /one share for each density: wide, narrow, step/],
  [{ heuristic: 'optimum' }, /Did you mean "optimal"/],
  [{ domain: [1, 0] }, /low to high/],
])('bad input is named: %#', async (change, message) => {
  await expect(mis.playground({ integrand, densities, ...change })).rejects.toThrow(message);
});
