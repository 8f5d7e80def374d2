import { transmittance } from '../../../exact/index.js';
import { interval } from '../../../stats/interval.js';
import { HEAVY_TAIL } from '../../../image/skew.js';
import type { Check } from '../lab.js';
import { reading } from '../reading.js';
import { sunlitFloor } from '../scenes.js';

const SEEDS = 16;

/** One bounce in 50,000 finds this sun, so most runs of `naive` see none of it and claim no error. */
export const heavyTail: Check = {
  name: 'heavy-tail',
  about: 'Bounces alone, looking for a small sun, warn that their error bars fail; connections do not',
  async run(lab) {
    const options = { width: 1, height: 1, spp: 2 ** 14, maxBounces: 1, jitter: true };
    const images = await Promise.all(
      Array.from({ length: SEEDS }, (_, seed) => lab.render(sunlitFloor, { ...options, seed })),
    );
    const warned = images.filter(({ warnings }) => warnings.some((warning) => warning.startsWith(HEAVY_TAIL)));
    if (lab.estimator !== 'naive') return [reading('share of results that warn', warned.length / SEEDS, '=', 0)];
    const truth = transmittance(0.1, 0.04) / Math.PI;
    const missed = images.map((image) => interval(image.region())).filter(([low, high]) => truth < low || truth > high);
    return [
      reading('share of results that warn', warned.length / SEEDS, '=', 1),
      reading('share of 95% intervals that miss', missed.length / SEEDS, '≥', 0.07),
    ];
  },
};
