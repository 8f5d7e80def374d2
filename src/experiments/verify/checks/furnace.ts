import * as exact from '../../../exact/index.js';
import { compareImages } from '../../../stats/compare-images.js';
import { type Check, forEach } from '../lab.js';
import { reading } from '../reading.js';
import { insideCamera, whiteFurnace } from '../scenes.js';

export const furnace: Check = {
  name: 'furnace',
  about: 'White dust under a unit sky reads 1, at six values of g',
  run: (lab) =>
    forEach([-0.6, -0.3, 0, 0.3, 0.6, 0.85], async (g, seed) => {
      // Next to none of the light scatters more than twelve times in dust this thin.
      const image = await lab.render(whiteFurnace(lab, 0.15, g), {
        spp: lab.budget(16_384, 256),
        maxBounces: 12,
        seed,
      });
      const mean = lab.near(`g ${g}: mean`, image.region(), 1, { pinned: 2e-4 });
      if (!lab.isPinned) return mean;
      const { p95 } = compareImages(
        image,
        exact.image(insideCamera, lab.film, () => 1),
      );
      return [mean, reading(`g ${g}: 95th percentile of pixels`, p95, '=', 0, 0.005)];
    }),
};
