import * as z from 'zod';
import type { DrawingFigure, LegendEntry, Mark } from '../figures/figure.js';
import { Showable } from '../figures/showable.js';
import { check, fields, InputError } from '../support/input.js';
import { circleMark, colors, drawWorld, extentOf } from './draw.js';
import { traceFields, type TraceOptions, type TraceSettings } from './options.js';
import { CONNECT, PathTracer } from './path-tracer.js';
import type { Circle, Ray } from './ray.js';
import type { FlatScene, Vec2 } from './scene.js';
import { checkScene } from './schema.js';
import { World } from './world.js';

/** A straight stretch of a path, or a shadow ray. One that escapes is cut off outside the drawing. */
export interface Stretch {
  from: Vec2;
  to: Vec2;
  /** The light that it added to the pixel, after weighing. */
  light: number;
  /** The MIS weight of that light; NaN if it found none. */
  weight: number;
}

export interface Leg extends Stretch {
  end: 'surface' | 'particle' | 'escape';
  /** The path's throughput along the leg. */
  throughput: number;
  /** With `march: true`, the sphere tracer's circles. At a particle the last one oversteps it, and the ray steps back. */
  march: Circle[];
}

export interface FlatPath {
  pixel: number;
  radiance: number;
  legs: Leg[];
  shadowRays: (Stretch & { reached: boolean })[];
}

export interface PathsOptions extends TraceOptions {
  /** Default 12. */
  count?: number;
  /** Sends every path through this pixel. Default: they are spread over the film. */
  pixel?: number;
  /** Also records the circles of a march along each leg. Default false. */
  march?: boolean;
}

const optionsSchema = fields({
  ...traceFields,
  count: z.int().min(1).max(100_000).default(12),
  pixel: z.int().min(0).optional(),
  march: z.boolean().default(false),
});

/** Steps along the leg by the distance to the nearest surface, until the surface is reached or the particle is passed. */
function marchAlong(world: World, ray: Ray, length: number, size: number): Circle[] {
  const pieces = world.bodies.flatMap(({ outline }) => outline.pieces);
  const circles: Circle[] = [];
  for (let t = size / 500; t < length - (ray.piece ? size / 500 : 0) && circles.length < 200;) {
    const [x, y] = [ray.x + t * ray.dx, ray.y + t * ray.dy];
    const radius = pieces.reduce((nearest, piece) => Math.min(nearest, piece.distance(x, y)), size);
    circles.push({ x, y, radius });
    t += radius;
  }
  return circles;
}

/** Traces a path through `pixel` and keeps its every step. `size` is that of the drawing. */
export function recordPath(world: World, tracer: PathTracer, pixel: number, size: number, march = false): FlatPath {
  const path: FlatPath = { pixel, radiance: 0, legs: [], shadowRays: [] };
  const lengthOf = (ray: Ray): number => (ray.t < Infinity ? ray.t : 2 * size);
  const stretch = (ray: Ray): Stretch => {
    const to = [ray.x + lengthOf(ray) * ray.dx, ray.y + lengthOf(ray) * ray.dy];
    return { from: [ray.x, ray.y], to, light: 0, weight: NaN };
  };
  tracer.observer = {
    leg({ ray, throughput }) {
      const end = ray.piece ? 'surface' : ray.t < Infinity ? 'particle' : 'escape';
      path.legs.push({
        ...stretch(ray),
        end,
        throughput,
        march: march ? marchAlong(world, ray, lengthOf(ray), size) : [],
      });
    },
    shadow: (ray, reached) => path.shadowRays.push({ ...stretch(ray), reached }),
    found(technique, light, weight) {
      const finder = (technique === CONNECT ? path.shadowRays : path.legs).at(-1)!;
      finder.light += light * weight;
      finder.weight = weight;
    },
  };
  tracer.trace(pixel);
  path.radiance = tracer.radiance;
  path.legs[0]!.from = [world.camera.x, world.camera.y];
  return path;
}

