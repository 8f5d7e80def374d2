import type { Figure } from '../figures/figure.js';
import { formatEstimate, formatNumber } from '../figures/format.js';
import { Showable } from '../figures/showable.js';
import type { Pixels } from '../image/types.js';
import type { Scene } from '../scene/types.js';
import { subtract } from '../stats/difference.js';
import type { Estimate } from '../stats/estimate.js';
import { interval } from '../stats/interval.js';
import { Table } from '../stats/table.js';
import { InputError } from '../support/input.js';
import { runTask } from '../work/task.js';
import { checkTrial, type Measurement, sppSchema, Trial, type TrialOptions } from './trial.js';

/** A ratio, with the ends of its 95% interval. */
export interface Ratio extends Estimate {
  low: number;
  high: number;
}

/** The baseline's error over a rival's: above 1, the rival is better. */
export interface Ratios {
  /** Of RMSEs, at equal samples. */
  rmseRatio: Ratio;
  /** Of mean squared errors, at equal samples: the square of that. */
  varianceRatio: Ratio;
  /** Of RMSEs, at equal time, taking the MSE to fall as 1 / time. */
  equalTimeRmseRatio: Ratio;
  /** Of efficiencies, 1 / (MSE × seconds): the square of that, and how much sooner the rival reaches an error. */
  efficiencyRatio: Ratio;
}

export interface VarianceRatioOptions extends TrialOptions {
  /** Default 256. There are 8 `seeds` by default. */
  spp?: number;
}

/** The interval is made on the logarithm, where the ratio of two noisy means is near normal. */
function ratiosOf(baseline: Measurement, rival: Measurement): Ratios {
  const logOf = ({ mean, stderr, dof }: Estimate): Estimate => ({ mean: Math.log(mean), stderr: stderr / mean, dof });
  const log = baseline === rival ? { mean: 0, stderr: 0, dof: 1 } : subtract(logOf(baseline.mse), logOf(rival.mse));
  const ratio = (power: number, factor: number): Ratio => {
    const [mean, low, high] = [log.mean, ...interval(log)].map((value) => (Math.exp(value) * factor) ** power) as [
      number,
      number,
      number,
    ];
    return { mean, stderr: mean * power * log.stderr, dof: log.dof, low, high };
  };
  const time = baseline.seconds / rival.seconds;
  return {
    rmseRatio: ratio(0.5, 1),
    varianceRatio: ratio(1, 1),
    equalTimeRmseRatio: ratio(0.5, time),
    efficiencyRatio: ratio(1, time),
  };
}

/** What `varianceRatio` measured. Its own four ratios are those of the last rival. */
export class VarianceRatio extends Showable implements Ratios {
  /** Each rival by name, the baseline first. */
  readonly rivals: Record<string, Measurement & Ratios>;
  readonly rmseRatio: Ratio;
  readonly varianceRatio: Ratio;
  readonly equalTimeRmseRatio: Ratio;
  readonly efficiencyRatio: Ratio;

  constructor(
    measured: Measurement[],
    /** How many pixels the mask let through. */
    readonly pixels: number,
    readonly reference: Pixels,
  ) {
    super();
    this.rivals = Object.fromEntries(
      measured.map((rival) => [rival.name, { ...rival, ...ratiosOf(measured[0]!, rival) }]),
    );
    ({
      rmseRatio: this.rmseRatio,
      varianceRatio: this.varianceRatio,
      equalTimeRmseRatio: this.equalTimeRmseRatio,
      efficiencyRatio: this.efficiencyRatio,
    } = ratiosOf(measured[0]!, measured.at(-1)!));
  }

  /** The numbers, to plot or save. */
  table(): Table {
    return new Table(Object.values(this.rivals));
  }

  figure(): Figure {
    const rivals = Object.values(this.rivals);
    const { name: baseline, spp, mse } = rivals[0]!;
    const range = ({ mean, low, high }: Ratio): string =>
      low === high
        ? formatNumber(mean, 3)
        : `${formatNumber(mean, 3)} (${formatNumber(low, 3)} to ${formatNumber(high, 3)})`;
    const isUnresolved = rivals.some((rival) => rival.mse.mean < 0);
    return {
      kind: 'table',
      columns: ['', 'RMSE', 'seconds', 'RMSE ratio', 'variance ratio', 'RMSE ratio, equal time'],
      rows: rivals.map(({ name, rmse, seconds, ...ratios }) => [
        ...[name, formatEstimate(rmse.mean, rmse.stderr), formatNumber(seconds, 2)],
        ...[ratios.rmseRatio, ratios.varianceRatio, ratios.equalTimeRmseRatio].map(range),
      ]),
      caption:
        `${spp} spp, ${mse.dof + 1} seeds, ${this.pixels} pixels. Ratios are ${baseline}'s error over each row's, with 95% intervals.` +
        (isUnresolved
          ? ' NaN marks an error too small to tell from the noise of the reference: give it more samples.'
          : ''),
    };
  }
}

/**
 * Compares the errors of estimators, or of any settings, at equal samples and at equal time. Each is rendered with
 * several seeds and held against a reference with seeds of its own, whose noise is taken off.
 * @example (await varianceRatio(scenes.lampInFog(), { estimators: ['naive', 'path'], spp: 256 })).rmseRatio
 */
export async function varianceRatio(scene: Scene, options: VarianceRatioOptions = {}): Promise<VarianceRatio> {
  const { spp = 256, ...rest } = checkTrial(options, sppSchema);
  const trial = new Trial(scene, rest, [spp], 8);
  if (trial.rivals.length < 2) throw new InputError('options.estimators: a ratio needs at least two');
  return runTask('Measuring errors', rest.signal, async (task) => {
    await trial.start(task);
    const measured: Measurement[] = [];
    for (const rival of trial.rivals) measured.push(await trial.measure(rival, spp, task));
    return new VarianceRatio(measured, trial.pixels, trial.reference);
  });
}
