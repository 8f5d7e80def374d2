import * as z from 'zod';
import type { Figure, Mark } from '../figures/figure.js';
import { check, fields } from '../support/input.js';
import { functionSchema } from '../support/user-function.js';
import { jobFields, type JobOptions, type JobRecord, runPoolTask } from '../work/pool-task.js';
import type { Job } from '../work/pool.js';
import { circleMark, colors, drawWorld, extentOf, rectanglesMark } from './draw.js';
import { emptyExposure, expose, type Exposure, mergeExposure } from './film.js';
import { GlowGrid, type GridLayout, type Target, TargetsLight } from './glow-grid.js';
import { Lights } from './lights.js';
import { traceFields, type TraceOptions, type TraceSettings } from './options.js';
import { PathTracer } from './path-tracer.js';
import { type FlatPath, recordPath, stretchesMark } from './paths.js';
import { Rectangle } from './ray.js';
import { RenderedStrip } from './rendered-strip.js';
import type { FlatScene } from './scene.js';
import { checkScene, pointSchema } from './schema.js';
import { stripPicture } from './strip.js';
import { World } from './world.js';

export interface FindGlowOptions extends TraceOptions, Omit<JobOptions<GlowSearch>, 'workers'> {
  /** Samples to take. Default 8. */
  spp?: number;
  /** Default: 16 × 16 cells on the square that holds the shapes. */
  grid?: Partial<GridLayout>;
  /** Added to the radius of each target. Default 0.03. */
  margin?: number;
  /** The targets are listed afresh after every this many samples. Default 2. */
  relistEvery?: number;
  /** Told of the new scene when a shape is dragged, so that a slider over `spp` can go on with it. */
  onDrag?: (scene: FlatScene) => void;
}

const samples = z.int().min(1).max(1e6);
const optionsSchema = fields({
  ...traceFields,
  spp: samples.default(8),
  grid: fields({
    min: pointSchema.optional(),
    side: z.number().positive().optional(),
    cells: z.int().min(1).max(256).default(16),
  }).prefault({}),
  margin: z.number().positive().default(0.03),
  relistEvery: samples.default(2),
  onDrag: functionSchema<(scene: FlatScene) => void>('(scene) => …').optional(),
  signal: jobFields.signal,
  onProgress: jobFields.onProgress,
});

/** Where a search stood after a sample. */
export interface GlowStep {
  spp: number;
  /** Cells with hits. */
  cells: number;
  /** The targets that the next sample aims at. */
  targets: number;
}

/** All that a search carries from one sample to the next, as plain data. */
interface Search {
  scene: FlatScene;
  settings: TraceSettings & { margin: number; relistEvery: number } & Pick<FindGlowOptions, 'onDrag'>;
  exposure: Exposure;
  grid: Pick<GlowGrid, 'layout' | 'hits' | 'codes' | 'boxes'>;
  targets: Target[];
  /** The targets that the last sample aimed at. */
  lastTargets: Target[];
  /** For each shape, how many paths hit it while it glowed. */
  shapeHits: Float64Array;
  history: GlowStep[];
}

function tracerFor(world: World, settings: TraceSettings, targets: Target[]): PathTracer {
  return new PathTracer(world, settings, new Lights(world, targets.length > 0 ? [new TargetsLight(targets)] : []));
}

/** Each batch is one sample, which needs the one before: so this job stays on the caller's thread. */
const searchJob: Job<Search, void> = {
  name: 'find glow',
  prepare(search) {
    const { settings } = search;
    const world = new World(search.scene);
    const grid = Object.assign(new GlowGrid(search.grid.layout), search.grid);
    return (sample) => {
      const tracer = tracerFor(world, settings, (search.lastTargets = search.targets));
      tracer.observer = {
        leg({ ray }) {
          const glow = ray.piece ? world.glowAt(ray) : 0;
          if (glow === 0) return;
          grid.note(ray.endX, ray.endY, glow);
          search.shapeHits[ray.piece!.shape]!++;
        },
      };
      mergeExposure(search.exposure, expose(tracer, settings, sample, 1));
      // The list changes only between samples. Within one, bounces and shadow rays must be weighed by the same list.
      if ((sample + 1) % settings.relistEvery === 0) search.targets = grid.targets(settings.margin);
      search.history.push({ spp: sample + 1, cells: grid.found().length, targets: search.targets.length });
    };
  },
};

/** A picture traced while its lamps are being found. It is unbiased from the first sample. */
export class GlowSearch extends RenderedStrip {
  readonly grid: GlowGrid;
  /** What the next sample aims at. */
  readonly targets: Target[];
  /** For each shape, how many paths hit its glow. */
  readonly shapeHits: Float64Array;
  readonly history: GlowStep[];
  readonly #search: Search;

