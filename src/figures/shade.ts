// Turns pictures and comparisons into 8-bit tiles, for the viewer and for static pictures alike.
import type { Pixels } from '../image/types.js';
import type { ComparisonFigure, PictureFigure, Rect, ToneCurve } from './figure.js';
import { formatNumber } from './format.js';
import { channels, type ColorMap, colorTable, palette } from './palette.js';
import { autoExposure, luminanceAt, toneMap } from './tone.js';

export type ImageFigure = PictureFigure | ComparisonFigure;

/** How an image is being looked at. */
export interface Look {
  mode: NonNullable<ImageFigure['mode']>;
  exposure: number;
  curve: ToneCurve;
  /** A key of the figure's `layers`. Default: its own pixels. */
  layer?: string;
}

/** RGB bytes, row 0 on top. */
export interface Tile {
  width: number;
  height: number;
  rgb: Uint8Array;
}

/** What the colours of a tile stand for. Values beyond its ends take the end's colour. */
export interface Scale {
  label: string;
  map: ColorMap;
  min: number;
  max: number;
  log: boolean;
}

/** The colour of a value that is missing: NaN, or in no category. */
const missing = [64, 64, 64];

/** The look that a figure asks for, with what it leaves open filled in. */
export function initialLook(figure: ImageFigure, previousExposure?: number): Look {
  const usual = figure.kind === 'comparison' ? 'wipe' : figure.categories ? 'categories' : 'color';
  const exposure = figure.exposure ?? autoExposure(imagesOf(figure).at(-1)!, previousExposure);
  return { mode: figure.mode ?? usual, exposure, curve: figure.curve ?? 'reinhard' };
}

/** The one or two images behind a figure. */
export function imagesOf(figure: ImageFigure, layer?: string): [Pixels, ...Pixels[]] {
  return figure.kind === 'comparison' ? figure.images : [figure.layers?.[layer ?? ''] ?? figure.pixels];
}

/** The difference in luminance at a pixel, in units of its standard error. The images are taken to be independent. */
export function zScoreAt(a: Pixels, b: Pixels, pixel: number): number {
  const difference = luminanceAt(a.mean, pixel) - luminanceAt(b.mean, pixel);
  const error = Math.hypot(luminanceAt(a.stderr, pixel), luminanceAt(b.stderr, pixel));
  return difference === 0 && error === 0 ? 0 : difference / error;
}

/** Shades `window` of a figure, reduced by a whole factor until no side is longer than `maxSide`. */
export function shade(
  figure: ImageFigure,
  look: Look,
  maxSide: number,
  window?: Rect,
): { tiles: Tile[]; scale?: Scale } {
  const images = imagesOf(figure, look.layer);
  const [a, b = a] = images;
  const rect = window ?? { x: 0, y: 0, width: a.width, height: a.height };
  const step = Math.ceil(Math.max(rect.width, rect.height) / maxSide);
  const grid = {
    rect,
    step,
    stride: a.width,
    width: Math.ceil(rect.width / step),
    height: Math.ceil(rect.height / step),
  };
  const tile = (rgb: Uint8Array): Tile => ({ width: grid.width, height: grid.height, rgb });
  const mapped = (value: (pixel: number) => number, scale: Scale): { tiles: Tile[]; scale: Scale } => ({
    tiles: [tile(colorize(reduce(grid, value, scale.map === 'diverging' ? 'extreme' : 'mean'), scale))],
    scale,
  });
  const logarithmic = (label: string, value: (pixel: number) => number): ReturnType<typeof mapped> => {
    const sizes = magnitudes(a, value);
    const max = 10 ** Math.ceil(Math.log10(sizes[Math.floor(0.999 * sizes.length)] ?? 1));
    const low = 10 ** Math.floor(Math.log10(sizes[Math.floor(0.02 * sizes.length)] ?? 1));
    return mapped(value, {
      label,
      map: 'sequential',
      log: true,
      min: Math.min(max / 10, Math.max(low, max / 1e6)),
      max,
    });
  };

  switch (look.mode) {
    case 'falseColor':
      return logarithmic('luminance', (i) => luminanceAt(a.mean, i));
    case 'noise':
      return logarithmic('standard error', (i) => luminanceAt(a.stderr, i));
    case 'relativeNoise':
      return logarithmic('error / mean', (i) => luminanceAt(a.stderr, i) / Math.abs(luminanceAt(a.mean, i)));
    case 'difference': {
      const difference = (i: number): number => luminanceAt(a.mean, i) - luminanceAt(b.mean, i);
      const sizes = magnitudes(a, difference);
      const max = Number((sizes[Math.floor(0.98 * sizes.length)] ?? 1).toPrecision(1));
      return mapped(difference, { label: 'difference', map: 'diverging', log: false, min: -max, max });
    }
    case 'zScore':
      return mapped((i) => zScoreAt(a, b, i), { label: 'z-score', map: 'diverging', log: false, min: -4, max: 4 });
    case 'categories': {
      const { index } = (figure as PictureFigure).categories!;
      const colors = palette.map(channels);
      const rgb = new Uint8Array(grid.width * grid.height * 3);
      reduce(grid, (i) => index[i]!, 'first').forEach((k, i) => rgb.set(colors[k % colors.length] ?? missing, 3 * i));
      return { tiles: [tile(rgb)] };
    }
    default:
      return { tiles: images.map(({ mean }) => tile(toneMap(reduceRgb(grid, mean), look.exposure, look.curve))) };
  }
}

