import type { PlotFigure } from '../figures/figure.js';
import { formatEstimate } from '../figures/format.js';
import { type WeightSum, weightSumWarning } from '../mis/weights.js';
import type { JobRecord } from '../work/pool-task.js';
import { type Exposure, type FilmInput, layerNames } from './film.js';
import type { FlatScene } from './scene.js';
import { Strip, stripPlot } from './strip.js';

/** What one technique found. */
export interface TechniqueResult {
  /** Its share of the picture. The two shares sum to the whole. */
  weighted: Strip;
  /** What it finds before weighing. */
  unweighted: Strip;
  /** weighted / unweighted for each pixel: the mean weight of the light that it found. NaN if it found none. */
  meanWeight: Float64Array;
  /** The variance of one sample of its weighted share. */
  variance: Float64Array;
}

/** A strip with the record of how it was traced. */
export abstract class RenderedStrip extends Strip {
  readonly scene: FlatScene;
  /** The settings that it was traced with, defaults filled in. */
  readonly options: FilmInput['settings'];
  readonly seconds: number;
  /** True if it was stopped before its last sample. */
  readonly cancelled: boolean;
  /** The strips that `layers` asked for, by name. */
  readonly layers: Record<string, Strip>;
  /** With `layers: 'techniques'`. Light that no shadow ray can find, such as a lamp in plain view, counts under `hit`. */
  readonly techniques: Record<'hit' | 'connect', TechniqueResult> | undefined;
  /** The range of the sum of the two MIS weights. */
  readonly weightSum: WeightSum;
  /** `'partial'` if the weights did not sum to one. */
  readonly bias: 'unbiased' | 'partial';
  /** Samples that were NaN or infinite. They count as 0. */
  readonly nonFinite: number;
  /** What the reader should know before trusting the numbers. */
  readonly warnings: string[];

  constructor({ scene, settings }: FilmInput, exposure: Exposure, record: JobRecord) {
    const { pixels } = settings;
    super(pixels, exposure.moments);
    this.scene = scene;
    this.options = settings;
    this.seconds = record.seconds;
    this.cancelled = record.cancelled;
    this.layers = Object.fromEntries(
      layerNames(settings.layers).map((name, i) => [name, new Strip(pixels, exposure.moments, 1 + i)]),
    );
    this.techniques =
      settings.layers === 'techniques'
        ? { hit: this.#technique('hit'), connect: this.#technique('connect') }
        : undefined;
    this.weightSum = { ...exposure.weightSum };
    this.nonFinite = exposure.nonFinite;
    const wrongWeights = weightSumWarning(this.weightSum);
    this.bias = wrongWeights ? 'partial' : 'unbiased';
    // One sample that outweighs all the others makes a pixel's error equal to its mean.
    const rough = this.mean.filter((mean, i) => this.spp >= 16 && mean > 0 && this.stderr[i]! > 0.7 * mean).length;
    this.warnings = [
      wrongWeights,
      exposure.diverging > 0.01 * this.spp &&
        `The light may be diverging: ${exposure.diverging} paths never faded and were still gathering light when they were ended. A closed, lit room that absorbs nothing has no finite radiance; in any scene, the error bars are then too small.`,
      this.nonFinite > 0 && `${this.nonFinite} samples were not finite, and count as 0.`,
      rough > 0 &&
        `${rough} of ${pixels} pixels rest on one or two samples, so their error bars are rough, and others may have missed such light.`,
    ].filter((warning) => typeof warning === 'string');
  }

  #technique(name: string): TechniqueResult {
    const [weighted, unweighted] = [this.layers[name]!, this.layers[`${name} unweighted`]!];
    const meanWeight = weighted.mean.map((mean, i) => mean / unweighted.mean[i]!);
    return { weighted, unweighted, meanWeight, variance: weighted.variance };
  }

  /** The film and its layers as lines, over the mean and the warnings. */
  protected filmPlot(): PlotFigure {
    const layers = Object.entries(this.layers)
      .filter(([name, { mean }]) => !name.endsWith('unweighted') && mean.some((value) => value !== 0))
      .map(([name, layer]) => layer.series(name));
    const whole = layers.length > 0 ? { ...this.series('all'), color: 'ink' as const } : this.series();
    const { mean, stderr } = this.region();
    const stopped = this.cancelled ? ', stopped early' : '';
    const summary = `${this.spp} spp${stopped}. Mean ${formatEstimate(mean, stderr)}.`;
    return { ...stripPlot([...layers, whole]), caption: [summary, ...this.warnings].join(' ') };
  }
}
