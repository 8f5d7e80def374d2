import * as z from 'zod';
import type { Figure, Rect } from '../figures/figure.js';
import { formatEstimate, formatNumber } from '../figures/format.js';
import { Showable } from '../figures/showable.js';
import { luminanceAt } from '../figures/tone.js';
import { type ImageLike, view } from '../figures/view.js';
import { check, fields, InputError } from '../support/input.js';
import { correctedPValue, type Difference } from './difference.js';
import { type Region, regionDifference, type Sampled, shareStreams } from './region-difference.js';

export interface CompareImagesOptions {
  /** The grid of tiles. Default: 6 columns and 4 rows. */
  tiles?: { columns: number; rows: number };
  /** One value a pixel, true or non-zero where it counts. Choose it from neither image's noise. Default: all. */
  mask?: ArrayLike<number | boolean>;
  /** How often `agree` may be false by noise alone. Default 0.001. */
  level?: number;
}

export interface TileDifference extends Difference {
  rect: Rect;
}

const count = z.int().min(1).max(256);
export const compareImagesFields = {
  tiles: fields({ columns: count, rows: count }),
  mask: z.custom<ArrayLike<number | boolean>>(
    (value) => Array.isArray(value) || ArrayBuffer.isView(value),
    'expected an array with one value a pixel',
  ),
  level: z.number().gt(0).lt(1),
};
const optionsSchema = fields(compareImagesFields).partial();

/** Keeps dark pixels from ruling the relative MSE. */
const DARK = 0.01;

/** How an image differs from a reference. Differences are of luminance, as shares of the reference's. */
export class ImageComparison extends Showable {
  /** The pixels that were compared. */
  readonly pixels: number;
  /** Over the whole image, with its sign: above 0 if the image is the brighter. */
  readonly signed: Difference;
  /** Row by row, less those that the mask empties. */
  readonly tiles: TileDifference[];
  /** The tile whose difference is the largest share. */
  readonly worstTile: TileDifference;
  /** The median and the 95th percentile of the pixels' absolute relative differences. */
  readonly median: number;
  readonly p95: number;
  /** Pixels left out of those two, and of nothing else, because the reference is 0 there. */
  readonly skipped: number;
  /** Over pixels and channels. */
  readonly rmse: number;
  /** The mean over pixels and channels of difference² / (reference² + 0.01). */
  readonly relativeMse: number;
  /** The chance that noise alone makes the whole image or any tile differ so much. NaN without error bars. */
  readonly pValue: number;
  /** Whether `pValue` is at least `level`. */
  readonly agree: boolean;
  /** Whether the two share samples, so that the errors are those of their paired differences. */
  readonly paired: boolean;
  readonly #images: [Sampled, Sampled];

  constructor(image: Sampled, reference: Sampled, { tiles, mask, level = 0.001 }: CompareImagesOptions) {
    super();
    const { width, height } = image;
    const whole = regionOf(width, { x: 0, y: 0, width, height }, mask);
    if (whole.pixels.length === 0) throw new InputError('options.mask: leaves no pixel to compare');
    const step = Math.max(image.replicates?.tile ?? 1, reference.replicates?.tile ?? 1);
    this.#images = [image, reference];
    this.pixels = whole.pixels.length;
    this.paired = shareStreams(image, reference);
    this.signed = regionDifference(image, reference, whole);
    this.tiles = gridOf(edges(width, tiles?.columns ?? 6, step), edges(height, tiles?.rows ?? 4, step))
      .map((rect) => regionOf(width, rect, mask))
      .filter(({ pixels }) => pixels.length > 0)
      .map((region) => ({ rect: region.rect, ...regionDifference(image, reference, region) }));
    this.worstTile = this.tiles.reduce((worst, tile) => (Math.abs(tile.mean) > Math.abs(worst.mean) ? tile : worst));
    this.pValue = correctedPValue([this.signed, ...this.tiles]);
    this.agree = this.pValue >= level;

    const lit = whole.pixels.filter((i) => luminanceAt(reference.mean, i) !== 0);
    const relative = (i: number): number => Math.abs(luminanceAt(image.mean, i) / luminanceAt(reference.mean, i) - 1);
    const sorted = new Float64Array(lit.map(relative)).sort();
    this.median = sorted[Math.floor(0.5 * sorted.length)] ?? NaN;
    this.p95 = sorted[Math.floor(0.95 * sorted.length)] ?? NaN;
    this.skipped = this.pixels - lit.length;

    let [squares, relativeSquares] = [0, 0];
    for (const pixel of whole.pixels) {
      for (let i = 3 * pixel; i < 3 * pixel + 3; i++) {
        const square = (image.mean[i]! - reference.mean[i]!) ** 2;
        squares += square;
        relativeSquares += square / (reference.mean[i]! ** 2 + DARK);
      }
    }
    this.rmse = Math.sqrt(squares / (3 * this.pixels));
    this.relativeMse = relativeSquares / (3 * this.pixels);
  }

