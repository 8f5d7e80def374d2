// What a check works with.
import type { Figure } from '../../figures/figure.js';
import type { RenderedImage } from '../../image/rendered-image.js';
import type { Scene } from '../../scene/types.js';
import type { Difference } from '../../stats/difference.js';
import type { Estimate } from '../../stats/estimate.js';
import type { RenderOptions } from '../../tracer/options.js';
import { noiseReach, type Reading, reading, worstOf } from './reading.js';

/** The photon map is biased, so no right answer binds it. */
export const unbiasedEstimators = ['path', 'naive', 'equiangular', 'light', 'bidirectional', 'auto'] as const;
export const traversals = ['bvh', 'list'] as const;

export interface Setup {
  estimator: (typeof unbiasedEstimators)[number];
  traversal: (typeof traversals)[number];
}

export interface Check {
  name: string;
  /** What it holds the tracer to, in a line. */
  about: string;
  /** Why it does not apply to an estimator or a traversal. */
  skips?: Partial<Record<Setup[keyof Setup], string>>;
  run(lab: Lab): Promise<Reading[]>;
}

/** What all the checks of one run share. */
export interface Bench {
  quick: boolean;
  /** Renders with the run's fault. The options' seed counts from the run's own. */
  render(scene: Scene, options: RenderOptions): Promise<RenderedImage>;
  /** Does the work once in a run, however many checks ask for it under this key. */
  once<T>(key: string, work: () => T): T;
}

interface Limits {
  /** The fixed tolerance, which holds where `isPinned` does. */
  pinned?: number;
  /** How far the expected value itself may be off. It is added to the noise. */
  allowance?: number;
}

/** The share by which float32 arithmetic may move a result. */
const PRECISION = 1e-5;

/** Never more than the value's own size, or a fault that blows the noise up would pass by its huge error bar. */
const toleranceOf = (reach: number, size: number): number => Math.min(reach + PRECISION * size, size);

export class Lab implements Setup {
  readonly estimator: Setup['estimator'];
  readonly traversal: Setup['traversal'];
  /** True for `path` at full budgets, which the fixed tolerances were made for. Elsewhere they come from the noise. */
  readonly isPinned: boolean;
  /** The usual size of an image. `path` looks through pixel centres; the others use the box filter, as light paths must. */
  readonly film: { width: number; height: number; jitter: boolean };
  readonly figures: Figure[] = [];

  constructor(
    readonly bench: Bench,
    { estimator, traversal }: Setup,
  ) {
    this.estimator = estimator;
    this.traversal = traversal;
    this.isPinned = !bench.quick && estimator === 'path';
    this.film = { ...this.budget({ width: 96, height: 72 }, { width: 24, height: 18 }), jitter: estimator !== 'path' };
  }

  budget<T>(full: T, quick: T): T {
    return this.bench.quick ? quick : full;
  }

  render(scene: Scene, options: RenderOptions): Promise<RenderedImage> {
    const { estimator, traversal } = this;
    // More replicates shorten the tails of Student's t, but weaken the stratification.
    const replicates = this.isPinned ? 16 : 32;
    return this.bench.render(scene, { ...this.film, estimator, traversal, replicates, ...options });
  }

  /** A reading that must equal `expected`. */
  near(quantity: string, measured: Estimate, expected: number, { pinned, allowance = 0 }: Limits = {}): Reading {
    const byNoise = toleranceOf(noiseReach(measured) + allowance, Math.abs(expected));
    return reading(quantity, measured, '=', expected, this.isPinned ? (pinned ?? byNoise) : byNoise);
  }

  /** Readings that two images are equal, as a whole and in their worst tile. `pinned` has a tolerance for each. */
  alike(
    label: string,
    { signed, tiles }: { signed: Difference; tiles: Difference[] },
    { pinned, allowance = 0 }: { pinned?: [whole: number, tile: number]; allowance?: number } = {},
  ): [whole: Reading, tile: Reading] {
    const [whole, tile] = (this.isPinned && pinned) || [];
    const of = (part: string, difference: Difference, count: number, fixed?: number): Reading =>
      reading(
        `${label}: ${part}`,
        difference,
        '=',
        0,
        fixed ?? toleranceOf(noiseReach(difference, count) + allowance, 1),
      );
    return [
      of('relative difference', signed, 1, whole),
      worstOf(tiles.map((each) => of('worst tile', each, tiles.length, tile))),
    ];
  }
}

/** Measures every case at once, so that their shaders compile together. */
export async function forEach<Case>(
  cases: readonly Case[],
  measure: (given: Case, index: number) => Promise<Reading | Reading[]>,
): Promise<Reading[]> {
  return (await Promise.all(cases.map(measure))).flat();
}
