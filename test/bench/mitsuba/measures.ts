import type { Renderer, Shot } from './renderer.js';

const average = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
export const powerOfFour = (near: number): number => 4 ** Math.round(Math.log2(near) / 2);
let lastSeed = 0;

/** Renders `count` images of about `seconds` each, at a power of four samples a pixel, on seeds never used before. */
export async function series(renderer: Renderer, first: Shot, seconds: number, count: number): Promise<Shot[]> {
  const most = 2 ** 30 / (first.pixels.length / 3); // One launch of Mitsuba's holds fewer than 2³² samples.
  let spp = powerOfFour(first.spp);
  // A driver may finish compiling during the first render, so that one is not timed.
  let shot = await renderer.render(spp, ++lastSeed);
  // A short render is mostly overhead, so the estimate is low, and is made again until it stands.
  for (;;) {
    const next = powerOfFour(Math.min((spp * seconds) / shot.seconds, most));
    if (next <= spp) break;
    shot = await renderer.render((spp = next), ++lastSeed);
  }
  const shots = [shot];
  while (shots.length < count) shots.push(await renderer.render(spp, ++lastSeed));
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
  const tiles = keep.map((_, i) => tileOf(i));
  /** For each image, the sum over each tile, and last over them all. */
  const [ourSums, theirSums] = [ours, theirs].map((shots) =>
    shots.map(({ pixels }) => {
      const sums = new Float64Array(13);
      for (let i = 0; i < keep.length; i++) {
        if (keep[i]) sums[tiles[i]!]! += pixels[3 * i]! + pixels[3 * i + 1]! + pixels[3 * i + 2]!;
      }
      sums[12] = sums.reduce((sum, value) => sum + value);
      return sums;
    }),
  );
  const total = (images: Float64Array[], tile = 12): { mean: number; variance: number } => {
    const sums = images.map((image) => image[tile]!);
    const mean = average(sums);
    return { mean, variance: average(sums.map((sum) => (sum - mean) ** 2)) / (sums.length - 1) };
  };
  const scores = Array.from({ length: 12 }, (_, tile) => {
    const [a, b] = [total(ourSums!, tile), total(theirSums!, tile)];
    return a.mean === b.mean ? 0 : Math.abs(a.mean - b.mean) / Math.sqrt(a.variance + b.variance);
  });
  const [a, b] = [total(ourSums!), total(theirSums!)];
  return { ratio: a.mean / b.mean, error: Math.sqrt(a.variance + b.variance) / b.mean, worstTile: Math.max(...scores) };
}
