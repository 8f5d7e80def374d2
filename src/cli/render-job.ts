import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { extname } from 'node:path';
import * as z from 'zod';
import { formatEstimate } from '../figures/format.js';
import type { RenderedImage } from '../image/rendered-image.js';
import { loadResult } from '../io/result-file.js';
import { imageFormat, type SaveOptions } from '../io/save-image.js';
import { loadScene } from '../io/scene-file.js';
import { checkWritable } from '../io/write.js';
import { scenes } from '../scene/builtin.js';
import type { Scene } from '../scene/types.js';
import { check, InputError, suggest } from '../support/input.js';
import { checkOptions, type RenderBudget, type RenderOptions } from '../tracer/options.js';
import { render } from '../tracer/render.js';
import { type Watcher, within } from '../work/task.js';
import { Checkpoint } from './render-checkpoint.js';
import { progressLine } from './render-progress.js';
import { flagOf } from './render.js';

type Goal = RenderBudget & { spp?: number };
type Flags = RenderOptions & SaveOptions & { out: string[]; checkpoint: number; quiet?: boolean };

const warn = (text: string): void => console.warn(`Warning: ${text}`);

/** The work of `freeflight render`. */
export async function renderJob(source: string, flags: Flags): Promise<void> {
  const { out, exposure, stderr, checkpoint: interval, quiet, ...options } = flags;
  const settings = checkFlags(options);
  check(z.number().positive().optional(), exposure, '--exposure');
  check(z.number().min(0), interval, '--checkpoint');
  for (const path of out) imageFormat(path);
  for (const path of out) await checkWritable(path);

  const { spp, seconds, relativeError, ...fixed } = options;
  const saved = extname(source).toLowerCase() === '.ffr' ? await loadResult(source) : undefined;
  const [changed] = saved ? Object.keys(fixed) : [];
  if (changed) throw new InputError(`${flagOf(changed)}: a saved result is refined with its own options.`);
  const scene = saved?.scene ?? (await sceneOf(source));
  const goal = {
    spp: spp ?? ((seconds ?? relativeError) ? undefined : saved ? 2 * saved.spp : settings.spp),
    seconds,
    relativeError,
  };

  const checkpoint = new Checkpoint(out[0]!, scene, saved?.options ?? settings, interval);
  const found = await checkpoint.load();
  const resumed = found && (saved?.streams ?? []).every((stream) => found.streams.includes(stream)) ? found : undefined;
  if (resumed && !quiet) console.error(`Resuming from ${resumed.spp} samples a pixel in ${checkpoint.path}.`);
  const start = resumed ?? saved;
  const rest = start ? remainder(goal, start, start.seconds - (saved?.seconds ?? 0)) : goal;

  const signal = stopSignal();
  const work = (): Promise<RenderedImage> =>
    start ? start.refine({ ...rest, signal }) : render(scene, { ...options, signal });
  const image = await (
    rest ? within({ watch: () => watcher(checkpoint, quiet) }, work) : Promise.resolve(start!)
  ).catch((error: unknown) => {
    throw error === signal.reason ? new Error('Stopped before the first sample.') : error;
  });

  const stopped = (image.cancelled &&= signal.aborted); // A stopped render that meets the goal is now finished.
  image.warnings.forEach(warn);
  if (stopped) await checkpoint.save(image);
  try {
    for (const path of out) await image.save(path, { exposure, stderr });
  } catch (error) {
    await checkpoint.save(image);
    throw error;
  }
  if (!quiet) {
    const { mean, stderr } = image.region();
    const facts = `${image.width} × ${image.height}, ${image.spp} spp, ${image.estimator}, ${image.seconds.toFixed(2)} s`;
    console.log(
      `${facts} on ${image.adapter.name}. Mean luminance ${formatEstimate(mean, stderr)}.\nSaved ${out.join(', ')}.`,
    );
  }
  if (!stopped) return checkpoint.remove();
  console.error('Stopped early. Run the same command to resume.');
  process.exitCode = 128 + constants.signals[signal.reason as 'SIGINT' | 'SIGTERM'];
}

function checkFlags(options: RenderOptions): ReturnType<typeof checkOptions>['settings'] {
  try {
    return checkOptions(options).settings;
  } catch (error) {
    throw new InputError((error as Error).message.replace(/^options\.(\w+)/gm, (_, name: string) => flagOf(name)));
  }
}

async function sceneOf(source: string): Promise<Scene> {
  if (extname(source) !== '' || existsSync(source)) return loadScene(source, { onWarning: warn });
  const wanted = source.replace(/[-_]/g, '').toLowerCase();
  const [, make] = Object.entries(scenes).find(([name]) => name.toLowerCase() === wanted) ?? [];
  if (make) return make();
  throw new InputError(`"${source}" is neither a file nor a built-in scene. ${suggest(source, Object.keys(scenes))}`);
}

/** What is left of a goal, if anything, once `image` is rendered. */
function remainder({ spp, seconds, relativeError }: Goal, image: RenderedImage, spent: number): Goal | undefined {
  const rest = {
    spp: spp && spp - image.spp,
    seconds: seconds && seconds - spent,
    // The inverse squares of independent errors add. An error that is not known counts for nothing.
    relativeError: relativeError && (relativeError ** -2 - (image.relativeError ** -2 || 0)) ** -0.5,
  };
  return Object.values(rest).every((left) => left === undefined || (left > 0 && left < Infinity)) ? rest : undefined;
}

/** Aborts on Ctrl-C or SIGTERM, with that signal's name. A later one ends the process at once. */
function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'] as const) {
    process.on(name, () => {
      controller.abort(name);
      // npx passes on a Ctrl-C that the terminal has sent already, so a repeat within a second is the same one.
      setTimeout(() => process.removeAllListeners(name), 1000).unref();
    });
  }
  return controller.signal;
}

/** Shows progress, and asks for the image so far only when a checkpoint is due. */
function watcher(checkpoint: Checkpoint, quiet = false): Watcher {
  const line = quiet ? undefined : progressLine();
  return {
    savesPartial: true,
    get wantsPartial() {
      return checkpoint.due;
    },
    update({ fraction, partial }) {
      line?.show(fraction);
      if (partial) void checkpoint.save(partial as RenderedImage);
    },
    end: () => line?.end(),
  };
}
