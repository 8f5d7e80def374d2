import * as z from 'zod';
import type { FlatBounds } from '../flat/scene.js';
import { boundsSchema } from '../flat/schema.js';
import { check, fields } from '../support/input.js';
import { functionSchema } from '../support/user-function.js';
import { fitLine } from './fit-line.js';
import { fitRectangle, fitSphere } from './fit-surface.js';
import type { Fit } from './fit.js';
import { drawFields, type DrawOptions } from './options.js';
import { type Quantity, SamplerTest } from './sampler-test.js';
import { batchDensity, lineDensity, runSampler, type UserDensity, type UserSampler } from './user-sampler.js';

/** A sampler, and the density that it is meant to have on a domain. `count` is 100,000 by default. */
export interface TestOptions<Domain, Value> extends DrawOptions {
  domain: Domain;
  sample: UserSampler<Value extends number ? number : ArrayLike<number>>;
  density: UserDensity<Value>;
}

const wgsl = fields({ wgsl: z.string().max(20_000) });
const end = z.union([z.number(), z.literal([-Infinity, Infinity])]);
const optionsSchema = fields({
  domain: z.union([
    z.literal('sphere'),
    z.tuple([end, end]).refine(([from, to]) => from < to, 'must run from low to high'),
    boundsSchema,
  ]),
  sample: z.union([functionSchema<() => number>('(u, v, w) => draw'), wgsl]),
  density: z.union([functionSchema<(x: unknown) => number>('(x) => density'), wgsl]),
  ...drawFields,
  count: drawFields.count.unwrap().default(100_000),
});

/** The user's own draws, tested against their density. */
export class TestedDraws extends SamplerTest {
  /** `values` holds the draws end to end. */
  constructor(
    readonly values: Float64Array,
    fit: Fit,
    quantity: Quantity,
  ) {
    super(fit, quantity);
  }
}

/**
 * Tests your own sampler against its density, by chi-square with pooled cells and, on an interval, by KS too.
 * The domain is an interval, whose ends may be infinite; a rectangle; or `'sphere'`, with a density per solid angle.
 * @example await sample.test({ domain: [0, 1], sample: (u) => Math.sqrt(u), density: (x) => 2 * x });
 */
export function test(options: TestOptions<readonly number[], number>): Promise<TestedDraws>;
export function test(options: TestOptions<'sphere', [number, number, number]>): Promise<TestedDraws>;
export function test(options: TestOptions<FlatBounds, [number, number]>): Promise<TestedDraws>;
export async function test(options: unknown): Promise<TestedDraws> {
  const { domain, sample, density, ...settings } = check(optionsSchema, options, 'options');
  const { count, bins } = settings;
  if (Array.isArray(domain)) {
    const values = await runSampler(sample, 1, settings);
    return new TestedDraws(values, fitLine(values, count, await lineDensity(density, domain), domain, bins), {
      label: 'x',
    });
  }

  if (domain === 'sphere') {
    const values = await runSampler(sample, 3, settings);
    const fit = await fitSphere(values, count, batchDensity(density, 3), undefined, bins);
    return new TestedDraws(values, fit, {
      label: 'angle from the mean direction',
      across: 'angle round it',
      isAngle: true,
    });
  }
  const values = await runSampler(sample, 2, settings);
  const fit = await fitRectangle(values, count, batchDensity(density, 2), domain, bins);
  return new TestedDraws(values, fit, { label: 'x', across: 'y' });
}
