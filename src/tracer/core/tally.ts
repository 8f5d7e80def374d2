// Turns the counts of tally.wgsl into what the user should know.
import { floats } from '../../gpu/gpu.js';
import type { Features } from '../../gpu/assemble.js';
import { HEAVY_TAIL } from '../../image/skew.js';
import { extinction } from '../../scene/check.js';
import { boxAround, boxAt, isEmpty, overlap } from '../../scene/vector.js';
import type { Job } from '../job.js';

/** Fewer lucky hits than this, and an error bar is itself mostly noise. */
const ENOUGH_HITS = 30;
export const BLACK =
  'The image is black: no light reached the camera. Check that the scene has a light, and that nothing shuts it or the camera in.';

export interface Findings {
  nonFinite: number;
  warnings: string[];
  /** The user's MIS weights do not sum to 1. */
  wrongWeights: boolean;
}

export function readTally(
  words: Uint32Array,
  { scene, settings, strategy }: Job,
  has: Features,
  spp: number,
  isLit: () => boolean,
): Findings {
  const [nonFinite = 0, retired = 0, loneHits = 0, tangled = 0] = words;
  const [shortfall = 0, excess = 0] = floats(words).subarray(4);
  const pixels = settings.width * settings.height;
  const warnings: string[] = [];
  if (nonFinite > 0) warnings.push(`${nonFinite} samples were NaN or infinite, and add nothing to the image.`);
  if (tangled > 0)
    warnings.push(`${tangled} lines crossed more than 256 surfaces, and were not followed to their end.`);
  if (retired > 1e-3 * pixels * spp && isLit()) {
    warnings.push(
      `The light may be diverging: ${Number(((100 * retired) / (pixels * spp)).toPrecision(2))}% of paths had lost almost nothing ` +
        'after hundreds of bounces, so the mean and its error bars cannot be trusted. Lower an albedo, or set maxBounces.',
    );
  }
  if (!isLit()) warnings.push(BLACK);
  const wrongWeights = shortfall > 0 || excess > 0;
  if (wrongWeights) {
    const [low, high] = [1 - shortfall, 1 + excess].map((sum) => sum.toPrecision(4));
    warnings.push(
      `The heuristic's weights do not sum to 1 (sums ranged within ${low} to ${high}), so the image is biased.`,
    );
  }

  // A caustic that no light path brings is found by luck, as all light is with no connections.
  const unaimed = !has.CONNECTS && !has.LIGHT_PATHS && (has.LAMPS || has.SUN || has.GLOW);
  const byLuck =
    strategy.shares[0]! > 0 && (unaimed || (has.SUN && (loneHits > 0 || (has.SPECULAR && !has.LIGHT_PATHS))));
  const scatters = settings.maxBounces !== 0 && settings.maxDiffuseBounces !== 0;
  if (byLuck && scatters && loneHits < Math.min(ENOUGH_HITS, 0.02 * spp) * pixels) {
    const region = Math.ceil((ENOUGH_HITS * pixels) / loneHits);
    const reach = region < pixels ? `regions under about ${region} pixels` : 'the whole image';
    warnings.push(
      `${HEAVY_TAIL} bounces alone found a small light only ${loneHits} times, so the error bars of ${reach} ` +
        `cannot be trusted. Take more samples${unaimed ? ', or connect to the lights' : ''}.`,
    );
  }
  const air = extinction(scene.medium) > 0 ? scene.medium : undefined;
  const isInAir =
    air &&
    (!air.bounds || !isEmpty(overlap(boxAt(scene.camera.position, 0), boxAround([air.bounds.min, air.bounds.max]))));
  if (
    isInAir &&
    scatters &&
    strategy.shares.every((share, place) => place === 3 || share === 0 || strategy.estimator === 'light') &&
    has.SPLATS
  ) {
    warnings.push(
      `${HEAVY_TAIL} light paths that scatter beside a camera in the medium have infinite variance, so the error bars ` +
        "cannot be trusted. Use 'bidirectional' or 'auto'.",
    );
  }
  return { nonFinite, warnings, wrongWeights };
}
