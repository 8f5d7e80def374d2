import type { Renderer, Shot } from './renderer.js';

const average = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
let lastSeed = 0;

/** Renders `count` images of about `seconds` each, at a power of four samples a pixel, on seeds never used before. */
export async function series(renderer: Renderer, first: Shot, seconds: number, count: number): Promise<Shot[]> {
  // One launch of Mitsuba's holds fewer than 2³² samples.
  const most = Math.floor(Math.log2(2 ** 31 / (first.pixels.length / 3)) / 2);
  let power = Math.round(Math.log2(first.spp) / 2);
  // A driver may finish compiling during the first render, so that one is not timed.
  let shot = await renderer.render(4 ** power, ++lastSeed);
  // A short render is mostly overhead, so the estimate is low, and is made again until it stands.
  for (;;) {
    const next = Math.min(power + Math.round(Math.log2(seconds / shot.seconds) / 2), most);
    if (next <= power) break;
    shot = await renderer.render(4 ** (power = next), ++lastSeed);
  }
  const shots = [shot];
  while (shots.length < count) shots.push(await renderer.render(4 ** power, ++lastSeed));
  return shots;
}

/** Each pixel's variance from one image to the next, averaged over its channels. With no bias this is its MSE. */
export function variances(shots: Shot[]): Float64Array {
  const result = new Float64Array(shots[0]!.pixels.length / 3);
  for (let i = 0; i < 3 * result.length; i++) {
    let [sum, squares] = [0, 0];
    for (const { pixels } of shots) sum += pixels[i]!;
    for (const { pixels } of shots) squares += (pixels[i]! - sum / shots.length) ** 2;
    result[Math.floor(i / 3)]! += squares / (3 * (shots.length - 1));
  }
  return result;
}

export function medianSeconds(shots: Shot[]): number {
  return shots.map((shot) => shot.seconds).sort((a, b) => a - b)[(shots.length - 1) >> 1]!;
}

/** 1 / (MSE × seconds) over the pixels that `keep` marks, less the share `trim` of them that vary most. */
export function efficiency(shots: Shot[], keep?: Uint8Array, trim = 0): number {
  const kept = variances(shots).filter((_, i) => !keep || keep[i]);
  const used = trim > 0 ? kept.sort().subarray(0, Math.ceil(kept.length * (1 - trim))) : kept;
  return used.length / used.reduce((sum, value) => sum + value, 0) / medianSeconds(shots);
}

/** Marks the pixels that neither show a lamp nor touch one that does, from an image of what glows. */
export function awayFromLamps(glow: Float32Array, width: number, sky: number): Uint8Array {
  const keep = new Uint8Array(glow.length / 3).fill(1);
  for (let i = 0; i < keep.length; i++) {
    if (Math.max(glow[3 * i]!, glow[3 * i + 1]!, glow[3 * i + 2]!) <= 1.001 * sky) continue;
    const [left, right] = [i % width > 0 ? 1 : 0, i % width < width - 1 ? 1 : 0];
    for (const at of [i - width, i, i + width]) if (at >= 0) keep.fill(0, at - left, at + right + 1);
  }
  return keep;
}

export interface Agreement {
  /** Our mean over theirs, and its standard error. */
  ratio: number;
  error: number;
  /** The largest difference in a 4 × 3 grid of tiles, in standard errors. */
  worstTile: number;
}

/** Compares two series of images over the pixels that `keep` marks. */
export function agreement(ours: Shot[], theirs: Shot[], width: number, keep: Uint8Array): Agreement {
  const height = keep.length / width;
  const tileOf = (i: number): number =>
    Math.floor((4 * (i % width)) / width) + 4 * Math.floor((3 * Math.floor(i / width)) / height);
  const total = (shots: Shot[], tile?: number): { mean: number; variance: number } => {
    const inside = keep.map((kept, i) => (tile === undefined || tileOf(i) === tile ? kept : 0));
    const sums = shots.map(({ pixels }) =>
      pixels.reduce((sum, value, i) => sum + value * inside[Math.floor(i / 3)]!, 0),
    );
    const mean = average(sums);
    return { mean, variance: average(sums.map((sum) => (sum - mean) ** 2)) / (sums.length - 1) };
  };
  const scores = Array.from({ length: 12 }, (_, tile) => {
    const [a, b] = [total(ours, tile), total(theirs, tile)];
    return a.mean === b.mean ? 0 : Math.abs(a.mean - b.mean) / Math.sqrt(a.variance + b.variance);
  });
  const [a, b] = [total(ours), total(theirs)];
  return { ratio: a.mean / b.mean, error: Math.sqrt(a.variance + b.variance) / b.mean, worstTile: Math.max(...scores) };
}
