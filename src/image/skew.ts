// Rare bright samples make replicates lopsided, and an interval that has missed them is both too low and too narrow.
import type { Size } from './replicates.js';
import type { Replicates } from './types.js';

const [COLUMNS, ROWS] = [6, 4];

/**
 * Past this `tileSkew`, 95% intervals for tiles hold the truth under 93% of the time. Fitted to the lamp in fog, dense
 * fog and the Cornell box. With no skew the figure scatters about 0 by 0.1 to 0.2.
 */
export const MOST_SKEW = 0.95;

/** How every warning about untrustworthy error bars begins. */
export const HEAVY_TAIL = 'Heavy tail:';
export const SKEWED = `${HEAVY_TAIL} rare bright samples rule the noise, so the error bars of pixels and small regions are too narrow. Take more samples.`;

/** The warnings, with `SKEWED` among them if these replicates call for it and no other names a heavy tail. */
export function withSkewWarning(warnings: string[], size: Size, replicates: Replicates): string[] {
  const others = warnings.filter((warning) => warning !== SKEWED);
  const isNamed = others.some((warning) => warning.startsWith(HEAVY_TAIL));
  return !isNamed && tileSkew(size, replicates) > MOST_SKEW ? [...others, SKEWED] : others;
}

/** The skewness of the replicates' means, averaged over 6 × 4 tiles and scaled to 16 replicates. 0 with under 8. */
export function tileSkew({ width, height }: Size, { tile, samples, means }: Replicates): number {
  const count = samples.length;
  if (count < 8) return 0;
  const [across, down] = [Math.ceil(width / tile), Math.ceil(height / tile)];
  const sums = new Float64Array(COLUMNS * ROWS * count);
  for (let line = 0, at = 0; line < count * down; line++) {
    const first = COLUMNS * Math.floor(((line % down) * ROWS) / down);
    for (let column = 0; column < COLUMNS; column++) {
      const end = 3 * (line * across + Math.floor(((column + 1) * across) / COLUMNS));
      let sum = 0;
      for (; at < end; at++) sum += means[at]!;
      sums[(first + column) * count + Math.floor(line / down)]! += sum;
    }
  }

  let [skews, noisy] = [0, 0];
  for (let first = 0; first < sums.length; first += count) {
    const values = sums.subarray(first, first + count);
    let [mean, second, third] = [0, 0, 0];
    for (const value of values) mean += value / count;
    for (const value of values) {
      const square = ((value - mean) * (value - mean)) / count;
      second += square;
      third += square * (value - mean);
    }
    // Rounding is no noise.
    if (!(second > (1e-6 * mean) ** 2)) continue;
    skews += third / second ** 1.5;
    noisy++;
  }
  // A few noisy tiles could be skewed by chance.
  return (skews / Math.max(noisy, 6)) * Math.sqrt(16 / count);
}
