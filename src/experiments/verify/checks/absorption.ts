import * as exact from '../../../exact/index.js';
import type { Pixels } from '../../../image/types.js';
import { times } from '../../../scene/vector.js';
import { compareImages } from '../../../stats/compare-images.js';
import { type Check, forEach, type Lab } from '../lab.js';
import { reading } from '../reading.js';
import { glowingPlane, PLANE_RADIANCE, planeCamera, slab } from '../scenes.js';

/** The glowing plane behind `depth` of absorbing dust. */
export function dimmedPlane(film: Lab['film'], sigmaT: number, depth: number): Pixels {
  return exact.image(planeCamera, film, ([, , z]) => times(PLANE_RADIANCE, exact.transmittance(sigmaT, depth / -z)));
}

/** The largest relative error of any channel of any pixel. */
export function worstValue({ mean }: Pixels, reference: Pixels): number {
  return mean.reduce((worst, value, i) => Math.max(worst, Math.abs(value / reference.mean[i]! - 1)), 0);
}

/** The largest relative error of any channel of the whole image. */
function worstChannel(image: Pixels, reference: Pixels): number {
  const total = ({ mean }: Pixels, channel: number): number =>
    mean.reduce((sum, value, i) => (i % 3 === channel ? sum + value : sum), 0);
  return Math.max(...[0, 1, 2].map((channel) => Math.abs(total(image, channel) / total(reference, channel) - 1)));
}

const cases = [
  { label: 'thin', sigmaT: 0.25, depth: 3 },
  { label: 'thick', sigmaT: 0.9, depth: 3 },
  { label: 'slab', sigmaT: 0.6, depth: 1.5, bounds: slab(0.5, 2) },
];

export const absorption: Check = {
  name: 'absorption',
  about: 'Black dust dims a glowing plane by exp(−σt d): thin, thick, and in a slab',
  run: (lab) =>
    forEach(cases, async ({ label, sigmaT, depth, bounds }) => {
      const scene = { ...glowingPlane, medium: { sigmaT, albedo: 0, bounds } };
      const image = await lab.render(scene, { spp: lab.budget(65_536, 512), maxBounces: 1 });
      const reference = dimmedPlane(lab.film, sigmaT, depth);
      const comparison = compareImages(image, reference);
      const byPixel = [
        reading(`${label}: worst channel`, worstChannel(image, reference), '=', 0, 1e-4),
        reading(`${label}: 95th percentile of pixels`, comparison.p95, '=', 0, 0.003),
        reading(`${label}: worst value`, worstValue(image, reference), '=', 0, 0.004),
      ];
      return [...lab.alike(label, comparison, { pinned: [1e-4, 2e-4] }), ...(lab.isPinned ? byPixel : [])];
    }),
};
