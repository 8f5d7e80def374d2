// Turns a time or an error into a sample count. Stopping on the image's own noise would bias it, as a run that has
// missed the rare bright paths looks converged. So pilots with samples of their own decide, and are thrown away.
import type { RenderedImage } from '../image/rendered-image.js';
import { HEAVY_TAIL, SKEWED } from '../image/skew.js';
import { limits } from '../scene/limits.js';
import type { RenderBudget, RenderSettings } from './options.js';

/** A pilot that is still black or heavy-tailed at this count is given up on. */
const MOST_PILOT_SPP = 1024;
/** What is rendered then, unless the caller gives a count or a time. */
const UNCONVERGED_SPP = 4096;

type Pilot = (spp: number) => Promise<RenderedImage>;

/** `start` is when the render's clock began, by `performance.now`. */
export async function samplesFor(
  { seconds, relativeError, mostSpp }: RenderBudget & { mostSpp?: number },
  settings: RenderSettings,
  pilot: Pilot,
  signal: AbortSignal,
  start: number,
): Promise<{ spp: number; warnings: string[] }> {
  if (seconds === undefined && relativeError === undefined) return { spp: settings.spp, warnings: [] };
  const { replicates } = settings;
  const spent = (): number => (performance.now() - start) / 1000;
  const cap = mostSpp ?? limits.spp;
  let [byTime, byError] = [Infinity, undefined as number | undefined];
  let last = { spp: 0, seconds: 0 };

  for (let spp = Math.min(seconds === undefined ? 64 : 2, cap); ; spp = Math.min(4 * spp, cap)) {
    const image = await pilot(spp);
    if (signal.aborted) return { spp: replicates, warnings: [] };
    // The difference of two pilots leaves out the time that every render takes, whatever its samples.
    const each = Math.max((image.seconds - last.seconds) / (spp - last.spp), (0.5 * image.seconds) / spp);
    last = image;
    if (seconds !== undefined) byTime = (seconds - spent() - Math.max(image.seconds - each * spp, 0)) / each;
    if (relativeError !== undefined && spp >= 32 && isTrustworthy(image)) {
      // A tenth more, as the pilot's own error is known only roughly.
      byError = 1.1 * spp * (image.relativeError / relativeError) ** 2;
    }
    const outOfTime = seconds !== undefined && spent() + 4 * image.seconds > 0.15 * seconds;
    const knowsError = byError !== undefined ? byError < 64 * spp || spp >= MOST_PILOT_SPP : spp >= MOST_PILOT_SPP;
    if (outOfTime || spp >= cap || (relativeError !== undefined && knowsError)) break;
  }

  const unconverged = seconds === undefined ? (mostSpp ?? UNCONVERGED_SPP) : Infinity;
  const forError = byError === undefined ? unconverged : replicates * Math.max(Math.ceil(byError / replicates), 2);
  const forTime = Math.max(byTime > replicates ? replicates * Math.floor(byTime / replicates) : Math.floor(byTime), 2);
  const spp = Math.min(forError, forTime, cap);
  if (relativeError === undefined || (byError !== undefined && spp >= forError)) return { spp, warnings: [] };
  const cause =
    byError === undefined
      ? `a pilot of ${last.spp} samples was black, heavy-tailed or too short to measure the noise`
      : `that needs about ${forError} samples`;
  return {
    spp,
    warnings: [`The relative error of ${relativeError} is not known to be reached in ${spp} samples: ${cause}.`],
  };
}

/** False if the pilot is black, or if its noise rests on a few lucky samples. */
function isTrustworthy({ mean, stderr, warnings, relativeError }: RenderedImage): boolean {
  if (
    !Number.isFinite(relativeError) ||
    warnings.some((warning) => warning.startsWith(HEAVY_TAIL) && warning !== SKEWED)
  )
    return false;
  let [all, worst, lit] = [0, 0, 0];
  for (let i = 0; i < mean.length; i++) {
    all += stderr[i]! ** 2;
    // One replicate holds nearly all of such a value.
    if (stderr[i]! > 0.7 * mean[i]!) worst = Math.max(worst, stderr[i]! ** 2);
    if (mean[i]! > 0) lit++;
  }
  return lit > 0 && worst <= all / 12;
}
