// The glow grid keeps each cell's brightest glow with `atomicMax`, which takes whole numbers. So a brightness needs a
// whole-number code that keeps its order. Code 0 means "never seen".

/** The log code covers 2⁻⁴⁰ to 2⁴⁰. */
const STOPS = 40;
/** Float32 counts exactly up to here, so a shader can work the code out. */
const LARGEST_CODE = 2 ** 24;
/** Log codes for each doubling of brightness: 209,715.2. */
export const codesPerStop: number = LARGEST_CODE / (2 * STOPS);

/** The log code of a brightness, from 1 to 2²⁴. What does not glow has code 0. */
export function logCode(brightness: number): number {
  if (!(brightness > 0)) return 0;
  const stops = Math.min(Math.max(Math.log2(brightness), -STOPS), STOPS) + STOPS;
  return Math.min(1 + Math.round(stops * codesPerStop), LARGEST_CODE);
}

/** The brightness that a log code stands for, within 4 parts in a million. Code 0 gives 0. */
export function fromLogCode(code: number): number {
  return code === 0 ? 0 : 2 ** ((code - 1) / codesPerStop - STOPS);
}

/** A linear code, for comparison: sixteenths up to 100,000. Dimmer than 1/16 reads as never seen; brighter ones tie. */
export function linearCode(brightness: number): number {
  return brightness > 0 ? Math.floor(Math.min(brightness, 100_000) * 16) : 0;
}
