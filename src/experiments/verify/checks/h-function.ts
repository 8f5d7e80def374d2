import { halfSpaceRadiance } from '../../../exact/index.js';
import { type Check, forEach } from '../lab.js';
import { halfSpace, TOO_WIDE } from '../scenes.js';

export const hFunction: Check = {
  name: 'h-function',
  about: "A half-space of fog shows what Chandrasekhar's H-function says, up to albedo 0.99",
  skips: { light: TOO_WIDE },
  run: (lab) =>
    forEach([0.5, 0.9, 0.99], async (albedo, seed) => {
      const image = await lab.render(halfSpace(albedo), { spp: lab.budget(4096, 64), seed });
      return lab.near(`albedo ${albedo}: radiance`, image.region(), halfSpaceRadiance(albedo));
    }),
};
