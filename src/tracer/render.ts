// The tracer's front door.
import { Shown } from '../figures/showable.js';
import { type Gpu, gpu as device } from '../gpu/gpu.js';
import { RenderedImage } from '../image/rendered-image.js';
import { checkScene } from '../scene/check.js';
import { readMeshFiles } from '../scene/import/mesh-files.js';
import type { Scene } from '../scene/types.js';
import { runTask, surroundings, type Task } from '../work/task.js';
import { samplesFor } from './budget.js';
import { strategyFor } from './estimators.js';
import { checkTraversal } from './geometry/geometry.js';
import type { Job } from './job.js';
import { checkOptions, type RenderControls, type RenderOptions, type RenderSettings } from './options.js';
import type { Recorder } from './paths/recorder.js';
import { Stage } from './stage.js';
import { compile, type Compiled, shaderOf, Tracer } from './tracer.js';

/** A stream is a seed plus this times a generation: 0 at first, and a new one for each refinement. */
export const GENERATION = 2 ** 32;
/** Pilot renders count their generations down from here. */
const PILOT_GENERATION = 2 ** 20;
const PREVIEW_MILLISECONDS = 50;
/** A device that has not come back this long after a stop is stuck, as in a user's endless loop. */
const PATIENCE_MILLISECONDS = 10_000;

/**
 * Renders a scene on the GPU. Every pixel of the result, and every region's mean, has a standard error.
 * @example const image = await render(scenes.lampInFog(), { width: 96, height: 72, spp: 256 });
 */
export function render(scene: Scene, options: RenderOptions = {}): Promise<RenderedImage> {
  return renderWith(scene, options);
}

/** The WGSL that `render` would run: only what this scene and these options use. */
export async function shaderText(scene: Scene, options: RenderOptions = {}): Promise<string> {
  const { settings } = checkOptions(options);
  const stage = new Stage(await device(), (await prepare(scene, settings)).job);
  stage.release();
  return shaderOf(stage, settings).code;
}

/** Checks everything, and reads mesh files, before any GPU work. */
export async function prepare(given: Scene, settings: RenderSettings): Promise<{ job: Job; warnings: string[] }> {
  let scene = checkScene(given);
  let warnings: string[] = [];
  if (scene.shapes.some((shape) => 'file' in shape)) {
    ({ scene, warnings } = await readMeshFiles(scene, process.cwd()));
    scene = checkScene(scene);
  }
  checkTraversal(scene, settings.traversal);
  return { job: { scene, settings, strategy: strategyFor(scene, settings) }, warnings };
}

/** What `refine` and `tracePaths` add to a render. */
export interface Extras {
  stream?: number;
  /** Applied to each image before anyone sees it. */
  finish?: (image: RenderedImage) => RenderedImage;
  record?: (gpu: Gpu, stage: Stage, job: Job) => Recorder;
  /** Stops after this many samples, to repeat a render that was stopped. */
  until?: number;
}

export async function renderWith(scene: Scene, options: unknown, extras: Extras = {}): Promise<RenderedImage> {
  const checking = performance.now();
  const { settings, budget, controls } = checkOptions(options);
  const { job, warnings } = await prepare(scene, settings);
  const checked = performance.now() - checking;
  controls.signal?.throwIfAborted();
  const host = surroundings().signal;

  return runTask('Rendering', controls.signal, async (task) => {
    const gpu = await device();
    const staging = performance.now();
    const stage = new Stage(gpu, job);
    const recorder = extras.record?.(gpu, stage, job);
    try {
      const compiling = performance.now();
      const compiled = await untilAborted(compile(gpu, stage, settings, recorder !== undefined), host);
      const compileSeconds = (performance.now() - compiling) / 1000;
      const start = staging - checked + 1000 * compileSeconds;
      const session = { gpu, stage, compiled: compiled!, task, host, start, compileSeconds, warnings };
      if (!compiled) return undefined as never; // `runTask` turns the host's stop into `Interrupted`.

      let pilots = 0;
      const pilot = (spp: number): Promise<RenderedImage> => {
        const stream = settings.seed + GENERATION * (PILOT_GENERATION - ++pilots);
        const quiet = { ...task, wantsPartial: false, report: () => {} };
        return trace({ ...session, task: quiet, start: performance.now() }, withSpp(job, spp), {}, { stream });
      };
      const plan = await samplesFor(budget, settings, pilot, task.signal, start);
      warnings.push(...plan.warnings);
      return await trace(session, withSpp(job, plan.spp), controls, extras, recorder);
    } finally {
      recorder?.release();
      stage.release();
    }
  });
}

