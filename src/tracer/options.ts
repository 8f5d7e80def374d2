// What `render` can be asked for.
import * as z from 'zod';
import type { RenderedImage } from '../image/rendered-image.js';
import { type Heuristic, heuristicSchema } from '../mis/heuristic.js';
import { limits } from '../scene/limits.js';
import { check, fields, InputError } from '../support/input.js';

export const estimatorNames = ['auto', 'naive', 'path', 'equiangular', 'light', 'bidirectional', 'photon'] as const;
export const techniqueNames = ['hit', 'connect', 'equiangular', 'cache', 'photons', 'light'] as const;

export type EstimatorName = (typeof estimatorNames)[number];
export type Technique = (typeof techniqueNames)[number];

/** The settings that decide a render's samples. */
export interface RenderSettings {
  /** Default: 256, or 4/3 of the height. */
  width: number;
  /** Default: 3/4 of the width. */
  height: number;
  /** Samples a pixel: each is one camera path, and at most one light path. Default 64. */
  spp: number;
  /** The same seed on the same adapter gives the same bits. Default 1. */
  seed: number;
  /**
   * `'naive'` makes no light connections; `'path'` makes them, with MIS; `'equiangular'` adds particles placed towards
   * a lamp; `'light'` traces from the lights; `'bidirectional'` joins both ends; `'photon'` adds a photon map, which is
   * biased but consistent. Default: `'auto'`, the most efficient unbiased one for the scene.
   */
  estimator: EstimatorName;
  /**
   * Default `'power'`. `wgsl` is an expression for a technique's weight, in `own` (its density), `other` (the sum of
   * the others'), `densities` (all four, as a `vec4f`) and `technique` (its index there). The largest density is 1.
   */
  heuristic: Heuristic | { wgsl: string };
  /** Default `'sobol'`, with Owen's scrambling. */
  sampler: 'sobol' | 'independent';
  /** `true`, the default: a one-pixel box filter. `false`: pixel centres. */
  jitter: boolean;
  /** Independent scrambles behind the error bars. Default 16. */
  replicates: number;
  /** Scattering events, on surfaces and in the air alike. 0 shows only what glows. Default: no limit. */
  maxBounces?: number;
  /** The same for events that are not mirror or glass. A particle counts as one. Default: no limit. */
  maxDiffuseBounces?: number;
  /** A quick draft: particles in the air scatter only light that comes straight from a source. */
  singleScattering?: boolean;
  /** Default: a list for the few large shapes, and a BVH for the rest. */
  traversal?: 'bvh' | 'list';
  /** How connections pick a point on a lamp. Default: by solid angle on spheres, and by area on flat lamps. */
  lampSampling?: 'area' | 'solidAngle';
  /** Runs one of the estimator's techniques alone. The result is labelled partial. */
  technique?: Technique;
  /** `'multi'`, the default: a sample can run every technique. `'one'`: it runs one, chosen at random. */
  model?: 'multi' | 'one';
  /** How often each technique runs, relative to the others. Those left out have 1. */
  shares?: Partial<Record<Technique, number>>;
  /** Further images: for each technique, or for each number of bounces. */
  layers?: 'techniques' | 'lengths';
  /** The share of connections that aim at glowing distance fields. Default: by their strength among the lights. */
  glowShare?: number;
  /** The photon map's first gathering radius, in scene units. Default: from the size of the glass and mirrors. */
  photonRadius?: number;
  /** Replacements in the shader's text, to try out a change or plant a fault. `shaderText` shows the text. */
  shaderEdits?: { find: string; replace: string }[];
}

/** How a render is followed and stopped. */
export interface RenderControls {
  /** Aborting it ends the render, which then returns the image so far. */
  signal?: AbortSignal;
  /** Called with the image so far, up to twenty times a second, and with the finished one. */
  onProgress?: (progress: { fraction: number; image: RenderedImage }) => void;
}

/** Other ways to say when to stop. A discarded pilot render turns them into a sample count, which `spp` then caps. */
export interface RenderBudget {
  /** The time to take, pilot included and compiling not. */
  seconds?: number;
  /** The root mean square of the pixels' standard errors, over the image's mean. */
  relativeError?: number;
}

export type RenderOptions = Partial<RenderSettings> & RenderBudget & RenderControls;

const side = z.int().min(1).max(limits.imageSide);
const bounces = z.union([z.int().min(0).max(limits.bounces), z.literal(Infinity)]);
const share = z.number().min(0).optional();

export const controlFields = {
  signal: z.instanceof(AbortSignal, { error: 'expected an AbortSignal' }),
  onProgress: z.custom<RenderControls['onProgress']>((value) => typeof value === 'function', 'expected a function'),
  spp: z.int().min(1).max(limits.spp),
  seconds: z.number().positive(),
  relativeError: z.number().positive(),
};

export const renderOptionsSchema = fields({
  width: side,
  height: side,
  seed: z
    .int()
    .min(0)
    .max(2 ** 32 - 1),
  estimator: z.enum(estimatorNames),
  heuristic: z.union([...heuristicSchema.options, fields({ wgsl: z.string().max(20_000) })]),
  sampler: z.enum(['sobol', 'independent']),
  jitter: z.boolean(),
  replicates: z.int().min(1).max(limits.replicates),
  maxBounces: bounces,
  maxDiffuseBounces: bounces,
  singleScattering: z.boolean(),
  traversal: z.enum(['bvh', 'list']),
  lampSampling: z.enum(['area', 'solidAngle']),
  technique: z.enum(techniqueNames),
  model: z.enum(['multi', 'one']),
  shares: fields(Object.fromEntries(techniqueNames.map((name) => [name, share]))),
  layers: z.enum(['techniques', 'lengths']),
  glowShare: z.number().min(0).max(1),
  photonRadius: z.number().positive(),
  shaderEdits: z.array(fields({ find: z.string().min(1), replace: z.string() })),
  ...controlFields,
}).partial();

/** Checks the options and fills in the defaults. `mostSpp` is the caller's own `spp`, if any. */
export function checkOptions(given: unknown): {
  settings: RenderSettings;
  budget: RenderBudget & { mostSpp?: number };
  controls: RenderControls;
} {
  const checked = Object.entries(check(renderOptionsSchema, given, 'options'));
  const options: RenderOptions = Object.fromEntries(
    checked.filter(([, value]) => value !== undefined && value !== Infinity),
  );
  const { signal, onProgress, seconds, relativeError, ...rest } = options;
  const width = rest.width ?? (rest.height ? Math.min(Math.round((4 * rest.height) / 3), limits.imageSide) : 256);
  const height = rest.height ?? Math.round((3 * width) / 4);
  if (width * height > limits.imagePixels) {
    throw new InputError(`options: ${width} × ${height} is past the limit of ${limits.imagePixels} pixels`);
  }
  const defaults = { spp: 64, seed: 1, estimator: 'auto', heuristic: 'power', sampler: 'sobol', jitter: true } as const;
  return {
    settings: { width, height, ...defaults, replicates: 16, ...rest },
    budget: { seconds, relativeError, mostSpp: rest.spp },
    controls: { signal, onProgress },
  };
}
