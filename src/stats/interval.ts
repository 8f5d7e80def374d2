import { InputError } from '../support/input.js';
import { tQuantile } from './distributions.js';
import type { Estimate } from './estimate.js';

/**
 * The range that holds the true value with chance `level`, by Student's t. NaN with a single replicate.
 * @example const [low, high] = interval(image.region(), 0.99);
 */
export function interval({ mean, stderr, dof }: Estimate, level = 0.95): [low: number, high: number] {
  if (!(level > 0 && level < 1)) throw new InputError(`level: must lie between 0 and 1, such as 0.95; got ${level}`);
  const reach = stderr * tQuantile((1 + level) / 2, dof);
  return [mean - reach, mean + reach];
}