/** The values at the start, the middle and the end of a scale. */
export function scaleLabels({ min, max, log }: Scale): string[] {
  return [min, log ? Math.sqrt(min * max) : (min + max) / 2, max].map(
    (value, i) => ['≤ ', '', '≥ '][i] + formatNumber(value, 2),
  );
}

/** RGB bytes for `values` along a scale. */
export function colorize(values: ArrayLike<number>, { map, min, max, log }: Scale): Uint8Array {
  const table = colorTable(map);
  const warp = log ? (x: number): number => Math.log(Math.max(x, 0)) : (x: number): number => x;
  const [start, span] = [warp(min), warp(max) - warp(min)];
  const rgb = new Uint8Array(3 * values.length);
  for (let i = 0; i < values.length; i++) {
    const entry = 3 * Math.round(255 * Math.min(1, Math.max(0, (warp(values[i]!) - start) / span)));
    for (let c = 0; c < 3; c++) rgb[3 * i + c] = entry >= 0 ? table[entry + c]! : missing[c]!;
  }
  return rgb;
}

/** The sorted sizes of a sample of the finite values that are not zero. */
function magnitudes({ width, height }: Pixels, value: (pixel: number) => number): Float64Array {
  const count = Math.min(width * height, 20011);
  return Float64Array.from({ length: count }, (_, i) => Math.abs(value(Math.floor((i * width * height) / count))))
    .filter((size) => size > 0 && size < Infinity)
    .sort();
}

/** Blocks of `step` by `step` pixels over `rect` of an image that is `stride` wide. */
interface Grid {
  rect: Rect;
  step: number;
  stride: number;
  width: number;
  height: number;
}

/** One value a block. Signed values keep their extreme, as a mean would cancel them. */
function reduce(grid: Grid, value: (pixel: number) => number, keep: 'mean' | 'extreme' | 'first'): Float32Array {
  const { rect, step, stride, width, height } = grid;
  const reduced = new Float32Array(width * height);
  for (let block = 0; block < reduced.length; block++) {
    const [left, top] = [(block % width) * step, Math.floor(block / width) * step];
    const side = keep === 'first' ? 1 : step;
    const [right, bottom] = [Math.min(left + side, rect.width), Math.min(top + side, rect.height)];
    let kept = 0;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const next = value((rect.y + y) * stride + rect.x + x);
        if (keep !== 'extreme') kept += next / ((right - left) * (bottom - top));
        else if (!(Math.abs(next) <= Math.abs(kept))) kept = next;
      }
    }
    reduced[block] = kept;
  }
  return reduced;
}

function reduceRgb({ rect, step, stride, width, height }: Grid, rgb: Float32Array): Float32Array {
  if (step === 1 && width === stride) return rgb.subarray(3 * rect.y * stride, 3 * (rect.y + height) * stride);
  const reduced = new Float32Array(3 * width * height);
  for (let y = 0; y < rect.height; y++) {
    const row = Math.floor(y / step);
    const rows = Math.min(step, rect.height - row * step);
    let from = 3 * ((rect.y + y) * stride + rect.x);
    for (let column = 0, to = 3 * row * width; column < width; column++, to += 3) {
      const columns = Math.min(step, rect.width - column * step);
      const weight = 1 / (rows * columns);
      for (const end = from + 3 * columns; from < end; from += 3) {
        reduced[to]! += weight * rgb[from]!;
        reduced[to + 1]! += weight * rgb[from + 1]!;
        reduced[to + 2]! += weight * rgb[from + 2]!;
      }
    }
  }
  return reduced;
}