const withSpp = (job: Job, spp: number): Job => ({ ...job, settings: { ...job.settings, spp } });

/** Gives up waiting, with `undefined`, once the signal aborts. */
async function untilAborted<T>(work: Promise<T>, signal?: AbortSignal): Promise<T | undefined> {
  let giveUp = (): void => {};
  const aborted = new Promise<undefined>((resolve) => (giveUp = () => resolve(undefined)));
  signal?.addEventListener('abort', giveUp);
  if (signal?.aborted) giveUp();
  return Promise.race([work, aborted]).finally(() => signal?.removeEventListener('abort', giveUp));
}

interface Session {
  gpu: Gpu;
  stage: Stage;
  compiled: Compiled;
  task: Task;
  /** The host's signal stops at once. The caller's waits for a first image to return. */
  host?: AbortSignal;
  start: number;
  compileSeconds: number;
  warnings: string[];
}

async function trace(
  { gpu, stage, compiled, task, host, start, compileSeconds, warnings }: Session,
  job: Job,
  { onProgress }: RenderControls,
  { stream = job.settings.seed, finish, until = Infinity }: Extras,
  recorder?: Recorder,
): Promise<RenderedImage> {
  const { spp } = job.settings;
  let watchdog: NodeJS.Timeout | undefined;
  const stopped = (): boolean => {
    watchdog?.refresh();
    return tracer.spp >= until || (task.signal.aborted && (tracer.spp > 0 || host?.aborted === true));
  };
  const watch = (): void => {
    watchdog = setTimeout(() => gpu.link.end('it did not answer after a stop.'), PATIENCE_MILLISECONDS);
  };
  const tracer: Tracer = new Tracer(gpu, job, stage, compiled, stream, stopped, recorder);
  const read = async (cancelled: boolean): Promise<RenderedImage> => {
    const data = await tracer.read();
    const seconds = (performance.now() - start) / 1000;
    const image = new RenderedImage({
      ...data,
      seconds,
      compileSeconds,
      cancelled,
      warnings: [...warnings, ...data.warnings],
    });
    return finish?.(image) ?? image;
  };

  let due = performance.now() + (gpu.adapter.software ? 0 : PREVIEW_MILLISECONDS / 2);
  const afterPass = async (): Promise<void> => {
    if (performance.now() < due || tracer.spp === spp) return;
    const fraction = tracer.spp / spp;
    const isWanted = onProgress !== undefined || (task.wantsPartial && !recorder);
    if (isWanted) await tracer.drain();
    const reading = performance.now();
    if (!isWanted) task.report(fraction);
    else if (!onProgress && task.onlyShowsPartial && finish === undefined) {
      task.report(
        fraction,
        new Shown({ kind: 'picture', pixels: await tracer.glimpse(), caption: `${tracer.spp} spp so far.` }),
      );
    } else {
      const image = await read(false);
      task.report(fraction, image);
      onProgress?.({ fraction, image });
    }
    // Previews that are too slow to look live anyway take at most a quarter of the time.
    const cost = performance.now() - reading;
    due = performance.now() + (cost < 0.8 * PREVIEW_MILLISECONDS ? PREVIEW_MILLISECONDS : 3 * cost);
  };

  task.signal.addEventListener('abort', watch);
  try {
    await tracer.run(afterPass);
    task.signal.removeEventListener('abort', watch);
    if (tracer.spp === 0) return undefined as never; // Only the host's stop comes before a first image.
    const image = await read(tracer.spp < spp);
    if (!image.cancelled) onProgress?.({ fraction: 1, image });
    return image;
  } finally {
    task.signal.removeEventListener('abort', watch);
    clearTimeout(watchdog);
    tracer.release();
  }
}