/** Records `count` paths, spread over the film unless `pixel` is given. */
export function recordPaths(
  world: World,
  settings: TraceSettings & { count: number; pixel?: number | undefined; march?: boolean },
): FlatPath[] {
  const { count, pixel, pixels, march } = settings;
  const tracer = new PathTracer(world, settings);
  const { size } = extentOf(world);
  return Array.from({ length: count }, (_, i) => {
    tracer.random.jumpTo(i);
    return recordPath(world, tracer, pixel ?? Math.floor(((i + 0.5) / count) * pixels), size, march);
  });
}

export function stretchesMark(stretches: Pick<Stretch, 'from' | 'to'>[]): Mark {
  return { shape: 'path', points: stretches.flatMap(({ from, to }) => [...from, ...to, NaN, NaN]) };
}

/** Draws the world with paths in it. */
export function drawPaths(
  world: World,
  paths: FlatPath[],
  redo?: (scene: FlatScene) => Promise<unknown>,
): DrawingFigure {
  const legs = paths.flatMap((path) => path.legs).slice(0, 5000);
  const shadows = paths.flatMap((path) => path.shadowRays).slice(0, 5000);
  const particles = legs.filter(({ end }) => end === 'particle');
  const stepsBack = particles.flatMap(({ from, to, march }) => {
    const last = march.at(-1);
    if (!last) return [];
    const scale = last.radius / Math.hypot(to[0]! - from[0]!, to[1]! - from[1]!);
    return [{ from: [last.x + scale * (to[0]! - from[0]!), last.y + scale * (to[1]! - from[1]!)], to }];
  });
  const circles = legs.flatMap(({ march }) => march).slice(0, 2000);
  const [reached, blocked] = [shadows.filter((ray) => ray.reached), shadows.filter((ray) => !ray.reached)];
  const layers: (LegendEntry & { count: number; marks: Mark[] })[] = [
    { name: 'march', color: 'faint', count: circles.length, marks: circles.map(circleMark) },
    { name: 'blocked', color: 'faint', dashed: true, count: blocked.length, marks: [stretchesMark(blocked)] },
    { name: 'legs', color: colors.hit, count: legs.length, marks: [{ ...stretchesMark(legs), size: 1, opacity: 0.8 }] },
    { name: 'shadow rays', color: colors.connect, count: reached.length, marks: [stretchesMark(reached)] },
    {
      name: 'step back',
      color: colors.target,
      count: stepsBack.length,
      marks: [{ ...stretchesMark(stepsBack), size: 3 }],
    },
    {
      name: 'particles',
      color: colors.particle,
      count: particles.length,
      marks: [{ shape: 'dots', points: particles.flatMap(({ to }) => to), size: 5 }],
    },
  ];
  const used = layers.filter(({ count }) => count > 0);
  const marks = used.flatMap(({ marks, color, dashed }) => marks.map((mark) => ({ size: 1, ...mark, color, dashed })));
  return { ...drawWorld(world, marks, redo), legend: used.map(({ name, color, dashed }) => ({ name, color, dashed })) };
}

/** Recorded paths. They show themselves over the scene, whose shapes can be dragged. */
export class FlatPaths extends Showable {
  readonly scene: FlatScene;
  readonly #world: World;

  constructor(
    world: World,
    readonly options: PathsOptions,
    readonly paths: FlatPath[],
  ) {
    super();
    this.scene = world.scene;
    this.#world = world;
  }

  figure(): DrawingFigure {
    return drawPaths(this.#world, this.paths, (scene) => paths(scene, this.options));
  }
}

/**
 * Records paths from the eye: their legs, particles and shadow rays.
 * @example await flat.paths(flat.scenes.beamRoom(), { count: 1, pixel: 20, march: true });
 */
export async function paths(scene: FlatScene, options: PathsOptions = {}): Promise<FlatPaths> {
  const world = new World(checkScene(scene));
  const settings = check(optionsSchema, options, 'options');
  if ((settings.pixel ?? 0) >= settings.pixels) {
    throw new InputError(`options.pixel: must be below pixels, which is ${settings.pixels}; got ${settings.pixel}`);
  }
  return new FlatPaths(world, settings, recordPaths(world, settings));
}
