// What the per-technique layers of an image say.
import type { PictureFigure } from '../figures/figure.js';
import { luminanceAt } from '../figures/tone.js';
import { InputError } from '../support/input.js';
import { type Technique, techniqueNames } from '../tracer/options.js';
import type { ImageData, Pixels } from './types.js';

/** One technique's part in an image. */
export interface TechniqueImages {
  /** With its MIS weights. These sum to the whole image. */
  weighted: Pixels;
  /** What it would give alone, over the paths that it can make. */
  unweighted: Pixels;
  /** For each pixel, the weighted luminance over the unweighted. NaN where it found nothing. */
  meanWeight: Float32Array;
  /** The variance of its weighted image times spp, for each pixel and channel. */
  variance: Float32Array;
}

export function techniquesOf({ layers, spp, width, height }: ImageData): Partial<Record<Technique, TechniqueImages>> {
  const entries = techniqueNames
    .filter((name) => name in layers)
    .map((name) => {
      const [weighted, unweighted] = [layers[name]!, layers[`${name} unweighted`]!];
      const meanWeight = Float32Array.from(
        { length: width * height },
        (_, pixel) => luminanceAt(weighted.mean, pixel) / luminanceAt(unweighted.mean, pixel),
      );
      return [
        name,
        { weighted, unweighted, meanWeight, variance: weighted.stderr.map((error) => error * error * spp) },
      ];
    });
  return Object.fromEntries(entries);
}

export function winners({ layers, width, height }: ImageData): PictureFigure['categories'] {
  const names = techniqueNames.filter((name) => name in layers);
  if (names.length === 0)
    throw new InputError("This image has no techniques to show. Render it with layers: 'techniques'.");
  const index = Int8Array.from({ length: width * height }, (_, pixel) => {
    const lights = names.map((name) => luminanceAt(layers[name]!.mean, pixel));
    return Math.max(...lights) > 0 ? lights.indexOf(Math.max(...lights)) : -1;
  });
  return { names, index };
}
