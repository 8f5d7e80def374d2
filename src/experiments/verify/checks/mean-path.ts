import { meanPathLength } from '../../../exact/index.js';
import { replicateMeans } from '../../../image/replicates.js';
import type { Scene } from '../../../scene/types.js';
import { radians } from '../../../scene/vector.js';
import { estimate } from '../../../stats/estimate.js';
import { type Check, forEach } from '../lab.js';

/** What a particle takes from the red light; twice that from the green, and three times from the blue. */
const LOSS = 2 ** -8;
const DISTANCE = 300;
const FOV_DEGREES = 0.4;

const cases = [
  { sigmaT: 0.5, g: 0 },
  { sigmaT: 3, g: 0.7 },
  { sigmaT: 3, g: -0.5 },
];

/**
 * A ray that meets n particles keeps (1 − loss)ⁿ, so the slope of the image at no loss counts the particles, and they
 * come σt to a unit of length. From afar, a ball's disc holds every angle of entry in its right share.
 */
export const meanPath: Check = {
  name: 'mean-path',
  about: 'Light spends a mean path of 4V/S in a ball of white fog, whatever σt and g',
  skips: { light: 'it cannot see through glass' },
  run: (lab) =>
    forEach(cases, async ({ sigmaT, g }, seed) => {
      const interior = { sigmaT, g, albedo: [1, 2, 3].map((times) => 1 - times * LOSS) };
      const scene: Scene = {
        camera: { position: [0, 0, DISTANCE], target: [0, 0, 0], fovDegrees: FOV_DEGREES },
        sky: 1,
        shapes: [{ type: 'sphere', center: [0, 0, 0], radius: 1, material: { type: 'glass', ior: 1, interior } }],
      };
      const size = { width: lab.film.height, height: lab.film.height };
      const image = await lab.render(scene, { ...size, spp: lab.budget(4096, 128), jitter: true, seed });
      const discShare = Math.PI / (2 * DISTANCE * Math.tan(radians(FOV_DEGREES) / 2)) ** 2;
      const { colors } = replicateMeans(image, image.replicates, { x: 0, y: 0, ...size });
      // The slope of the cubic through the three channels and through 1.
      const slope = ([red, green, blue]: number[]): number => (11 - 18 * red! + 9 * green! - 2 * blue!) / (6 * LOSS);
      const lengths = colors.map((color) => slope(color) / (sigmaT * discShare));
      const expected = meanPathLength((4 * Math.PI) / 3, 4 * Math.PI);
      // The allowance is for the terms past the cubic, and the rounding that a slope magnifies.
      return lab.near(`σt ${sigmaT}, g ${g}: mean path`, estimate(lengths), expected, { allowance: 1e-4 });
    }),
};
