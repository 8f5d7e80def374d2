import * as z from 'zod';
import type { DrawingFigure, Figure } from '../figures/figure.js';
import { formatEstimate, formatNumber } from '../figures/format.js';
import { colors, rectanglesMark } from '../flat/draw.js';
import { freeFlight as flatFreeFlight } from '../flat/dust.js';
import { Rectangle } from '../flat/ray.js';
import { Random } from '../stats/random.js';
import { check, fields } from '../support/input.js';
import { fitLine } from './fit-line.js';
import { drawFlights } from './gpu-draws.js';
import { dimensionsSchema, drawFields, type DrawOptions } from './options.js';
import { SamplerTest } from './sampler-test.js';

export interface FreeFlightOptions extends DrawOptions {
  meanFreePath: number;
  /** The thickness of dust that rays try to get through. Default: one mean free path. */
  length?: number;
  /** The law is the same in both. 2, the default, draws with the flat tracer's code, and 3 with the GPU tracer's. */
  dimensions?: 2 | 3;
}

const optionsSchema = fields({
  meanFreePath: z.number().min(1e-12).max(1e12),
  length: z.number().positive().optional(),
  dimensions: dimensionsSchema.default(2),
  ...drawFields,
});

/** Distances to the first particle, tested against the exponential law. */
export class FreeFlights extends SamplerTest {
  /** The rays that get through `length` untouched: how many, the prediction N·exp(−length / mean free path), its error. */
  readonly through: { count: number; share: number; expected: number; stderr: number };

  /** `distances` holds every draw, whether or not it is past `length`. */
  constructor(
    readonly distances: Float64Array,
    readonly meanFreePath: number,
    readonly length: number,
    bins?: number,
  ) {
    const density = (t: number): number => Math.exp(-t / meanFreePath) / meanFreePath;
    super(fitLine(distances, distances.length, density, [0, Infinity], bins), { label: 'distance' });
    const count = distances.reduce((sum, distance) => sum + Number(distance > length), 0);
    const transmittance = Math.exp(-length / meanFreePath);
    const expected = this.count * transmittance;
    this.through = { count, share: count / this.count, expected, stderr: Math.sqrt(expected * (1 - transmittance)) };
  }

  /** The first few rays, crossing the dust from the left. */
  #sheet(): DrawingFigure {
    const { length } = this;
    const rays = Array.from(this.distances.subarray(0, 32), (distance, i) => ({
      distance,
      y: ((i + 0.5) * length) / 128,
    }));
    const stopped = rays.filter(({ distance }) => distance <= length);
    const lines = rays.flatMap(({ distance, y }) => [
      -0.08 * length,
      y,
      distance > length ? 1.08 * length : distance,
      y,
      NaN,
      NaN,
    ]);
    return {
      kind: 'drawing',
      min: [-0.08 * length, 0],
      max: [1.08 * length, length / 4],
      marks: [
        { ...rectanglesMark([new Rectangle(0, 0, length, length / 4)]), color: colors.dust, fill: true, opacity: 0.15 },
        { shape: 'path', points: lines, color: colors.glow, size: 1 },
        { shape: 'dots', points: stopped.flatMap(({ distance, y }) => [distance, y]), color: colors.particle, size: 4 },
      ],
    };
  }

  override figure(): Figure {
    const { count, expected, stderr } = this.through;
    const caption = `${count} of ${this.count} rays get through a length of ${formatNumber(this.length)}; ${formatEstimate(expected, stderr)} should.`;
    return { kind: 'column', children: [{ ...this.#sheet(), caption }, this.histogramPlot()] };
  }
}

/**
 * Draws the distances that rays fly before they meet a particle.
 * @example await sample.freeFlight({ meanFreePath: 4, length: 4, count: 4000, seed: 1 });
 */
export async function freeFlight(options: FreeFlightOptions): Promise<FreeFlights> {
  const { meanFreePath, length = meanFreePath, dimensions, ...settings } = check(optionsSchema, options, 'options');
  const random = new Random(settings.seed);
  const distances =
    dimensions === 3
      ? await drawFlights(meanFreePath, settings)
      : new Float64Array(settings.count).map(() => flatFreeFlight(1 / meanFreePath, random.next()));
  return new FreeFlights(distances, meanFreePath, length, settings.bins);
}
