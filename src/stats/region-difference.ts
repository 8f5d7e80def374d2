// The difference of two images' mean luminance over some pixels, with an error that allows for what ties them together.
import type { Rect } from '../figures/figure.js';
import { luminanceAt } from '../figures/tone.js';
import { replicateMeans } from '../image/replicates.js';
import type { ImageData, Pixels } from '../image/types.js';
import { luminance } from '../scene/vector.js';
import { type Difference, subtract, testDifference } from './difference.js';
import { type Estimate, estimate } from './estimate.js';

/** An image, with its replicates and sample streams if it has them. */
export type Sampled = Pixels & Partial<Pick<ImageData, 'replicates' | 'streams'>>;

/** The pixels of a rectangle that are counted, by index. */
export interface Region {
  rect: Rect;
  pixels: number[];
}

export const shareStreams = (a: Sampled, b: Sampled): boolean =>
  a.streams?.some((stream) => b.streams?.includes(stream)) ?? false;

/** Each replicate's mean luminance, unless the image has none or keeps them only for tiles that the region cuts. */
export function byReplicate(image: Sampled, { rect, pixels }: Region): number[] | undefined {
  const { replicates, width, height } = image;
  if (!replicates) return undefined;
  if (replicates.tile === 1) {
    const sum = (first: number): number => pixels.reduce((all, i) => all + luminanceAt(replicates.means, first + i), 0);
    return replicates.samples.map((_, replicate) => sum(replicate * width * height) / pixels.length);
  }
  if (pixels.length < rect.width * rect.height) return undefined;
  return replicateMeans(image, replicates, rect).colors.map(luminance);
}

function meanOf(image: Sampled, { pixels }: Region, values?: number[]): Estimate {
  const mean = pixels.reduce((sum, i) => sum + luminanceAt(image.mean, i), 0) / pixels.length;
  if (values) return { ...estimate(values, image.replicates!.samples), mean };
  // The channels of one pixel rise and fall together, so their errors add as they are.
  const variance = pixels.reduce((sum, i) => sum + luminanceAt(image.stderr, i) ** 2, 0);
  return { mean, stderr: Math.sqrt(variance) / pixels.length, dof: Infinity };
}

/** What each replicate adds to the error of the mean, scaled so that the squares sum to its variance. */
function residuals(values: number[], samples: number[]): number[] {
  const total = samples.reduce((sum, count) => sum + count);
  const { mean } = estimate(values, samples);
  return values.map((value, i) => ((samples[i]! / total) * (value - mean)) / Math.sqrt(1 - samples[i]! / total));
}

/** Whether replicate i of one shares samples with replicate i of the other and with no other, as after `refine`. */
function areAligned(a: Sampled, b: Sampled): boolean {
  const shared = a.streams!.filter((stream) => b.streams!.includes(stream));
  return shared.every((stream, i) => a.streams![i] === stream && b.streams![i] === stream);
}

/** `image` minus `reference`. Results that share streams are paired, replicate by replicate. */
export function regionDifference(image: Sampled, reference: Sampled, region: Region): Difference {
  const [first, second] = [byReplicate(image, region), byReplicate(reference, region)];
  const [a, b] = [meanOf(image, region, first), meanOf(reference, region, second)];
  const difference = subtract(a, b);
  if (shareStreams(image, reference)) {
    difference.dof = Math.min(a.dof, b.dof);
    // Where the pairs are not known, no correlation can make the error larger than this.
    difference.stderr = a.stderr + b.stderr;
    if (first && second && areAligned(image, reference)) {
      const [x, y] = [residuals(first, image.replicates!.samples), residuals(second, reference.replicates!.samples)];
      difference.stderr = Math.hypot(...(x.length > y.length ? x : y).map((_, i) => (x[i] ?? 0) - (y[i] ?? 0)));
    }
  }
  return testDifference(difference, b.mean);
}
