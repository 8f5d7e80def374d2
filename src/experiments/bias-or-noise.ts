// A fixed tolerance on a residual is a tolerance on noise. This asks instead whether the residual shrinks as noise must.
import * as z from 'zod';
import type { Figure } from '../figures/figure.js';
import { formatEstimate, formatNumber } from '../figures/format.js';
import { Showable } from '../figures/showable.js';
import type { ImageLike } from '../figures/view.js';
import { limits } from '../scene/limits.js';
import {
  compareImages,
  compareImagesFields,
  type CompareImagesOptions,
  type ImageComparison,
} from '../stats/compare-images.js';
import { check, fields, InputError } from '../support/input.js';

/** Makes an image with the given samples, as `(budget) => render(scene, { ...options, ...budget })` does. */
export type Renderer = (budget: { spp: number; seed: number }) => ImageLike | Promise<ImageLike>;

export interface BiasOrNoiseOptions extends CompareImagesOptions {
  /** The two budgets, at least eightfold apart. Default `[64, 1024]`. */
  spp?: [low: number, high: number];
  /** The first of four seeds, one for each render. Default 1. */
  seed?: number;
}

const samples = z.int().min(2).max(limits.spp);
const optionsSchema = fields({
  ...compareImagesFields,
  spp: z
    .tuple([samples, samples])
    .refine(([low, high]) => high >= 8 * low, 'the second must be at least 8 times the first'),
  seed: z.int().min(0),
}).partial();

/** The residual between two estimators at two budgets. */
export class BiasOrNoise extends Showable {
  /** How many times smaller the RMS residual became. Bias would leave it near 1. */
  readonly decay: number;
  /** `'bias'` if the decay is under half of `predicted`, or if the images at the high budget fail the z-test. */
  readonly verdict: 'noise' | 'bias';

  constructor(
    readonly spp: [low: number, high: number],
    /** The comparison at each budget. */
    readonly low: ImageComparison,
    readonly high: ImageComparison,
    /** The decay of plain noise: the square root of the budget's growth, or less if a fixed reference is noisy. */
    readonly predicted: number,
    isRounding: boolean,
  ) {
    super();
    this.decay = low.rmse / high.rmse;
    this.verdict = high.agree && (isRounding || this.decay > predicted / 2) ? 'noise' : 'bias';
  }

  override toString(): string {
    const { signed, pValue } = this.high;
    return (
      `The residual is ${this.verdict}: it fell ${formatNumber(this.decay, 3)} times where noise predicts ` +
      `${formatNumber(this.predicted, 3)}. At ${this.spp[1]} spp the relative difference is ` +
      `${formatEstimate(signed.mean, signed.stderr)}, and p = ${formatNumber(pValue, 2)}.`
    );
  }

  figure(): Figure {
    const { spp: x, low, high } = this;
    return {
      kind: 'plot',
      x: { label: 'samples a pixel', log: true },
      y: { label: 'RMS residual', log: true },
      series: [
        { mark: 'line', name: 'measured', markers: true, x, y: [low.rmse, high.rmse] },
        { mark: 'line', name: 'if noise', dashed: true, x, y: [low.rmse, low.rmse / this.predicted] },
        { mark: 'line', name: 'if bias', dashed: true, x, y: [low.rmse, low.rmse] },
      ],
      caption: this.toString(),
    };
  }
}

/**
 * Tells bias from noise by rendering at two budgets. `reference` is another renderer, or a fixed image.
 * @example
 * const using = (estimator: EstimatorName): Renderer => (budget) => render(scene, { estimator, ...budget });
 * const { verdict } = await biasOrNoise(using('path'), using('light'), { spp: [64, 1024] });
 */
export async function biasOrNoise(
  candidate: Renderer,
  reference: Renderer | ImageLike,
  options: BiasOrNoiseOptions = {},
): Promise<BiasOrNoise> {
  if (typeof candidate !== 'function')
    throw new InputError('candidate: expected a function from { spp, seed } to an image');
  const { spp = [64, 1024], seed = 1, ...comparing } = check(optionsSchema, options, 'options');
  const at = async (count: number, first: number): Promise<[ImageComparison, ImageLike]> => {
    const [a, b] = await Promise.all([
      candidate({ spp: count, seed: first }),
      typeof reference === 'function' ? reference({ spp: count, seed: first + 1 }) : reference,
    ]);
    return [compareImages(a, b, comparing), b];
  };
  const [low] = await at(spp[0], seed);
  const [high, last] = await at(spp[1], seed + 2);
  if (Number.isNaN(high.pValue)) throw new InputError('The images have no error bars. Use two replicates or more.');

  const meanSquare = (values: ArrayLike<number> = []): number => {
    const isCounted = (i: number): boolean => !comparing.mask || Boolean(comparing.mask[Math.floor(i / 3)]);
    return Array.from(values).reduce((sum, value, i) => sum + (isCounted(i) ? value ** 2 : 0), 0) / (3 * high.pixels);
  };
  const fixedShare =
    typeof reference === 'function' ? 0 : Math.min(meanSquare(reference.stderr) / low.rmse ** 2 || 0, 1);
  const predicted = 1 / Math.sqrt(fixedShare + ((1 - fixedShare) * spp[0]) / spp[1]);
  return new BiasOrNoise(spp, low, high, predicted, high.rmse <= 1e-6 * Math.sqrt(meanSquare(last.mean)));
}