  override toString(): string {
    const { signed, worstTile, tiles } = this;
    const verdict = this.agree ? 'They agree' : Number.isNaN(this.pValue) ? 'They lack error bars' : 'They differ';
    return [
      `${verdict}: p = ${formatNumber(this.pValue, 2)} over the whole image and ${tiles.length} tiles${this.paired ? ', paired' : ''}.`,
      `Relative difference ${formatEstimate(signed.mean, signed.stderr)} over ${this.pixels} pixels.`,
      `Worst tile ${formatEstimate(worstTile.mean, worstTile.stderr)} at (${worstTile.rect.x}, ${worstTile.rect.y}).`,
      `Pixels: median ${formatNumber(this.median, 3)}, 95th percentile ${formatNumber(this.p95, 3)}, ${this.skipped} skipped.`,
      `RMSE ${formatNumber(this.rmse, 3)}, relative MSE ${formatNumber(this.relativeMse, 3)}.`,
    ].join('\n');
  }

  figure(): Figure {
    const names: [string, string] = ['image', 'reference'];
    const viewer: Figure = { kind: 'comparison', images: this.#images, names, mode: 'difference' };
    return { kind: 'column', children: [viewer, { kind: 'text', tone: 'code', text: this.toString() }] };
  }
}

/** Cuts that fall between the tiles in which replicates are kept. */
function edges(side: number, parts: number, step: number): number[] {
  const starts = Array.from({ length: parts }, (_, i) => step * Math.floor((i * side) / parts / step));
  return [...new Set([...starts, side])];
}

/** The rectangles between the given cuts, row by row. */
export function gridOf(xs: number[], ys: number[]): Rect[] {
  const spans = (cuts: number[]): [number, number][] => cuts.slice(1).map((end, i) => [cuts[i]!, end - cuts[i]!]);
  return spans(ys).flatMap(([y, height]) => spans(xs).map(([x, width]) => ({ x, y, width, height })));
}

/** The pixels of a rectangle that the mask keeps, in an image so wide. */
export function regionOf(width: number, rect: Rect, mask?: CompareImagesOptions['mask']): Region {
  const pixels: number[] = [];
  for (let y = rect.y; y < rect.y + rect.height; y++) {
    for (let i = y * width + rect.x; i < y * width + rect.x + rect.width; i++) if (!mask || mask[i]) pixels.push(i);
  }
  return { rect, pixels };
}

function sampled(image: ImageLike, name: string): Sampled {
  const { pixels } = view(image).figure();
  const bad = pixels.mean.findIndex((value) => !Number.isFinite(value));
  if (bad >= 0) throw new InputError(`${name}: pixel ${Math.floor(bad / 3)} is ${pixels.mean[bad]}`);
  const { replicates, streams, stderr } = image as Partial<Sampled>;
  const { width, height, mean } = pixels;
  return { width, height, mean, stderr: stderr ? pixels.stderr : new Float32Array(mean.length), replicates, streams };
}

/**
 * Measures how an image differs from a reference, and tests whether noise explains it.
 * Errors come from a render's replicates. Other images' pixels are taken as independent, or as exact with no `stderr`.
 * @example const { signed, worstTile, agree } = compareImages(await render(scene), await loadImage('reference.exr'));
 */
export function compareImages(
  image: ImageLike,
  reference: ImageLike,
  options: CompareImagesOptions = {},
): ImageComparison {
  const checked = check(optionsSchema, options, 'options');
  const [a, b] = [sampled(image, 'image'), sampled(reference, 'reference')];
  if (a.width !== b.width || a.height !== b.height) {
    throw new InputError(`Cannot compare a ${a.width} × ${a.height} image with a ${b.width} × ${b.height} reference.`);
  }
  if (checked.mask && checked.mask.length !== a.width * a.height) {
    throw new InputError(
      `options.mask: needs one value for each of ${a.width * a.height} pixels, got ${checked.mask.length}`,
    );
  }
  return new ImageComparison(a, b, checked);
}
