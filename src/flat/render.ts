import * as z from 'zod';
import type { Figure } from '../figures/figure.js';
import { check, fields } from '../support/input.js';
import { jobFields, type JobOptions, type JobRecord, runPoolTask } from '../work/pool-task.js';
import { holdsFunction } from '../work/pool.js';
import { emptyExposure, type Exposure, type FilmInput, filmJob, type LayerKind, mergeExposure } from './film.js';
import { traceFields, type TraceOptions } from './options.js';
import { drawPaths, recordPaths } from './paths.js';
import { RenderedStrip } from './rendered-strip.js';
import type { FlatScene } from './scene.js';
import { checkScene } from './schema.js';
import { stripPicture } from './strip.js';
import { World } from './world.js';

export interface FlatRenderOptions extends TraceOptions, JobOptions<FlatRender> {
  /** Paths through each pixel. Default 256. */
  spp?: number;
  /** Also keeps each technique's share of the light, or that of each path length, in `layers`. */
  layers?: LayerKind;
}

const moreFields = { spp: z.int().min(1).max(1e12).default(256), ...jobFields };
export const renderFields = { ...traceFields, ...moreFields, layers: z.enum(['techniques', 'lengths']).optional() };
const optionsSchema = fields(renderFields);

/** What the eye of a flat scene sees. It shows itself with the scene and a few paths; drag a shape to trace it again. */
export class FlatRender extends RenderedStrip {
  readonly #exposure: Exposure;

  constructor(input: FilmInput, exposure: Exposure, record: JobRecord) {
    super(input, exposure, record);
    this.#exposure = structuredClone(exposure);
  }

  /** A new result with `spp` further samples. */
  async refine(options: { spp?: number } & JobOptions<FlatRender> = {}): Promise<FlatRender> {
    const { spp, ...job } = check(fields(moreFields), options, 'options');
    return expose(
      { scene: this.scene, settings: this.options },
      structuredClone(this.#exposure),
      spp,
      job,
      this.seconds,
    );
  }

  override figure(): Figure {
    const world = new World(this.scene);
    const few = recordPaths(world, {
      ...this.options,
      count: 8,
      maxBounces: Math.min(this.options.maxBounces ?? 6, 6),
    });
    const drawing = drawPaths(world, few, (scene) => render(scene, { ...this.options, spp: this.spp }));
    return { kind: 'column', children: [drawing, stripPicture(this), this.filmPlot()] };
  }
}

/** Adds `spp` samples to `exposure`. */
function expose(
  input: FilmInput,
  exposure: Exposure,
  spp: number,
  job: JobOptions<FlatRender>,
  secondsBefore = 0,
): Promise<FlatRender> {
  const start = exposure.moments.count;
  // Batches start small, for a quick first look, and stay small where they run on the caller's thread.
  const [fewest, most] = [512, holdsFunction(input) ? 2048 : 65_536].map((paths) => paths / input.settings.pixels);
  return runPoolTask('Flat render', filmJob, input, job, {
    start,
    end: start + spp,
    batchSize: (first) => Math.ceil(Math.min(Math.max((first - start) / 8, fewest!), most!)),
    merge: (part) => mergeExposure(exposure, part),
    result: (record) => new FlatRender(input, exposure, { ...record, seconds: secondsBefore + record.seconds }),
  });
}

/**
 * Traces a flat scene on the CPU.
 * @example const image = await flat.render(flat.scenes.beamRoom(), { pixels: 48, spp: 4096, seed: 1 });
 */
export async function render(scene: FlatScene, options: FlatRenderOptions = {}): Promise<FlatRender> {
  const checked = checkScene(scene);
  const { spp, workers, signal, onProgress, ...settings } = check(optionsSchema, options, 'options');
  return expose({ scene: checked, settings }, emptyExposure(settings), spp, { workers, signal, onProgress });
}
