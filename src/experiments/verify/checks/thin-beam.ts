import * as exact from '../../../exact/index.js';
import type { Check } from '../lab.js';
import { ratio } from '../reading.js';
import { slitBeam, sunlitFloor } from '../scenes.js';

/** In both views the light crosses 4 cm of dust, so its dimming cancels. */
export const thinBeam: Check = {
  name: 'thin-beam',
  about: 'A 1 cm beam in thin dust, seen side on, is 7.01e-5 as bright as a white floor',
  skips: { naive: 'bounces alone do not find the sun' },
  async run(lab) {
    const sideOn = slitBeam({ position: [0, 0, 2], target: [0, 0, 0], fovDegrees: 1 }, -0.021);
    // One ray in a thousand meets the beam. In a single pixel, all of them are stratified together.
    const options = { width: 1, height: 1, spp: lab.budget(2 ** 27, 2 ** 20), maxBounces: 1, jitter: true };
    const [beam, floor] = await Promise.all([
      lab.render(sideOn, options),
      lab.render(sunlitFloor, { ...options, spp: options.spp / 8, seed: 1 }),
    ]);
    const expected = exact.thinBeam({ width: 0.01, meanFreePath: 10, g: 0.7 });
    // The formula leaves out the sun's width, the view's, and the dust over the floor.
    return [
      lab.near('beam over floor', ratio(beam.region(), floor.region()), expected, { allowance: 5e-4 * expected }),
    ];
  },
};
