import { published } from '../../../exact/index.js';
import type { Shape } from '../../../scene/types.js';
import type { Check } from '../lab.js';
import { normalCamera } from '../scenes.js';

const { albedo, g, ior, reflectance } = published.giovanelli;

/** So many mean free paths across that no light comes back from its other faces. The camera is off its diagonal. */
const block: Shape = {
  type: 'mesh',
  positions: [-100, 0].flatMap((z) => [-40, 60].flatMap((y) => [-50, 50].flatMap((x) => [x, y, z]))),
  indices: [0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5],
  material: { type: 'glass', ior, interior: { sigmaT: 1, albedo, g } },
};

export const giovanelli: Check = {
  name: 'giovanelli',
  about: "Giovanelli's half-space of milky glass reflects 0.2600",
  skips: { light: 'it cannot see through glass' },
  async run(lab) {
    const image = await lab.render({ camera: normalCamera, sky: 1, shapes: [block] }, { spp: lab.budget(4096, 128) });
    return [lab.near('reflectance', image.region(), reflectance, { allowance: 1e-4 })];
  },
};
