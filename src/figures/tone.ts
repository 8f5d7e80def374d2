import type { Pixels } from '../image/types.js';
import type { ToneCurve } from './figure.js';

/** From exposed radiance, which is not negative, to linear display light from 0 to 1. */
export const toneCurves: Record<ToneCurve, (x: number) => number> = {
  reinhard: (x) => 1 - 1 / (1 + x),
  linear: (x) => Math.min(x, 1),
  // Narkowicz's fit to the ACES curve.
  filmic: (x) => (x > 7 ? 1 : (x * (2.51 * x + 0.03)) / (x * (2.43 * x + 0.59) + 0.14)),
  log: (x) => Math.min(Math.log2(1 + 256 * x) / 12, 1) ** 2.2,
};

const steps = 16383;
let srgbBytes: Uint8Array | undefined;

/** Exposure, then the tone curve, then sRGB: one byte for each value. NaN and negative values are black. */
export function toneMap(values: Float32Array, exposure: number, curve: ToneCurve = 'reinhard'): Uint8Array {
  const table = (srgbBytes ??= new Uint8Array(steps + 1).map((_, i) => {
    const x = i / steps;
    return Math.round(255 * (x <= 0.0031308 ? 12.92 * x : 1.055 * x ** (1 / 2.4) - 0.055));
  }));
  const tone = toneCurves[curve];
  const bytes = new Uint8Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const x = values[i]! * exposure;
    if (x > 0) bytes[i] = table[(tone(x) * steps + 0.5) | 0]!;
  }
  return bytes;
}

/** The luminance of one pixel of an RGB array. */
export function luminanceAt(rgb: Float32Array, pixel: number): number {
  return 0.2126 * rgb[3 * pixel]! + 0.7152 * rgb[3 * pixel + 1]! + 0.0722 * rgb[3 * pixel + 2]!;
}

/**
 * An exposure that shows the image: 1 wherever that will do, so that pictures can be compared, and else a power of
 * two. It goes by the means of blocks, which noise and small lamps hardly move. A `previous` exposure is kept
 * while it serves, so that a changing picture does not flicker.
 */
export function autoExposure({ width, height, mean }: Pixels, previous?: number): number {
  const side = 8;
  const stride = Math.ceil(Math.sqrt((width * height) / 16384));
  const sums = new Float64Array(side * side);
  const counts = new Float64Array(side * side);
  for (let y = 0; y < height; y += stride) {
    for (let x = 0; x < width; x += stride) {
      const block = Math.floor((y * side) / height) * side + Math.floor((x * side) / width);
      sums[block]! += luminanceAt(mean, y * width + x) || 0;
      counts[block]!++;
    }
  }
  const lit = sums.map((sum, block) => sum / counts[block]!).filter((value) => value > 0 && value < Infinity);
  const typical = lit.sort()[Math.floor(0.75 * lit.length)] ?? 1;
  if (previous !== undefined && typical * previous > 0.02 && typical * previous < 8) return previous;
  return typical > 0.04 && typical < 4 ? 1 : 2 ** Math.round(Math.log2(0.3 / typical));
}
