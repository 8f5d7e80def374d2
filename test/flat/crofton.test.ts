import fc from 'fast-check';
import { flat } from 'freeflight';
import { expect, test } from 'vitest';
import { circleDistance, expectAgreement } from './support.js';

const shapes = flat.scenes.croftonShapes();
const count = ({ counts, stderr }, i) => ({ mean: counts[i], stderr: stderr[i] });

test('counts follow N·ℓ / πR, with the error of crossings that come in pairs', async () => {
  const result = await flat.crofton({ radius: 2, shapes, lines: 40_000, seed: 1 });
  expect([...result.expected].map(Math.round)).toEqual([18_000, 21_645, 6366]);
  shapes.forEach((_, i) => expectAgreement(count(result, i), result.expected[i]));
  expect(Math.abs(result.stderr[0] - 167)).toBeLessThan(2.5);
  expectAgreement({ mean: result.lengths[2], stderr: result.lengthStderr[2] }, 1);
  expect(result.angles.map(({ length }) => length)).toEqual([...result.counts]);
});

test('crossings lie evenly on the outline, at angles that follow the cosine law', async () => {
  const result = await flat.crofton({ radius: 3, center: [0.5, 0], shapes, lines: 100_000 });
  const disc = result.points[0];
  for (let i = 0; i < 2000; i += 2) expect(Math.hypot(disc[i] + 0.8, disc[i + 1] - 0.6)).toBeCloseTo(0.45, 9);
  const share = (values, below) => {
    const mean = values.filter((value) => value < below).length / values.length;
    return { mean, stderr: Math.sqrt((mean * (1 - mean)) / values.length) };
  };
  expectAgreement(share(result.angles[2], Math.PI / 6), 0.75);
  expectAgreement(
    share(
      result.points[2].filter((_, i) => i % 2 === 1),
      0.5,
    ),
    0.3,
  );
  for (const plot of [result, result.plotCounts(), result.plotError(), result.plotAngles()]) {
    expect(plot.toSvg()).not.toContain('NaN');
  }
});

test('any polygon, however concave, counts every crossing', async () => {
  const coordinate = fc.integer({ min: -100, max: 100 }).map((n) => n / 100);
  const points = fc.uniqueArray(fc.tuple(coordinate, coordinate), { minLength: 3, maxLength: 12, selector: String });
  await fc.assert(
    fc.asyncProperty(points, async (corners) => {
      const result = await flat.crofton({ radius: 1.5, shapes: [{ type: 'polygon', points: corners }], lines: 5000 });
      expectAgreement(count(result, 0), result.expected[0], 1);
      expect(result.angles[0].length).toBe(result.counts[0]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('a polygon of thousands of edges is counted as rightly', async () => {
  const points = Array.from({ length: 3000 }, (_, i) => [i / 1500 - 1, i % 2 === 0 ? 0 : 0.01]).concat([[1, -1]]);
  const result = await flat.crofton({ radius: 2, shapes: [{ type: 'polygon', points }], lines: 50_000 });
  expectAgreement(count(result, 0), result.expected[0], 0.05);
});

test('a distance function is crossed by the same lines as the shape that it describes', async () => {
  const [disc, radius] = [shapes[0], 0.45];
  const ring = (x, y) => Math.abs(Math.hypot(x, y) - 1) - 0.1;
  const result = await flat.crofton({
    radius: 2,
    shapes: [
      disc,
      { type: 'sdf', distance: circleDistance(...disc.center, radius) },
      { type: 'sdf', distance: ring },
      { type: 'sdf', distance: (x, y) => Math.hypot(x / 1.5, y / 0.2) - 1 },
      { type: 'segment', from: [0, 0], to: [1, 0], radius: 0.1 },
    ],
  });
  expect(result.counts[1]).toBe(result.counts[0]);
  [2 * Math.PI * radius, 2 * Math.PI * radius, 4 * Math.PI, 6.15528, 2 + 0.2 * Math.PI].forEach((length, i) => {
    expect(result.trueLengths[i]).toBeCloseTo(length, 2);
    expectAgreement(count(result, i), result.expected[i]);
  });
});

test('a large count is the same on any number of workers, and keeps few crossings', async () => {
  const options = { radius: 2, shapes, lines: 3e7, keep: 1000 };
  const [one, many] = [await flat.crofton({ ...options, workers: 1 }), await flat.crofton({ ...options, workers: 2 })];
  expect(many.counts).toEqual(one.counts);
  shapes.forEach((_, i) => expectAgreement(count(many, i), many.expected[i], 0.001));
  expect(many.angles[0].length).toBeLessThan(1000);
});

test.each([
  { type: 'disc', center: [1.6, 0], radius: 0.5 },
  { type: 'box', center: [0, 0], halfSize: [1.5, 1.5] },
  { type: 'sdf', distance: circleDistance(0, 1.6, 0.5) },
])('a $type that leaves the circle is an error', async (shape) => {
  await expect(flat.crofton({ radius: 2, shapes: [shapes[0], shape] })).rejects.toThrow(
    /shapes\[1\].*leaves the circle/,
  );
});
