// Holds a render against pbrt-v3's converged ones in data/references.
import godRays from '../../../data/references/god-rays.tiles.json';
import lampInFog from '../../../data/references/lamp-in-fog.tiles.json';
import type { RenderedImage } from '../../image/rendered-image.js';
import { luminance } from '../../scene/vector.js';
import { gridOf, type TileDifference } from '../../stats/compare-images.js';
import { correctedPValue, type Difference, subtract, testDifference } from '../../stats/difference.js';
import type { Estimate } from '../../stats/estimate.js';

/** Of `scenes.NAME({ lambertian: true })`, with the box filter and no bounce limit. */
export const pbrtReferences = { lampInFog, godRays };

/** The references' errors come from 32 batches. */
const DOF = 31;

export interface PbrtComparison {
  /** The whole image's mean luminance, ours and theirs. */
  measured: Estimate;
  expected: Estimate;
  signed: Difference;
  /** Red, green and blue over the whole image. */
  channels: Difference[];
  tiles: TileDifference[];
  /** Corrected for testing the whole image, its channels and 24 tiles. */
  pValue: number;
}

/** `image` is 96 × 72 (or 48 × 36) for the lamp, and 160 × 100 for the god rays. */
export function compareWithPbrt(image: RenderedImage, name: keyof typeof pbrtReferences): PbrtComparison {
  const reference = pbrtReferences[name];
  const theirs = (mean: number | number[], stderr: number | number[]): Estimate => ({
    mean: luminance(mean),
    stderr: luminance(stderr),
    dof: DOF,
  });
  const test = (ours: Estimate, other: Estimate): Difference => testDifference(subtract(ours, other), other.mean);
  const scaled = (cuts: number[]): number[] => cuts.map((cut) => (cut * image.width) / reference.width);
  const [means, errors] = [reference.tileMean.flat(), reference.tileStderr.flat()];

  const [measured, expected] = [image.region(), theirs(reference.mean, reference.stderr)];
  const signed = test(measured, expected);
  const channels = measured.channels.map((ours, i) => test(ours, theirs(reference.mean[i]!, reference.stderr[i]!)));
  const tiles = gridOf(scaled(reference.tileEdgesX), scaled(reference.tileEdgesY)).map((rect, i) => ({
    rect,
    ...test(image.region(rect), theirs(means[i]!, errors[i]!)),
  }));
  return { measured, expected, signed, channels, tiles, pValue: correctedPValue([signed, ...channels, ...tiles]) };
}
