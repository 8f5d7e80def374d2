// Renders for the checks of one run.
import pLimit from 'p-limit';
import { render } from '../../tracer/render.js';
import type { RenderOptions } from '../../tracer/options.js';

import type { Bench } from './lab.js';

/** Seeds that one run may use. */
export const SEEDS_A_RUN = 4096;

interface BenchOptions extends Pick<RenderOptions, 'shaderEdits' | 'heuristic'> {
  quick: boolean;
  seed: number;
  /** Renders in flight. */
  together: number;
}

/** `unmatched` holds the shader edits that no render's shader has yet had a place for. */
export function openBench({ quick, seed, together, ...changes }: BenchOptions): Bench & { unmatched: Set<string> } {
  const inTurn = pLimit(together);
  // A large image's replicates take hundreds of megabytes on the device.
  const largeInTurn = pLimit(Math.min(together, 3));
  const done = new Map<string, unknown>();
  const unmatched = new Set(changes.shaderEdits?.map(({ find }) => find));
  return {
    quick,
    unmatched,
    once<T>(key: string, work: () => T): T {
      if (!done.has(key)) done.set(key, work());
      return done.get(key) as T;
    },
    async render(scene, options) {
      const ownSeed = SEEDS_A_RUN * seed + (options.seed ?? 0);
      const isLarge = options.width! * options.height! > 2 ** 17;
      const image = await (isLarge ? largeInTurn : inTurn)(() =>
        render(scene, { ...options, ...changes, seed: ownSeed }),
      );
      for (const find of unmatched)
        if (!image.warnings.some((text) => text.endsWith(`: ${find}`))) unmatched.delete(find);
      if (image.nonFinite > 0) throw new Error(`${image.nonFinite} samples were NaN or infinite.`);
      if (!image.mean.every((value) => value >= 0 && value < Infinity))
        throw new Error('A pixel was negative or not finite.');
      return image;
    },
  };
}
