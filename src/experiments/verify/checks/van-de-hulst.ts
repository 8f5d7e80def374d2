import { published } from '../../../exact/index.js';
import { type Check, forEach } from '../lab.js';
import { glowing, normalCamera, rectangle, slab, TOO_WIDE } from '../scenes.js';

const { albedo, g, opticalThickness, reflectance, transmittance } = published.vanDeHulst;

/** By reciprocity, a camera reads R with a unit light on its own side of the slab, and T with one on the far side. */
const cases = [
  { quantity: 'reflectance', z: 3.5, expected: reflectance },
  { quantity: 'transmittance', z: 0, expected: transmittance },
];

export const vanDeHulst: Check = {
  name: 'van-de-hulst',
  about: "Van de Hulst's slab reflects 0.09739 and transmits 0.66096",
  skips: { light: TOO_WIDE },
  run: (lab) =>
    forEach(cases, async ({ quantity, z, expected }, seed) => {
      const scene = {
        camera: normalCamera,
        medium: { sigmaT: opticalThickness, albedo, g, bounds: slab(1, 2) },
        shapes: [rectangle([0, 0, z], [2000, 2000, 0], glowing(1))],
      };
      const image = await lab.render(scene, { spp: lab.budget(16_384, 256), seed });
      return lab.near(quantity, image.region(), expected, { allowance: 1e-5 });
    }),
};
