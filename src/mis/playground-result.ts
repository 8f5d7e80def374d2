import type { Figure, PlotFigure, PointSeries } from '../figures/figure.js';
import { formatNumber } from '../figures/format.js';
import { Showable, Shown } from '../figures/showable.js';
import { Table } from '../stats/table.js';
import { InputError, suggest } from '../support/input.js';
import type { TechniquePart } from './problem.js';
import { type WeightSum, weightSumWarning } from './weights.js';

/** What one way of weighing the techniques gives. A variance is that of the estimate times its number of samples. */
export interface Weighting {
  name: string;
  /** The estimator's expected value, by quadrature. It is biased if this is not the integral. */
  expected: number;
  /** By quadrature. Infinite if that diverges. */
  variance: number;
  /** The estimate from the samples, and its standard error. */
  mean: number;
  stderr: number;
  measuredVariance: number;
  measuredVarianceStderr: number;
  /** For each technique. */
  parts: TechniquePart[];
  /** Each technique's weight at each `x`. */
  weights: Float64Array[];
  weightSum: WeightSum;
}

type Setting = Pick<
  Playground,
  'integral' | 'techniques' | 'shares' | 'model' | 'count' | 'x' | 'integrand' | 'densities'
>;

/** Every heuristic on one integral. */
export class Playground extends Showable {
  /** By quadrature. */
  declare readonly integral: number;
  declare readonly techniques: string[];
  declare readonly shares: number[];
  declare readonly model: 'multi' | 'one';
  declare readonly count: number;
  /** Where the curves are tabulated. */
  declare readonly x: Float64Array;
  declare readonly integrand: Float64Array;
  /** Normalised. */
  declare readonly densities: Float64Array[];
  /** By name, such as `balance`, `optimal`, `power 3`, `yours` or `ramp alone`. */
  readonly heuristics: Record<string, Weighting>;
  readonly warnings: string[];

  constructor(setting: Setting, weightings: Weighting[]) {
    super();
    Object.assign(this, setting);
    this.heuristics = Object.fromEntries(weightings.map((weighting) => [weighting.name, weighting]));
    const scale = this.integrand.reduce((sum, value) => sum + Math.abs(value), 0) * (this.x[1]! - this.x[0]!);
    this.warnings = weightings.flatMap(({ name, weightSum, expected }) => {
      const wrongWeights = weightSumWarning(weightSum);
      if (wrongWeights) return [`${name}: ${wrongWeights}`];
      const biased = Math.abs(expected - this.integral) > 1e-5 * scale;
      return biased
        ? [`${name}: Biased, as it misses part of the integrand. It tends to ${formatNumber(expected)}.`]
        : [];
    });
  }

  /** One row for each heuristic, least variance first. */
  table(): Table {
    const rows = Object.values(this.heuristics)
      .sort((a, b) => a.variance - b.variance)
      .map(({ name, variance, measuredVariance, measuredVarianceStderr, mean, stderr }) => ({
        heuristic: name,
        variance,
        measured: measuredVariance,
        measuredStderr: measuredVarianceStderr,
        estimate: mean,
        estimateStderr: stderr,
      }));
    const summary = `The integral is ${formatNumber(this.integral, 6)}. Variances are for one sample, in the ${this.model}-sample model; ${this.count} were drawn.`;
    return new Table(rows, { caption: [summary, ...this.warnings].join(' ') });
  }

  /** The weight curves of one heuristic. */
  plotWeights(name: string): Showable {
    const known = Object.keys(this.heuristics);
    if (!known.includes(name)) throw new InputError(`There is no heuristic "${name}" here. ${suggest(name, known)}`);
    const { weights } = this.heuristics[name]!;
    // Optimal weights grow without bound where the integrand is small.
    const all = weights.flatMap((curve) => [...curve]).filter(Number.isFinite);
    const range: [number, number] = [Math.max(Math.min(0, ...all), -2) - 0.05, Math.min(Math.max(1, ...all), 3) + 0.05];
    return new Shown({ ...this.#plot(weights), y: { label: `weight: ${name}`, range } });
  }

  #plot(curves: Float64Array[]): Omit<PlotFigure, 'y'> {
    const series = curves.map((y, i): PointSeries => ({ mark: 'line', name: this.techniques[i], x: this.x, y }));
    return { kind: 'plot', x: { label: 'x' }, series, width: 360, height: 240 };
  }

  figure(): Figure {
    const shapes: PlotFigure = { ...this.#plot(this.densities), y: { label: 'integrand and densities' } };
    shapes.series.push({ mark: 'line', name: 'integrand', x: this.x, y: this.integrand, color: 'ink' });
    const weights = this.plotWeights(Object.keys(this.heuristics)[0]!).figure();
    return { kind: 'column', children: [{ kind: 'row', children: [shapes, weights] }, this.table().figure()] };
  }
}
