// What `varianceRatio` and `convergence` share: rival settings, a reference, and errors against it over several seeds.
import * as z from 'zod';
import { isPixels } from '../figures/layout.js';
import type { ImageData, Pixels } from '../image/types.js';
import type { Scene } from '../scene/types.js';
import { type Estimate, estimate } from '../stats/estimate.js';
import { check, fields, InputError } from '../support/input.js';
import {
  checkOptions,
  controlFields,
  type EstimatorName,
  estimatorNames,
  renderOptionsSchema,
  type RenderSettings,
} from '../tracer/options.js';
import { prepare, render } from '../tracer/render.js';
import type { Task } from '../work/task.js';
import { awayFromLamps, litPixels } from './masks.js';

/** What one rival may set for itself. */
export type Rival = Partial<Omit<RenderSettings, 'width' | 'height' | 'spp' | 'seed'>>;

/** Any render settings here go to every rival and to the reference. The size is 96 × 72 by default. */
export interface TrialOptions extends Partial<Omit<RenderSettings, 'spp' | 'estimator'>> {
  /** Estimators, or any settings by name. The first is the baseline. Default: `['naive', 'path']`. */
  estimators?: readonly EstimatorName[] | Record<string, Rival>;
  /** Independent renders of each rival. */
  seeds?: number;
  /** An image to measure against, or the samples to render one with, by `'auto'`. Default: 8 times the most `spp`. */
  reference?: Pixels | number;
  /**
   * The pixels that count. `'lit'`: luminance from 0.002 to 8 in the reference. `'awayFromLamps'`, the default: all but
   * those that show a lamp, and their neighbours. Or `'all'`, or a truth value for each pixel.
   */
  mask?: 'lit' | 'awayFromLamps' | 'all' | ArrayLike<number | boolean>;
  /** Aborting it throws `Interrupted`. */
  signal?: AbortSignal;
}

/** A rival's error at one sample count. */
export interface Measurement {
  name: string;
  spp: number;
  /** Over the masked pixels' channels, less the reference's own noise. */
  mse: Estimate;
  rmse: Estimate;
  /** The median time of one render. */
  seconds: number;
}

export const sppSchema = controlFields.spp;

/** Checks the options that every trial has, and `spp` against its own schema. */
export function checkTrial<Spp>(options: unknown, spp: z.ZodType<Spp>): TrialOptions & { spp?: Spp } {
  const shared = renderOptionsSchema.omit({ spp: true, seconds: true, relativeError: true, onProgress: true });
  const rival = shared.omit({ width: true, height: true, seed: true, signal: true });
  const schema = fields({
    ...shared.omit({ estimator: true }).shape,
    spp,
    estimators: z.union([z.array(z.enum(estimatorNames)).min(1), z.record(z.string(), rival)]),
    seeds: z.int().min(2).max(10_000),
    reference: z.union([sppSchema.min(2), z.custom(isPixels, 'expected an image')]),
    mask: z.union([
      z.enum(['lit', 'awayFromLamps', 'all']),
      z.custom((value) => Array.isArray(value) || ArrayBuffer.isView(value), 'expected an array'),
    ]),
  });
  return check(schema.partial(), options, 'options') as TrialOptions & { spp?: Spp };
}

export class Trial {
  readonly rivals: [string, Rival][];
  reference!: Pixels;
  mask!: Uint8Array;
  private readonly settings: Partial<RenderSettings> & { width: number; height: number; signal?: undefined };
  private readonly seeds: number;
  private lastSeed: number;
  private readonly work = { done: 0, all: 0 };