  constructor(live: Search, record: JobRecord) {
    super(live, live.exposure, record);
    this.#search = copyOf(live);
    ({ targets: this.targets, shapeHits: this.shapeHits, history: this.history } = this.#search);
    this.grid = Object.assign(new GlowGrid(live.grid.layout), this.#search.grid);
  }

  /** A new result, `spp` samples further on. */
  async step(spp = 1): Promise<GlowSearch> {
    return advance(copyOf(this.#search), check(samples, spp, 'spp'), {});
  }

  /** The last sample's paths that ran into a glow. */
  #latestFinds(world: World): FlatPath[] {
    const { settings, lastTargets } = this.#search;
    const tracer = tracerFor(world, settings, lastTargets);
    const { size } = extentOf(world);
    tracer.random.jumpTo(this.spp - 1);
    const all = Array.from({ length: this.pixels }, (_, pixel) => recordPath(world, tracer, pixel, size));
    return all.filter(({ legs }) => !Number.isNaN(legs.at(-1)!.weight));
  }

  override figure(): Figure {
    const { grid, targets } = this;
    const world = new World(this.scene);
    const { min, side, cells } = grid.layout;
    const square = (column: number, row: number, columns = 1, rows = 1): Rectangle => {
      const [left, bottom, unit] = [min[0]! + (column * side) / cells, min[1]! + (row * side) / cells, side / cells];
      return new Rectangle(left, bottom, left + columns * unit, bottom + rows * unit);
    };
    const lines = Array.from({ length: cells }, (_, i) => [square(i, 0, 1, cells), square(0, i, cells, 1)]).flat();
    const found = grid.found();
    const finds = this.#latestFinds(world);
    const shaded = found.map((cell) => square(cell % cells, Math.floor(cell / cells)));
    const under: Mark[] = [
      { ...rectanglesMark(lines), color: 'faint', size: 0.5, opacity: 0.4 },
      { ...rectanglesMark(shaded), color: colors.dust, fill: true, opacity: 0.3 },
      { ...stretchesMark(finds.flatMap(({ legs }) => legs.slice(0, -1))), color: colors.hit, size: 0.8, opacity: 0.35 },
      { ...stretchesMark(finds.map(({ legs }) => legs.at(-1)!)), color: colors.glow, size: 0.8, opacity: 0.6 },
    ];
    const again = { ...this.#search.settings, grid: grid.layout, spp: this.spp };
    const drawing = drawWorld(world, under, (scene) => {
      again.onDrag?.(scene);
      return findGlow(scene, again);
    });
    drawing.marks.push(
      { ...rectanglesMark(found.map((cell) => grid.box(cell).grown(side / 400))), color: colors.particle, size: 1.2 },
      ...targets.map((target): Mark => ({ ...circleMark(target), color: colors.target, dashed: true, size: 1.2 })),
    );
    drawing.legend = [
      { name: 'cells with hits', color: colors.dust },
      { name: 'their boxes', color: colors.particle },
      { name: 'targets', color: colors.target, dashed: true },
      { name: 'latest finds', color: colors.glow },
    ];
    drawing.caption = `After sample ${this.spp}: ${found.length} cells have hits, and ${targets.length} are targets.`;
    return { kind: 'column', children: [drawing, stripPicture(this), this.filmPlot()] };
  }
}

function copyOf({ scene, settings, history, ...state }: Search): Search {
  return { scene, settings, history: [...history], ...structuredClone(state) };
}

function advance(search: Search, spp: number, job: JobOptions<GlowSearch>): Promise<GlowSearch> {
  const start = search.history.length;
  return runPoolTask(
    'Finding the glow',
    searchJob,
    search,
    { ...job, workers: 1 },
    { start, end: start + spp, batchSize: () => 1, merge() {}, result: (record) => new GlowSearch(search, record) },
  );
}

/**
 * Traces a scene without knowing its lamps. Paths that hit a glow note it in a grid, and its cells are then aimed at.
 * @example const search = await flat.findGlow(flat.scenes.glowRoom(), { spp: 1 }); await search.step();
 */
export async function findGlow(given: FlatScene, options: FindGlowOptions = {}): Promise<GlowSearch> {
  const scene = checkScene(given);
  const { spp, grid, signal, onProgress, ...settings } = check(optionsSchema, options, 'options');
  const world = new World(scene);
  const all =
    world.bodies.length > 0 ? Rectangle.around(world.bodies.map(({ outline }) => outline.bounds)) : extentOf(world);
  const layout = { min: grid.min ?? all.corners.min, side: grid.side ?? all.size, cells: grid.cells };
  const search: Search = {
    scene,
    settings,
    exposure: emptyExposure(settings),
    grid: new GlowGrid(layout),
    targets: [],
    lastTargets: [],
    shapeHits: new Float64Array(scene.shapes.length),
    history: [],
  };
  return advance(search, spp, { signal, onProgress });
}
