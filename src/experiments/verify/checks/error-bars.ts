import { halfSpaceRadiance } from '../../../exact/index.js';
import type { Rect } from '../../../figures/figure.js';
import { scenes } from '../../../scene/builtin.js';
import type { Scene } from '../../../scene/types.js';
import { luminance } from '../../../scene/vector.js';
import { gridOf, regionOf } from '../../../stats/compare-images.js';
import { tQuantile } from '../../../stats/distributions.js';
import { estimate } from '../../../stats/estimate.js';
import { byReplicate } from '../../../stats/region-difference.js';
import type { RenderSettings } from '../../../tracer/options.js';
import { type Check, forEach, type Lab } from '../lab.js';
import { pbrtReferences } from '../pbrt.js';
import { noiseReach, type Reading, reading } from '../reading.js';
import { halfSpace, luminances, whiteFurnace } from '../scenes.js';
import { litSlab } from './single-scattering.js';

/** A render's default. Each set of so many scrambles is the same as a render with a seed of its own. */
const REPLICATES = 16;
const SETS = 64;

interface Trial {
  label: string;
  scene: Scene;
  options: Pick<RenderSettings, 'width' | 'height' | 'spp'> & Partial<RenderSettings>;
  /** The true luminance of equal tiles, row by row. */
  truth: number[];
  columns: number;
}

const film = { width: 6, height: 4, jitter: true };
const everywhere = (value: number): Pick<Trial, 'truth' | 'columns'> => ({
  truth: new Array<number>(film.width * film.height).fill(value),
  columns: film.width,
});

function lampQuarters(): number[] {
  const quarter = (row: number, column: number): number[][] =>
    pbrtReferences.lampInFog.tileMean.slice(row, row + 2).flatMap((tiles) => tiles.slice(column, column + 3));
  return [0, 2].flatMap((row) => [0, 3].map((column) => estimate(quarter(row, column).map(luminance)).mean));
}

function trials(lab: Lab): Trial[] {
  const [slab, slabImage] = litSlab(lab, film, 0.8, 1);
  const plain: Trial =
    lab.estimator === 'light'
      ? {
          label: 'furnace',
          scene: whiteFurnace(lab, 0.6, 0),
          options: { ...film, spp: 1024 },
          ...everywhere(1),
        }
      : {
          label: 'slab',
          scene: slab,
          options: { ...film, spp: 256, maxBounces: 1 },
          truth: luminances(slabImage),
          columns: film.width,
        };
  const lamp: Trial = {
    label: 'lamp',
    scene: scenes.lampInFog({ lambertian: true }),
    // The rare particle right beside the lamp skews a one-way estimator's mean until there are many such.
    options: { width: 8, height: 6, spp: ['bidirectional', 'auto'].includes(lab.estimator) ? 2048 : 16_384 },
    truth: lampQuarters(),
    columns: 2,
  };
  const dense: Trial = {
    label: 'fog of albedo 0.99',
    scene: halfSpace(0.99),
    options: { ...film, spp: lab.budget(256, 64) },
    ...everywhere(halfSpaceRadiance(0.99)),
  };
  const bySampler = (trial: Trial): Trial[] =>
    (['sobol', 'independent'] as const).map((sampler) => ({
      ...trial,
      label: `${trial.label}, ${sampler}`,
      options: { ...trial.options, sampler },
    }));
  return [
    ...bySampler(plain),
    ...(lab.estimator === 'light' ? [] : [dense]),
    ...(lab.estimator === 'naive' || lab.bench.quick ? [] : bySampler(lamp)),
  ];
}

/** For each set of replicates, whether the image's interval holds the truth, and the share of the tiles' that do. */
async function holds(
  lab: Lab,
  { scene, options, truth, columns }: Trial,
  seed: number,
): Promise<{ whole: number; tiles: number }[]> {
  const { width, height, spp } = options;
  const image = await lab.render(scene, {
    ...options,
    jitter: true,
    spp: SETS * spp,
    replicates: SETS * REPLICATES,
    seed,
  });
  const cuts = (side: number, parts: number): number[] =>
    Array.from({ length: parts + 1 }, (_, i) => (i * side) / parts);
  const tiles = gridOf(cuts(width, columns), cuts(height, truth.length / columns));
  const reach = tQuantile(0.975, REPLICATES - 1);
  const bySet = (rect: Rect, value: number): number[] => {
    const means = byReplicate(image, regionOf(width, rect))!;
    return Array.from({ length: SETS }, (_, set) => {
      const { mean, stderr } = estimate(means.slice(set * REPLICATES, (set + 1) * REPLICATES));
      return Number(Math.abs(mean - value) <= reach * stderr);
    });
  };
  const byTile = tiles.map((rect, i) => bySet(rect, truth[i]!));
  return bySet({ x: 0, y: 0, width, height }, estimate(truth).mean).map((whole, set) => ({
    whole,
    tiles: estimate(byTile.map((held) => held[set]!)).mean,
  }));
}

export const errorBars: Check = {
  name: 'error-bars',
  about: 'Over many seeds, 95% intervals for the image and its tiles hold the truth 93 to 97% of the time',
  run: (lab) =>
    forEach(trials(lab), async (trial, index) => {
      const renders = lab.budget(48, 1);
      const seeds = Array.from({ length: renders }, (_, i) => index * renders + i);
      const held = (await Promise.all(seeds.map((seed) => holds(lab, trial, seed)))).flat();
      const coverage = (part: string, count: number, shares: number[]): Reading => {
        // A quick run has too few seeds to know the share to 2 in 100.
        const binomial = { mean: 0, stderr: Math.sqrt((0.95 * 0.05) / (count * shares.length)), dof: Infinity };
        return reading(
          `${trial.label}: ${part}`,
          estimate(shares),
          '=',
          0.95,
          0.02 + lab.budget(0, noiseReach(binomial)),
        );
      };
      const [whole, tiles] = [held.map(({ whole }) => whole), held.map(({ tiles }) => tiles)];
      return [coverage('image', 1, whole), coverage('tiles', trial.truth.length, tiles)];
    }),
};
