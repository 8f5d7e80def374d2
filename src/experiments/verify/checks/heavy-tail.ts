import { transmittance } from '../../../exact/index.js';
import type { RenderedImage } from '../../../image/rendered-image.js';
import { HEAVY_TAIL } from '../../../image/skew.js';
import { scenes } from '../../../scene/builtin.js';
import type { Scene } from '../../../scene/types.js';
import { interval } from '../../../stats/interval.js';
import type { RenderOptions } from '../../../tracer/options.js';
import type { Check } from '../lab.js';
import { reading } from '../reading.js';
import { cube, insideCamera, sunlitFloor, underSky } from '../scenes.js';

const SEEDS = 12;

const shareWarned = (images: RenderedImage[]): number =>
  images.filter(({ warnings }) => warnings.some((warning) => warning.startsWith(HEAVY_TAIL))).length / images.length;

export const heavyTail: Check = {
  name: 'heavy-tail',
  about: 'A result warns where rare bright samples spoil its error bars, as when bounces alone look for a small sun',
  async run(lab) {
    const bySeed = (scene: Scene, options: RenderOptions): Promise<RenderedImage[]> =>
      Promise.all(
        Array.from({ length: SEEDS }, (_, seed) =>
          lab.render(scene, { ...options, jitter: true, replicates: 16, seed }),
        ),
      );

    // One bounce in 50,000 finds this sun, so most runs of `naive` see none of it and claim no error.
    const sunlit = await bySeed(sunlitFloor, { width: 1, height: 1, spp: 2 ** 14, maxBounces: 1 });
    const readings = [
      reading('small sun: share that warn', shareWarned(sunlit), '=', Number(lab.estimator === 'naive')),
    ];
    if (lab.estimator === 'naive') {
      const truth = transmittance(0.1, 0.04) / Math.PI;
      const missed = sunlit
        .map((image) => interval(image.region()))
        .filter(([low, high]) => truth < low || truth > high);
      readings.push(reading('small sun: share of 95% intervals that miss', missed.length / SEEDS, '≥', 0.07));
    }
    if (lab.estimator === 'path') {
      // Intervals for tiles of this size hold the truth under 90% of the time. The warning rests on a noisy measure.
      const images = await bySeed(scenes.lampInFog({ lambertian: true }), { width: 24, height: 16, spp: 256 });
      readings.push(reading('lamp in fog at 256 spp: share that warn', shareWarned(images), '≥', 0.75));
    }
    if (lab.estimator === 'light') {
      const images = await bySeed(underSky(insideCamera, { sigmaT: 0.15, albedo: 1, bounds: cube(2) }), {
        width: 6,
        height: 4,
        spp: 256,
      });
      readings.push(reading('camera in the dust: share that warn', shareWarned(images), '=', 1));
    }
    return readings;
  },
};
