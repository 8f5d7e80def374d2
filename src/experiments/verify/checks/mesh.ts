import { scenes } from '../../../scene/builtin.js';
import { compareImages } from '../../../stats/compare-images.js';
import type { Check } from '../lab.js';

const sameHits = 'every estimator meets the mesh through the same code';

/** Both follow the same paths, so the test is paired, and a single missed triangle shows. */
export const mesh: Check = {
  name: 'mesh',
  about: 'The BVH finds what testing all 1,520 triangles of a ball finds',
  skips: {
    naive: sameHits,
    equiangular: sameHits,
    light: sameHits,
    bidirectional: sameHits,
    auto: sameHits,
    bvh: 'the run with the list covers both',
  },
  async run(lab) {
    const options = { spp: lab.budget(256, 16), maxBounces: 6 };
    const [list, bvh] = await Promise.all([
      lab.render(scenes.lampInFog(), options),
      lab.render(scenes.lampInFog(), { ...options, traversal: 'bvh' }),
    ]);
    return lab.alike('BVH against list', compareImages(bvh, list));
  },
};
