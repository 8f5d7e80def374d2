// Gathers paths into pixels. One sample is one path through every pixel, on a random stream of its own.
import type { WeightSum } from '../mis/weights.js';
import { addSample, emptyMoments, mergeMoments, type Moments } from '../stats/moments.js';
import type { Job } from '../work/pool.js';
import { Lights } from './lights.js';
import type { TraceSettings } from './options.js';
import { PathTracer, TECHNIQUES } from './path-tracer.js';
import type { FlatScene } from './scene.js';
import { World } from './world.js';

export type LayerKind = 'techniques' | 'lengths';

export interface FilmInput {
  scene: FlatScene;
  settings: TraceSettings & { layers?: LayerKind | undefined };
}

/** What some samples found. The moments hold the whole picture, then each layer. */
export interface Exposure {
  moments: Moments;
  weightSum: WeightSum;
  diverging: number;
  nonFinite: number;
}

/** Paths of this many events or more share the last layer. */
const LONGEST = 8;

/** The names of the layers, in the order in which they follow the whole picture. */
export function layerNames(kind: LayerKind | undefined): string[] {
  if (kind === 'techniques') return [...TECHNIQUES, ...TECHNIQUES.map((name) => `${name} unweighted`)];
  if (kind !== 'lengths') return [];
  return Array.from({ length: LONGEST + 1 }, (_, events) => `length ${events}${events === LONGEST ? '+' : ''}`);
}

export function emptyExposure({ pixels, layers }: FilmInput['settings']): Exposure {
  const moments = emptyMoments(pixels * (1 + layerNames(layers).length));
  return { moments, weightSum: { min: 1, max: 1 }, diverging: 0, nonFinite: 0 };
}

/** Adds `part` to `whole`. */
export function mergeExposure(whole: Exposure, part: Exposure): void {
  mergeMoments(whole.moments, part.moments);
  whole.weightSum.min = Math.min(whole.weightSum.min, part.weightSum.min);
  whole.weightSum.max = Math.max(whole.weightSum.max, part.weightSum.max);
  whole.diverging += part.diverging;
  whole.nonFinite += part.nonFinite;
}

/** Takes `count` samples, from number `first`, with a new tracer. */
export function expose(tracer: PathTracer, settings: FilmInput['settings'], first: number, count: number): Exposure {
  const { pixels, layers } = settings;
  const exposure = emptyExposure(settings);
  const values = new Float64Array(exposure.moments.mean.length);
  let pixel = 0;
  if (layers) {
    tracer.observer = {
      found(technique, light, weight, events) {
        if (!Number.isFinite(light * weight)) return;
        const layer = layers === 'lengths' ? Math.min(events, LONGEST) : technique;
        values[(1 + layer) * pixels + pixel]! += light * weight;
        if (layers === 'techniques') values[(1 + TECHNIQUES.length + layer) * pixels + pixel]! += light;
      },
    };
  }
  for (let sample = first; sample < first + count; sample++) {
    tracer.random.jumpTo(sample);
    values.fill(0);
    for (pixel = 0; pixel < pixels; pixel++) {
      tracer.trace(pixel);
      if (Number.isFinite(tracer.radiance)) values[pixel] = tracer.radiance;
      else exposure.nonFinite++;
    }
    addSample(exposure.moments, values);
  }
  return { ...exposure, weightSum: tracer.weightSum, diverging: tracer.diverging };
}

export const filmJob: Job<FilmInput, Exposure> = {
  name: 'film',
  prepare({ scene, settings }) {
    const world = new World(scene);
    const lights = new Lights(world);
    return (first, count) => expose(new PathTracer(world, settings, lights), settings, first, count);
  },
};
