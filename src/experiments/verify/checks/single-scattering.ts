import * as exact from '../../../exact/index.js';
import type { Pixels } from '../../../image/types.js';
import type { Scene } from '../../../scene/types.js';
import { compareImages } from '../../../stats/compare-images.js';
import { type Check, forEach, type Lab } from '../lab.js';
import { planeCamera, slab, TOO_WIDE, underSky } from '../scenes.js';

/** A slab 1.5 thick under a unit sky, and its image with one bounce. */
export function litSlab(lab: Lab, film: Lab['film'], sigmaT: number, albedo: number): [Scene, Pixels] {
  // The image's quarters mirror each other, and so ask for the same integrals.
  const along = ([, , z]: number[]): number =>
    lab.bench.once(`slab ${sigmaT} ${albedo} ${z!.toFixed(10)}`, () =>
      exact.singleScattering({ sigmaT, albedo, thickness: 1.5, cosine: -z! }),
    );
  return [underSky(planeCamera, { sigmaT, albedo, bounds: slab(0.5, 2) }), exact.image(planeCamera, film, along)];
}

const cases = [
  { sigmaT: 0.8, albedo: 1 },
  { sigmaT: 1.6, albedo: 0.5 },
];

export const singleScattering: Check = {
  name: 'single-scattering',
  about: 'One bounce in a slab matches a quadrature of the transport equation',
  skips: { light: TOO_WIDE },
  run: (lab) =>
    forEach(cases, async ({ sigmaT, albedo }, seed) => {
      const [scene, reference] = litSlab(lab, lab.film, sigmaT, albedo);
      const image = await lab.render(scene, { spp: lab.budget(65_536, 1024), maxBounces: 1, seed });
      return lab.alike(`σt ${sigmaT}, albedo ${albedo}`, compareImages(image, reference), { pinned: [1e-4, 2e-4] });
    }),
};
