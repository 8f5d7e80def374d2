// Each replicate's tile means, which give a region its error bar even where light paths tie its pixels together.
import type { Rect } from '../figures/figure.js';
import { luminance } from '../scene/vector.js';
import { type Estimate, estimate } from '../stats/estimate.js';
import { InputError } from '../support/input.js';
import type { Replicates } from './types.js';

/** A result keeps whole replicates up to this size, and tiles of them past it. */
const REPLICATE_BYTES = 2 ** 24;

export interface Size {
  width: number;
  height: number;
}

/** The mean luminance of a region. */
export interface RegionEstimate extends Estimate {
  /** Red, green and blue. */
  channels: Estimate[];
  /** The pixels that were measured: on a large image, the tiles nearest to what was asked for. */
  rect: Rect;
}

/** The smallest power of two for which the tiles fit the budget, with room for 16 replicates at least. */
export function replicateTile(width: number, height: number, replicates: number): number {
  let tile = 1;
  while (12 * Math.max(replicates, 16) * Math.ceil(width / tile) * Math.ceil(height / tile) > REPLICATE_BYTES)
    tile *= 2;
  return tile;
}

function snap(size: Size, tile: number, { x, y, width, height }: Rect): Rect {
  const isWhole = [x, y, width, height].every(Number.isInteger);
  if (!isWhole || x < 0 || y < 0 || width < 1 || height < 1 || x + width > size.width || y + height > size.height) {
    const given = JSON.stringify({ x, y, width, height });
    throw new InputError(
      `region: needs whole x, y, width and height inside the ${size.width} × ${size.height} image, got ${given}`,
    );
  }
  const along = (start: number, length: number, side: number): [number, number] => {
    const low = tile * Math.min(Math.round(start / tile), Math.ceil(side / tile) - 1);
    const high = start + length === side ? side : Math.max(tile * Math.round((start + length) / tile), low + tile);
    return [low, Math.min(high, side) - low];
  };
  const [[left, across], [top, down]] = [along(x, width, size.width), along(y, height, size.height)];
  return { x: left, y: top, width: across, height: down };
}

/** Each replicate's mean RGB over a rectangle of whole tiles. */
function meansOver(size: Size, { tile, samples, means }: Replicates, rect: Rect): number[][] {
  const columns = Math.ceil(size.width / tile);
  return samples.map((_, replicate) => {
    let [red, green, blue] = [0, 0, 0];
    for (let y = rect.y; y < rect.y + rect.height; y += tile) {
      const rows = Math.min(tile, size.height - y);
      let at = ((replicate * means.length) / samples.length + (3 * (y * columns + rect.x)) / tile) | 0;
      for (let x = rect.x; x < rect.x + rect.width; x += tile) {
        const pixels = rows * Math.min(tile, size.width - x);
        red += pixels * means[at++]!;
        green += pixels * means[at++]!;
        blue += pixels * means[at++]!;
      }
    }
    return [red, green, blue].map((sum) => sum / (rect.width * rect.height));
  });
}

/** Each replicate's mean RGB over the tiles nearest to a rectangle, and those tiles. */
export function replicateMeans(size: Size, replicates: Replicates, asked: Rect): { colors: number[][]; rect: Rect } {
  const rect = snap(size, replicates.tile, asked);
  return { colors: meansOver(size, replicates, rect), rect };
}

export function regionEstimate(size: Size, replicates: Replicates, asked: Rect): RegionEstimate {
  const { colors, rect } = replicateMeans(size, replicates, asked);
  const of = (value: (color: number[]) => number): Estimate => estimate(colors.map(value), replicates.samples);
  return { ...of(luminance), channels: [0, 1, 2].map((channel) => of((color) => color[channel]!)), rect };
}

function coarsen(size: Size, fine: Replicates, tile: number): Replicates {
  if (fine.tile === tile) return fine;
  const [columns, rows] = [Math.ceil(size.width / tile), Math.ceil(size.height / tile)];
  const means = new Float32Array(3 * columns * rows * fine.samples.length);
  for (let i = 0; i < columns * rows; i++) {
    const [x, y] = [tile * (i % columns), tile * Math.floor(i / columns)];
    const rect = { x, y, width: Math.min(tile, size.width - x), height: Math.min(tile, size.height - y) };
    meansOver(size, fine, rect).forEach((color, replicate) => means.set(color, 3 * (replicate * columns * rows + i)));
  }
  return { tile, samples: fine.samples, means };
}

/** The replicates of two independent results. Past `most` of them, each further one joins the lightest so far. */
export function poolReplicates(size: Size, first: Replicates, second: Replicates, most: number): Replicates {
  const tile = Math.max(first.tile, second.tile);
  const parts = [coarsen(size, first, tile), coarsen(size, second, tile)];
  const each = parts[0]!.means.length / first.samples.length;
  const samples = new Array<number>(Math.min(first.samples.length + second.samples.length, most)).fill(0);
  const means = new Float32Array(each * samples.length);
  for (const part of parts) {
    part.samples.forEach((count, replicate) => {
      const slot = samples.indexOf(Math.min(...samples));
      const share = count / (samples[slot]! += count);
      for (let i = 0; i < each; i++) {
        means[slot * each + i]! += share * (part.means[replicate * each + i]! - means[slot * each + i]!);
      }
    });
  }
  return { tile, samples, means };
}