  /** Each rival is measured at each of `counts`. */
  constructor(
    private readonly scene: Scene,
    private readonly options: TrialOptions,
    private readonly counts: number[],
    defaultSeeds: number,
  ) {
    const { estimators = ['naive', 'path'], seeds = defaultSeeds, reference, mask, ...rest } = options;
    const size =
      typeof reference === 'object'
        ? { width: reference.width, height: reference.height }
        : rest.height
          ? {}
          : { width: 96 };
    const { width, height, seed } = checkOptions({ ...size, ...rest }).settings;
    this.settings = { ...rest, width, height, signal: undefined };
    [this.seeds, this.lastSeed] = [seeds, seed - 1];
    this.rivals = Array.isArray(estimators)
      ? estimators.map((name: EstimatorName) => [name, { estimator: name }])
      : Object.entries(estimators);
    if (this.rivals.length === 0) throw new InputError('options.estimators: needs at least one');
    if (typeof reference === 'object' && (reference.width !== width || reference.height !== height)) {
      throw new InputError(
        `options.reference: is ${reference.width} × ${reference.height}, but the renders are ${width} × ${height}`,
      );
    }
    if (typeof mask === 'object' && mask.length !== width * height) {
      throw new InputError(`options.mask: needs ${width * height} values, one for each pixel; got ${mask.length}`);
    }
  }

  get pixels(): number {
    return this.mask.reduce((sum, counts) => sum + counts, 0);
  }

  /** Checks every rival, then makes the reference and the mask. */
  async start(task: Task): Promise<void> {
    const { scene, settings } = this;
    for (const [, rival] of this.rivals) await prepare(scene, checkOptions({ ...settings, ...rival }).settings);
    const { reference = 8 * Math.max(...this.counts), mask = 'awayFromLamps' } = this.options;
    this.work.all =
      this.rivals.length * this.seeds * this.counts.reduce((a, b) => a + b) +
      (typeof reference === 'number' ? reference : 0);
    const { maxBounces, maxDiffuseBounces, singleScattering, jitter, width, height } = settings;
    const truth = { maxBounces, maxDiffuseBounces, singleScattering, jitter, width, height };
    this.reference = typeof reference === 'number' ? await this.render({ ...truth, spp: reference }, task) : reference;
    if (mask === 'lit') this.mask = litPixels(this.reference);
    else if (mask === 'awayFromLamps') this.mask = await awayFromLamps(scene, settings);
    else
      this.mask = Uint8Array.from({ length: width * height }, (_, pixel) =>
        Number(mask === 'all' || Boolean(mask[pixel])),
      );
    if (this.pixels === 0) throw new InputError("options.mask: it leaves no pixel to measure. Try 'all'.");
  }

  async measure([name, rival]: [string, Rival], spp: number, task: Task): Promise<Measurement> {
    const { mean: truth, stderr: doubt } = this.reference;
    const values = [...truth.keys()].filter((i) => this.mask[Math.floor(i / 3)]);
    const meanOf = (term: (i: number) => number): number => values.reduce((sum, i) => sum + term(i), 0) / values.length;
    const [errors, times] = [[] as number[], [] as number[]];
    for (let run = 0; run < this.seeds; run++) {
      const image = await this.render({ ...this.settings, ...rival, spp }, task);
      errors.push(meanOf((i) => (image.mean[i]! - truth[i]!) ** 2 - (doubt[i]! ** 2 || 0)));
      times.push(image.seconds);
    }
    // The reference's noise is the same for every seed, so what is unknown about it does not average out.
    const common = (6 * meanOf((i) => doubt[i]! ** 4 || 0)) / values.length;
    const overSeeds = estimate(errors);
    const mse = { ...overSeeds, stderr: Math.sqrt(overSeeds.stderr ** 2 + common) };
    const root = Math.sqrt(mse.mean);
    const rmse = { mean: root, stderr: root === 0 ? 0 : mse.stderr / (2 * root), dof: mse.dof };
    return { name, spp, mse, rmse, seconds: times.sort((a, b) => a - b)[times.length >> 1]! };
  }

  get fraction(): number {
    return this.work.done / this.work.all;
  }

  /** With a seed that nothing else has, a given reference included. */
  private async render(options: Partial<RenderSettings> & { spp: number }, task: Task): Promise<ImageData> {
    const taken = (this.options.reference as Partial<ImageData> | undefined)?.streams ?? [];
    do this.lastSeed = (this.lastSeed + 1) % 2 ** 32;
    while (taken.includes(this.lastSeed));
    const image = await render(this.scene, { ...options, seed: this.lastSeed });
    this.work.done += options.spp;
    task.report(this.fraction);
    return image;
  }
}
