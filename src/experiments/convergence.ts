import * as z from 'zod';
import type { Figure, PlotFigure } from '../figures/figure.js';
import { Showable } from '../figures/showable.js';
import type { Pixels } from '../image/types.js';
import type { Scene } from '../scene/types.js';
import type { Estimate } from '../stats/estimate.js';
import { Table } from '../stats/table.js';
import { runTask } from '../work/task.js';
import { checkTrial, type Measurement, sppSchema, Trial, type TrialOptions } from './trial.js';

export interface ConvergenceOptions extends TrialOptions {
  /** The sample counts. Default: 4, 16, 64 and 256. There are 4 `seeds` by default. */
  spp?: readonly number[];
}

/** One rival's error at each sample count. */
export interface Curve {
  spp: Float64Array;
  seconds: Float64Array;
  rmse: Float64Array;
  /** The standard error of `rmse`. */
  stderr: Float64Array;
  /** Of log RMSE against log spp, by least squares: −0.5 for plain Monte Carlo. */
  slope: Estimate;
}

function curveOf(points: Measurement[]): Curve {
  const column = (of: (point: Measurement) => number): Float64Array => Float64Array.from(points, of);
  const sum = (of: (point: Measurement) => number): number => column(of).reduce((a, b) => a + b, 0);
  const middle = sum(({ spp }) => Math.log(spp)) / points.length;
  const lever = ({ spp }: Measurement): number =>
    (Math.log(spp) - middle) / sum((point) => (Math.log(point.spp) - middle) ** 2);
  const slope = {
    mean: sum((point) => lever(point) * Math.log(point.rmse.mean)),
    stderr: Math.sqrt(sum((point) => ((lever(point) * point.rmse.stderr) / point.rmse.mean) ** 2)),
    dof: sum(({ rmse }) => rmse.dof),
  };
  return {
    spp: column(({ spp }) => spp),
    seconds: column(({ seconds }) => seconds),
    rmse: column(({ rmse }) => rmse.mean),
    stderr: column(({ rmse }) => rmse.stderr),
    slope,
  };
}

/** What `convergence` measured. It shows log–log plots against samples and against time. */
export class Convergence extends Showable {
  /** Each rival by name. */
  readonly curves: Record<string, Curve>;

  constructor(
    readonly points: Measurement[],
    /** How many pixels the mask let through. */
    readonly pixels: number,
    readonly reference: Pixels,
  ) {
    super();
    const names = [...new Set(points.map(({ name }) => name))];
    this.curves = Object.fromEntries(
      names.map((name) => [name, curveOf(points.filter((point) => point.name === name))]),
    );
  }

  /** The numbers, to plot or save. */
  table(): Table {
    return new Table(this.points, { parameters: ['name', 'spp'] });
  }

  figure(): Figure {
    const against = (x: 'spp' | 'seconds', label: string, title: string): PlotFigure => ({
      kind: 'plot',
      title,
      x: { label, log: true },
      y: { label: 'RMSE', log: true },
      series: Object.entries(this.curves).map(([name, curve]) => ({
        mark: 'line',
        markers: true,
        name,
        x: curve[x],
        y: curve.rmse,
        error: curve.stderr,
      })),
      width: 420,
    });
    const slopes = Object.entries(this.curves).flatMap(([name, { slope }]) =>
      Number.isFinite(slope.mean) ? [`${name} ${slope.mean.toFixed(2)} ± ${slope.stderr.toFixed(2)}`] : [],
    );
    return {
      kind: 'row',
      children: [against('spp', 'samples a pixel', 'At equal samples'), against('seconds', 'seconds', 'At equal time')],
      caption: `Over ${this.pixels} pixels; bands are one standard error.${slopes.length > 0 ? ` Slopes against samples: ${slopes.join(', ')}.` : ''}`,
    };
  }
}

/**
 * Measures how the error of estimators, or of any settings, falls with samples and with time. Each point has seeds of
 * its own, and is held against a reference whose noise is taken off.
 * @example await convergence(scenes.lampInFog(), { estimators: ['naive', 'path', 'auto'], spp: [4, 16, 64] })
 */
export async function convergence(scene: Scene, options: ConvergenceOptions = {}): Promise<Convergence> {
  const { spp = [4, 16, 64, 256], ...rest } = checkTrial(options, z.array(sppSchema).min(1));
  const counts = spp.toSorted((a, b) => a - b);
  const trial = new Trial(scene, rest, counts, 4);
  return runTask('Measuring convergence', rest.signal, async (task) => {
    await trial.start(task);
    const points: Measurement[] = [];
    const soFar = (): Convergence => new Convergence([...points], trial.pixels, trial.reference);
    for (const count of counts) {
      for (const rival of trial.rivals) points.push(await trial.measure(rival, count, task));
      if (task.wantsPartial) task.report(trial.fraction, soFar());
    }
    return soFar();
  });
}
