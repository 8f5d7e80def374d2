// The GPU's own paths behind a pixel.
import * as z from 'zod';
import type { Figure } from '../figures/figure.js';
import { Showable } from '../figures/showable.js';
import type { ImageData } from '../image/types.js';
import type { Scene } from '../scene/types.js';
import { check, fields } from '../support/input.js';
import { checkOptions, type RenderOptions } from './options.js';
import { pathsFigure } from './paths/paths-figure.js';
import { Recorder, type TracedPath } from './paths/recorder.js';
import { type Extras, renderWith } from './render.js';

/** A pixel, counted from the top left, and how many of its paths to return: at most 256. */
export interface PathQuery {
  x: number;
  y: number;
  count?: number;
}

/** The brightest paths behind a pixel, brightest first. It shows them, with a table of the first. */
export class TracedPaths extends Showable {
  readonly #image: ImageData;
  readonly #isPicture: boolean;

  constructor(
    readonly x: number,
    readonly y: number,
    readonly paths: TracedPath[],
    image: ImageData,
    isPicture: boolean,
  ) {
    super();
    [this.#image, this.#isPicture] = [image, isPicture];
  }

  figure(): Figure {
    return pathsFigure(this, this.#image, this.#isPicture);
  }
}

function checkQuery(query: unknown, { width, height }: { width: number; height: number }): Required<PathQuery> {
  const below = (size: number): z.ZodInt =>
    z
      .int()
      .min(0)
      .max(size - 1);
  return check(
    fields({ x: below(width), y: below(height), count: z.int().min(1).max(256).default(16) }),
    query,
    'options',
  );
}

async function record(
  scene: Scene,
  options: RenderOptions,
  { x, y, count }: Required<PathQuery>,
  extras: Extras,
): Promise<[TracedPath[], ImageData]> {
  let recorder: Recorder | undefined;
  const image = await renderWith(scene, options, {
    ...extras,
    record: (gpu, stage, { settings, strategy }) =>
      (recorder = new Recorder(gpu, stage, strategy.techniques, y * settings.width + x, count)),
  });
  return [recorder!.paths, image];
}

/**
 * The brightest of the paths that `render`, given the same options, traces for one pixel. With no `spp` it takes
 * `count` samples, and so returns an ordinary handful.
 * @example const { paths } = await tracePaths(scene, { x: 40, y: 30, count: 8, width: 96, height: 72, estimator: 'path' });
 */
export async function tracePaths(scene: Scene, options: PathQuery & RenderOptions): Promise<TracedPaths> {
  const { x, y, count, ...rest } = options ?? {};
  const query = checkQuery({ x, y, count }, checkOptions(rest).settings);
  const [paths, image] = await record(scene, { spp: query.count, ...rest, onProgress: undefined }, query, {});
  return new TracedPaths(x, y, paths, image, false);
}

export async function pathsBehind(image: ImageData, given: PathQuery): Promise<TracedPaths> {
  const query = checkQuery(given, image);
  const paths: TracedPath[] = [];
  for (const [i, { planned, taken }] of image.runs.entries()) {
    const [found] = await record(image.scene, { ...image.options, spp: planned }, query, {
      stream: image.streams[i]!,
      until: taken,
    });
    paths.push(...found);
  }
  return new TracedPaths(
    query.x,
    query.y,
    paths.sort((a, b) => b.luminance - a.luminance).slice(0, query.count),
    image,
    true,
  );
}
