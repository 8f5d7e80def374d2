import type { Material, Scene } from '../../../scene/types.js';
import { vector } from '../../../scene/vector.js';
import { compareImages, type ImageComparison } from '../../../stats/compare-images.js';
import { subtract } from '../../../stats/difference.js';
import type { Estimate } from '../../../stats/estimate.js';
import type { Check, Lab } from '../lab.js';
import { noiseReach, reading } from '../reading.js';
import { dustRoundCamera, insideCamera, rectangle } from '../scenes.js';

const blackMetal: Material = { type: 'pbrUncoupled', color: 0, metallic: 1, roughness: 1, emission: 1 };
const dielectric: Material = { type: 'pbrUncoupled', color: 0, roughness: 0.5, emission: 1 };

function room(material: Material): Scene {
  const wall = (axis: number, side: number): Scene['shapes'][number] =>
    rectangle(
      vector((i) => (i === axis ? 3 * side : 0)),
      vector((i) => (i === axis ? 0 : 3)),
      material,
    );
  return { camera: insideCamera, shapes: [0, 1, 2].flatMap((axis) => [wall(axis, -1), wall(axis, 1)]) };
}

/** What dust changes in a room of the material, and what the room reads without it. */
async function measure(
  lab: Lab,
  material: Material,
  estimator: Lab['estimator'],
  seed: number,
): Promise<[ImageComparison, Estimate]> {
  const options = { spp: lab.budget(16_384, estimator === 'light' ? 512 : 128), maxBounces: 12, estimator };
  const medium = { sigmaT: 0.15, albedo: 1, g: 0.35, bounds: dustRoundCamera(lab, 2.5) };
  const [dusty, clear] = await Promise.all([
    lab.render({ ...room(material), medium }, { ...options, seed }),
    lab.render(room(material), { ...options, seed: seed + 1 }),
  ]);
  return [compareImages(dusty, clear), clear.region()];
}

/**
 * White dust is invisible in light that is the same in every direction. Walls that also reflect spoil that a little, so
 * the residual must grow with their reflectance, and must stay when the connections to them are switched off.
 */
export const enclosure: Check = {
  name: 'enclosure',
  about: 'White dust is invisible in a glowing room, but for what the walls reflect',
  async run(lab) {
    const [[metal, metalMean], [glossy, glossyMean], [unconnected]] = await Promise.all([
      measure(lab, blackMetal, lab.estimator, 0),
      measure(lab, dielectric, lab.estimator, 2),
      measure(lab, dielectric, 'naive', 4),
    ]);
    const growth = subtract(glossy.signed, metal.signed);
    const change = subtract(unconnected.signed, glossy.signed);
    const slack = (difference: Estimate): number => (lab.isPinned ? 0 : noiseReach(difference));
    return [
      lab.near('black metal: mean with no dust', metalMean, 1.00035, { allowance: 1e-5 }),
      lab.near('dielectric: mean with no dust', glossyMean, 1.03954, { allowance: 1e-5 }),
      // The dust can only move about what the walls reflect.
      ...lab.alike('black metal, dust against none', metal, { pinned: [5e-4, 1.5e-3], allowance: 3.5e-4 }),
      reading('residual: dielectric less black metal', growth, '≥', 0, slack(growth)),
      reading(
        'residual: change with no connections',
        change,
        '=',
        0,
        0.35 * Math.abs(glossy.signed.mean) + slack(change),
      ),
    ];
  },
};
