// Which pixels an error is measured over.
import { luminanceAt } from '../figures/tone.js';
import type { Pixels } from '../image/types.js';
import type { Scene } from '../scene/types.js';
import { render } from '../tracer/render.js';

/** 1 for each pixel whose luminance is in the range. The default leaves out the dark and the lamps' own pixels. */
export function litPixels({ width, height, mean }: Pixels, [low, high]: readonly number[] = [0.002, 8]): Uint8Array {
  return Uint8Array.from({ length: width * height }, (_, pixel) => {
    const luminance = luminanceAt(mean, pixel);
    return Number(luminance >= low! && luminance <= high!);
  });
}

/**
 * 1 for each pixel that neither shows a glowing shape or the sun, nor touches one that does. With a box filter a lamp's
 * edge has more noise than all the rest of an image, and the same for every estimator.
 */
export async function awayFromLamps(scene: Scene, size: { width: number; height: number }): Promise<Uint8Array> {
  const { width, height } = size;
  const bare = { ...scene, medium: undefined, depthFog: undefined, sky: undefined };
  const { mean } = await render(bare, { width, height, spp: 256, replicates: 1, maxBounces: 0, estimator: 'naive' });
  const mask = new Uint8Array(width * height).fill(1);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (luminanceAt(mean, y * width + x) === 0) continue;
      for (let row = Math.max(y - 1, 0); row <= Math.min(y + 1, height - 1); row++) {
        mask.fill(0, row * width + Math.max(x - 1, 0), row * width + Math.min(x + 2, width));
      }
    }
  }
  return mask;
}
