// Samplers written by the user.
import { ksTest, sample } from 'freeflight';
import { expect, test } from 'vitest';

const { PI, sqrt, cos, sin, exp, log } = Math;
const cosineLobe = (u, v) => [sqrt(u) * cos(2 * PI * v), sqrt(u) * sin(2 * PI * v), sqrt(1 - u)];
const normal = (u, v) => sqrt(-2 * log(u)) * cos(2 * PI * v);
const square = { min: [-1, -1], max: [1, 1] };
const wgslLobe = { wgsl: 'let r = sqrt(u);\nreturn vec3f(r * cos(2 * PI * v), r * sin(2 * PI * v), sqrt(1 - u));' };

/** Each density takes a fault: 0 is right, and 0.05 slightly wrong. */
const cases = {
  ramp: [[0, 1], (u) => sqrt(u), (e) => (x) => (2 + e) * x ** (1 + e)],
  pole: [[0, 1], (u) => u * u, (e) => (x) => (0.5 + e / 2) * x ** (e / 2 - 0.5)],
  normal: [[-Infinity, Infinity], normal, (e) => (x) => exp(-((x / (1 + e)) ** 2) / 2) / sqrt(2 * PI) / (1 + e)],
  'heavy tail': [[1, Infinity], (u) => 1 / u, (e) => (x) => (1 + e) / x ** (2 + e)],
  rejection: [[0, 1], (u, v) => (v < u ? u : null), (e) => (x) => x * (1 + e)],
  disc: [
    square,
    (u, v) => cosineLobe(u, v).slice(0, 2),
    (e) =>
      ([x, y]) =>
        x * x + y * y < 1 ? (1 + 2 * e * x) / PI : 0,
  ],
  lobe: [
    'sphere',
    cosineLobe,
    (e) =>
      ([, , z]) =>
        z > 0 ? ((2 + 2 * e) * z ** (1 + 2 * e)) / (2 * PI) : 0,
  ],
  'WGSL lobe': ['sphere', wgslLobe, (e) => ({ wgsl: `max(x.z, 0) * (1 + 2 * ${e} * x.y) / PI` })],
  'WGSL flight': [[0, Infinity], { wgsl: '-log(u)' }, (e) => ({ wgsl: `(1 + ${e}) * exp(-(1 + ${e}) * x)` })],
  'WGSL pole': [[0, 1], { wgsl: '1 - u * u' }, (e) => ({ wgsl: `(0.5 + ${e / 2}) * pow(1 - x, ${e / 2} - 0.5)` })],
  'WGSL against TypeScript': [
    square,
    { wgsl: 'vec2f(u, v) * 2 - 1' },
    (e) =>
      ([x]) =>
        (1 + 2 * e * x) / 4,
  ],
};

test.each(Object.entries(cases))('%s passes, and fails a slightly wrong density', async (_, [domain, own, density]) => {
  const right = await sample.test({ domain, sample: own, density: density(0) });
  expect(right.passed, right.verdict).toBe(true);
  expect(right.toSvg()).not.toContain('NaN');
  const wrong = await sample.test({ domain, sample: own, density: density(0.05) });
  expect(wrong.pValue, wrong.verdict).toBeLessThan(1e-4);
  expect(wrong.passed).toBe(false);
});

test.each(['normal', 'rejection', 'lobe'])('the p-values of %s are uniform over seeds', async (name) => {
  const [domain, own, density] = cases[name];
  const results = [];
  for (let seed = 0; seed < 100; seed++) {
    results.push(await sample.test({ domain, sample: own, density: density(0), count: 2000, seed }));
  }
  expect(
    ksTest(
      results.map(({ pValue }) => pValue),
      (p) => p,
    ).pValue,
  ).toBeGreaterThan(0.001);
  if (domain !== 'sphere')
    expect(
      ksTest(
        results.map(({ ks }) => ks.pValue),
        (p) => p,
      ).pValue,
    ).toBeGreaterThan(0.001);
});

test('a draw outside the domain, a NaN or a vector that is not of unit length fails', async () => {
  const rare = (bad) => (u) => (u < 1e-4 ? bad : u);
  for (const options of [
    { domain: [0, 1], sample: rare(1.5), density: () => 1 },
    { domain: [0, 1], sample: rare(NaN), density: () => 1 },
    { domain: 'sphere', sample: (u, v) => [u, v, 1], density: () => 1 / (4 * PI) },
  ]) {
    const result = await sample.test(options);
    expect([result.passed, result.strays > 0]).toEqual([false, true]);
    expect(result.toSvg()).toContain('not in the domain');
  }
});

test('too few draws pass nothing', async () => {
  const result = await sample.test({ domain: [0, 1], sample: (u) => u, density: () => 1, count: 6 });
  expect([result.passed, result.verdict]).toEqual([false, expect.stringMatching(/Too few/)]);
});

test.each([
  [{ sample: (u) => [u, u] }, /options.sample.*must return a number[^]*\[u, u\]/],
  [{ density: (x) => x - 0.5 }, /options.density.*at least 0/],
  [{ sample: { wgsl: 'let a = u;\nreturn sqr(a);' } }, /options.sample.wgsl, line 2[^]*return sqr\(a\)/],
  [{ density: { wgsl: 'x - 0.5' } }, /options.density.wgsl: gave -/],
  [{ density: (x) => 1 / x }, /options.density: its integral/],
  [{ domain: 'hemisphere' }, /domain.*sphere/],
])('a mistake is reported against its text: %#', async (change, message) => {
  await expect(sample.test({ domain: [0, 1], sample: (u) => u, density: () => 1, ...change })).rejects.toThrow(message);
});
