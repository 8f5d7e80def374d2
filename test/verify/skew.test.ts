import { render, scenes } from 'freeflight';
import { expect, test } from 'vitest';
import { MOST_SKEW, tileSkew } from '../../src/image/skew.ts';

test.each([
  ['path', true],
  ['auto', false],
] as const)('small tiles of the lamp by %s are too skewed to trust: %s', async (estimator, isSkewed) => {
  for (const seed of [1, 2, 3]) {
    const image = await render(scenes.lampInFog({ lambertian: true }), {
      width: 24,
      height: 16,
      spp: 256,
      estimator,
      seed,
    });
    expect(tileSkew(image, image.replicates) > MOST_SKEW).toBe(isSkewed);
  }
});
