import * as z from 'zod';
import type { DrawingFigure } from '../figures/figure.js';
import { Showable } from '../figures/showable.js';
import { type Estimate, estimate } from '../stats/estimate.js';
import { check, fields, InputError } from '../support/input.js';
import { jobFields, type JobOptions, type JobRecord, runPoolTask } from '../work/pool-task.js';
import { holdsFunction } from '../work/pool.js';
import { drawWorld, extentOf, greyPixels } from './draw.js';
import { type FieldInput, lightFieldJob } from './light-tracer.js';
import { traceFields } from './options.js';
import { Rectangle } from './ray.js';
import type { FlatBounds, FlatScene } from './scene.js';
import { boundsSchema, checkScene } from './schema.js';
import { World } from './world.js';

export interface LightFieldOptions extends JobOptions<LightField> {
  /** Default 200,000. */
  photons?: number;
  /** Cells across. Default 240. */
  width?: number;
  /** The part of the plane to show. Default: the whole scene. */
  bounds?: FlatBounds;
  seed?: number;
  /** Default: no limit. */
  maxBounces?: number;
}

const REPLICATES = 16;
const MOST_CELLS = 2 ** 21;

const optionsSchema = fields({
  photons: z.int().min(1).max(1e13).default(200_000),
  width: z.int().min(1).max(4096).default(240),
  bounds: boundsSchema.optional(),
  seed: traceFields.seed,
  maxBounces: traceFields.maxBounces,
  ...jobFields,
});

/** Independent parts of the work. One photon lights many cells, so errors come from these. */
interface Replicate {
  photons: number;
  sums: Float64Array;
}

/** The light at every point of the plane. */
export class LightField extends Showable {
  readonly scene: FlatScene;
  readonly bounds: FlatBounds;
  readonly width: number;
  readonly height: number;
  readonly photons: number;
  /** Radiance averaged over all directions (fluence / 2π), height × width, with row 0 on top. */
  readonly mean: Float64Array;
  readonly stderr: Float64Array;
  readonly seconds: number;
  readonly cancelled: boolean;
  readonly #input: FieldInput;
  readonly #replicates: Replicate[];

  constructor(input: FieldInput, replicates: Replicate[], record: JobRecord) {
    super();
    ({ scene: this.scene, bounds: this.bounds, width: this.width, height: this.height } = input);
    ({ seconds: this.seconds, cancelled: this.cancelled } = record);
    this.#input = input;
    this.#replicates = replicates;
    const photons = replicates.map((replicate) => replicate.photons);
    this.photons = photons.reduce((sum, count) => sum + count, 0);
    this.mean = new Float64Array(this.width * this.height);
    this.stderr = new Float64Array(this.mean.length);
    const values = new Float64Array(replicates.length);
    for (let cell = 0; cell < this.mean.length; cell++) {
      for (let i = 0; i < values.length; i++) values[i] = replicates[i]!.sums[cell]! / photons[i]!;
      ({ mean: this.mean[cell], stderr: this.stderr[cell] } = estimate(values, photons));
    }
  }

  /** The mean over the cells whose centres lie in a rectangle of the plane. Default: all of them. */
  region(part: FlatBounds = this.bounds): Estimate {
    const asked = Rectangle.from(check(boundsSchema, part, 'region'));
    const { left, top, width, height } = Rectangle.from(this.bounds);
    const cells = [...this.mean.keys()].filter((cell) => {
      const [column, row] = [cell % this.width, Math.floor(cell / this.width)];
      return asked.holds(left + ((column + 0.5) * width) / this.width, top - ((row + 0.5) * height) / this.height);
    });
    if (cells.length === 0) throw new InputError('region: holds the centre of no cell.');
    return estimate(
      this.#replicates.map(({ sums, photons }) => cells.reduce((sum, i) => sum + sums[i]!, 0) / cells.length / photons),
      this.#replicates.map(({ photons }) => photons),
    );
  }

  figure(): DrawingFigure {
    const { bounds, width, seed, maxBounces } = this.#input;
    const again = { bounds, width, seed, maxBounces, photons: this.photons };
    const lit = this.mean.filter((value) => value > 0).sort();
    const typical = lit[Math.floor(0.6 * lit.length)] ?? 1;
    const drawing = drawWorld(new World(this.scene), [], (scene) => lightField(scene, again), {
      extent: Rectangle.from(bounds),
      backdrop: { kind: 'picture', pixels: greyPixels(width, this.mean, this.stderr), exposure: 0.4 / typical },
    });
    return { ...drawing, caption: `Radiance averaged over directions, from ${this.photons} photons.` };
  }
}

/**
 * Pictures the light over the whole plane by tracing from the lights, so that beams and caustics can be seen.
 * @example await flat.lightField(flat.scenes.beamRoom(), { photons: 500_000 });
 */
export async function lightField(scene: FlatScene, options: LightFieldOptions = {}): Promise<LightField> {
  const checked = checkScene(scene);
  const { photons, width, bounds: given, seed, maxBounces, ...job } = check(optionsSchema, options, 'options');
  const shown = given ? Rectangle.from(given) : extentOf(new World(checked));
  const height = Math.max(Math.round((width * shown.height) / shown.width), 1);
  if (width * height > MOST_CELLS) {
    throw new InputError(`options.width: ${width} × ${height} cells is over the limit of ${MOST_CELLS}.`);
  }
  const input = { scene: checked, bounds: shown.corners, width, height, seed, maxBounces };
  const batch = Math.min(Math.ceil(photons / REPLICATES), holdsFunction(checked) ? 4096 : 32_768);
  const replicates: Replicate[] = [];
  let merged = 0;
  return runPoolTask('Light field', lightFieldJob, input, job, {
    end: photons,
    batchSize: () => batch,
    merge(sums, done) {
      const slot = (merged / batch) % REPLICATES;
      const before = replicates[slot];
      if (before) for (let i = 0; i < sums.length; i++) sums[i]! += before.sums[i]!;
      replicates[slot] = { sums, photons: (before?.photons ?? 0) + done - merged };
      merged = done;
    },
    result: (record) => new LightField(input, [...replicates], record),
  });
}
