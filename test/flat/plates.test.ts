import { flat } from 'freeflight';
import { expect, test } from 'vitest';
import { expectAgreement } from './support.js';

const average = (values) => values.reduce((sum, value) => sum + value) / values.length;

test.each([0.02, 0.08, 0.25, 0.6])(
  'at sigma %f each lamp matches the exact answer, by each technique',
  async (sigma) => {
    const { image, exact } = await flat.plates({ sigma, spp: 12_000 });
    const { hit, connect } = image.techniques;
    for (const x of [4, 19, 34, 49]) {
      const wanted = average(exact.subarray(x, x + 15));
      expectAgreement(image.region({ x, width: 15 }), wanted, 0.02);
      for (const { unweighted } of [hit, connect]) expectAgreement(unweighted.region({ x, width: 15 }), wanted, 0.05);
    }
  },
);

test('pixel centres match too', async () => {
  const { image, exact } = await flat.plates({ sigma: 0.02, pixels: 9, jitter: false, spp: 20_000 });
  expectAgreement(image.region(), average(exact));
});

test('aiming wins the small lamp and bouncing the large one, and MIS beats both', async () => {
  const result = await flat.plates({ sigma: 0.08, spp: 2000 });
  expect([result.winner[11], result.winner[57]]).toEqual([1, 0]);
  const { hit, connect } = result.image.techniques;
  for (const { unweighted } of [hit, connect]) {
    expect(average(result.image.variance)).toBeLessThan(average(unweighted.variance));
  }
  expect(hit.meanWeight[57] + connect.meanWeight[57]).toBeCloseTo(1, 1);
});
