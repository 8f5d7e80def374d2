import type { Job } from '../job.js';

/** Paths longer than this share the last layer of lengths. */
const MOST_LENGTHS = 12;

/** The images that a job makes beside the whole, in the order of `contribute`. A place with no name stays empty. */
export function layerNames({ settings, strategy }: Job): (string | undefined)[] {
  if (settings.layers === 'techniques') {
    const used = strategy.techniques.slice(0, strategy.techniques.findLastIndex((name) => name !== undefined) + 1);
    return used.flatMap((name) => [name, name && `${name} unweighted`]);
  }
  if (settings.layers !== 'lengths') return [];
  const { maxBounces = Infinity } = settings;
  const last = Math.min(maxBounces, MOST_LENGTHS);
  return Array.from({ length: last + 1 }, (_, n) =>
    n === 1 ? '1 bounce' : `${n}${n === last && last < maxBounces ? '+' : ''} bounces`,
  );
}
