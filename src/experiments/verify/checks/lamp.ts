import type { RenderedImage } from '../../../image/rendered-image.js';
import { compareImages } from '../../../stats/compare-images.js';
import { type Estimate, estimate } from '../../../stats/estimate.js';
import type { Check } from '../lab.js';
import { ratio, reading } from '../reading.js';
import { builtIn, luminances, pixelsClearOf } from '../scenes.js';

const EQUAL_SPP = 256;
const GROWTH = 16;

function root({ mean, stderr, dof }: Estimate): Estimate {
  return { mean: Math.sqrt(mean), stderr: stderr / (2 * Math.sqrt(mean)), dof };
}

/** The reference is `naive`, which makes no connections and so shares none of their faults. */
export const lamp: Check = {
  name: 'lamp',
  about: 'On a lamp in fog, connections leave a residual that decays as noise does, and cut the RMSE fourfold',
  skips: { naive: 'it is the reference' },
  async run(lab) {
    const scene = builtIn(lab, 'lampInFog');
    const [spp, naiveSpp] = lab.budget([65_536, 65_536], [lab.estimator === 'path' ? 2048 : 512, 8192]);
    const connected = (count: number, seed: number, maxBounces = 6): Promise<RenderedImage> =>
      lab.render(scene, { spp: count, seed, maxBounces });
    const naive = (count: number, seed: number): Promise<RenderedImage> =>
      lab.bench.once(`naive lamp ${lab.traversal} ${lab.film.jitter} ${seed}`, () =>
        lab.render(scene, { spp: count, seed, maxBounces: 6, estimator: 'naive' }),
      );
    const seeds = Array.from({ length: lab.budget(16, 6) }, (_, i) => 10 + 2 * i);
    const [high, naiveHigh, low, naiveLow, shorter, equal, naiveEqual] = await Promise.all([
      connected(spp, 0),
      naive(naiveSpp, 1),
      connected(spp / GROWTH, 2),
      naive(naiveSpp / GROWTH, 3),
      connected(spp, 0, 5),
      Promise.all(seeds.map((seed) => connected(EQUAL_SPP, seed))),
      Promise.all(seeds.map((seed) => naive(EQUAL_SPP, seed + 1))),
    ]);

    // A box filter mixes the lamp into the pixels round it, and that noise is the same for every estimator.
    const lamps = scene.shapes.filter(({ material }) => material === 'lamp');
    const mask = lab.isPinned
      ? luminances(high).map((value) => value >= 0.002 && value <= 8)
      : pixelsClearOf(lamps, scene.camera, lab.film);
    const residual = compareImages(high, naiveHigh, { mask });
    const decay = compareImages(low, naiveLow, { mask }).rmse / residual.rmse;

    const ownVariance = high.stderr.reduce((sum, error, i) => sum + (mask[Math.floor(i / 3)] ? error ** 2 : 0), 0);
    const meanSquareError = (images: RenderedImage[]): Estimate =>
      estimate(
        images.map((image) => compareImages(image, high, { mask }).rmse ** 2 - ownVariance / (3 * residual.pixels)),
      );
    const naiveMse = meanSquareError(naiveEqual);
    const varianceRatio = ratio(naiveMse, meanSquareError(equal));
    const rmseRatio = root(varianceRatio);
    // A quick run has a sixteenth of the pixels and fewer seeds, so it knows the ratio only roughly.
    const least = lab.budget(4, 3);
    return [
      ...(lab.isPinned ? [reading('lit pixels', residual.pixels, '=', 6907)] : []),
      lab.alike('against naive', residual)[0],
      reading(
        `decay of the RMS residual with ${GROWTH} times the samples`,
        decay,
        '≥',
        Math.sqrt(GROWTH),
        Math.sqrt(GROWTH) / 2,
      ),
      reading(
        'RMS residual over the noise of naive',
        residual.rmse / Math.sqrt((naiveMse.mean * EQUAL_SPP) / naiveSpp),
        '≤',
        1,
        1.5,
      ),
      // Known as 2.9 to 3.0%, to two digits.
      lab.near('what the sixth bounce adds', compareImages(high, shorter, { mask }).signed, 0.0295, {
        allowance: 5e-4,
      }),
      reading(`RMSE ratio at ${EQUAL_SPP} spp`, rmseRatio, '≥', 4, 4 - least),
      reading(`variance ratio at ${EQUAL_SPP} spp`, varianceRatio, '≥', 16, 16 - least ** 2),
    ];
  },
};
