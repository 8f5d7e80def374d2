import * as exact from '../../../exact/index.js';
import type { Camera, Shape } from '../../../scene/types.js';
import { radians } from '../../../scene/vector.js';
import { estimate } from '../../../stats/estimate.js';
import { type Check, forEach } from '../lab.js';

/** What a particle takes from the red light; twice that from the green, and three times from the blue. */
const LOSS = 2 ** -8;
const DISTANCE = 10;
const camera: Camera = { position: [0, 0, DISTANCE], target: [0, 0, 0], fovDegrees: 12 };

const cases = [
  { sigmaT: 0.5, g: 0 },
  { sigmaT: 3, g: 0.7 },
  { sigmaT: 3, g: -0.5 },
];

/** A ray that meets n particles keeps (1 − loss)ⁿ. So n is the slope, at no loss, of the cubic through 1 and RGB. */
const particlesAt = (rgb: Float32Array, at: number): number =>
  (11 - 18 * rgb[at]! + 9 * rgb[at + 1]! - 2 * rgb[at + 2]!) / (6 * LOSS);

/** Particles come σt to a unit of length. A ball's disc, weighed by cos⁴, holds every angle of entry in its right share. */
export const meanPath: Check = {
  name: 'mean-path',
  about: 'Light spends a mean path of 4V/S in a ball of white fog, whatever σt and g',
  skips: { light: 'it cannot see through glass' },
  run: (lab) =>
    forEach(cases, async ({ sigmaT, g }, seed) => {
      const interior = { sigmaT, g, albedo: [1, 2, 3].map((times) => 1 - times * LOSS) };
      const ball: Shape = {
        type: 'sphere',
        center: [0, 0, 0],
        radius: 1,
        material: { type: 'glass', ior: 1, interior },
      };
      const film = { width: lab.film.height, height: lab.film.height, jitter: true };
      const { replicates } = await lab.render(
        { camera, sky: 1, shapes: [ball] },
        { ...film, spp: lab.budget(4096, 128), seed },
      );

      const pixelSide = (2 * DISTANCE * Math.tan(radians(camera.fovDegrees) / 2)) / film.height;
      const shares = exact.image(camera, film, ([, , z]) => (z ** 4 * pixelSide ** 2) / Math.PI).mean;
      const lengths = replicates.samples.map((_, replicate) => {
        let particles = 0;
        for (let at = 0; at < shares.length; at += 3)
          particles += shares[at]! * particlesAt(replicates.means, replicate * shares.length + at);
        return particles / sigmaT;
      });
      const expected = exact.meanPathLength((4 * Math.PI) / 3, 4 * Math.PI);
      // The allowance is for the terms past the cubic, and the rounding that a slope magnifies.
      return lab.near(`σt ${sigmaT}, g ${g}: mean path`, estimate(lengths), expected, { allowance: 1e-4 });
    }),
};
