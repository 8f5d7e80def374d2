import type { Figure, PlotFigure, PointSeries } from '../figures/figure.js';
import { formatNumber } from '../figures/format.js';
import { Showable } from '../figures/showable.js';
import type { Fit, Histogram } from './fit.js';

/** What a histogram's axis shows. Angles are kept in radians and drawn in degrees. */
export interface Quantity {
  label: string;
  isAngle?: boolean;
  /** The second coordinate, in two dimensions. */
  across?: string;
}

/** A right sampler gives a p-value below this once in a thousand seeds. */
const LEVEL = 0.001;

/** Draws tested against their density. It shows itself as a histogram with the density, residuals and p-values. */
export class SamplerTest extends Showable {
  readonly count: number;
  /** Draws on which the sampler gave no value. */
  readonly rejected: number;
  /** Draws that were not finite, not in the domain, or not unit vectors. */
  readonly strays: number;
  /** The integral of the density: 1, less the share that is rejected. */
  readonly mass: number;
  readonly chiSquare: Fit['chiSquare'];
  /** Only in one dimension. */
  readonly ks: Fit['ks'];
  readonly histogram: Histogram;
  /** That of the chi-square test. */
  readonly pValue: number;
  /** True if there are no strays, and no test has a p-value below 0.001. */
  readonly passed: boolean;
  readonly #fit: Fit;
  readonly #quantity: Quantity;

  constructor(fit: Fit, quantity: Quantity) {
    super();
    ({ count: this.count, rejected: this.rejected, strays: this.strays, mass: this.mass } = fit);
    ({ chiSquare: this.chiSquare, ks: this.ks, histogram: this.histogram } = fit);
    this.pValue = fit.chiSquare.pValue;
    this.passed = fit.strays === 0 && this.pValue >= LEVEL && (fit.ks?.pValue ?? 1) >= LEVEL;
    this.#fit = fit;
    this.#quantity = quantity;
  }

  /** The tests' outcome in words. */
  get verdict(): string {
    const { chiSquare, ks, strays } = this;
    const p = (value: number): string => (value < 1e-12 ? 'p < 1e-12' : `p = ${formatNumber(value, 2)}`);
    const tests = Number.isNaN(this.pValue)
      ? `Too few draws are expected to test them.`
      : `${this.passed ? 'Passes' : 'Fails'}: χ² = ${formatNumber(chiSquare.statistic)} on ${chiSquare.dof} degrees of freedom, ${p(this.pValue)}${ks ? `; KS ${p(ks.pValue)}` : ''}.`;
    const rejected = this.rejected > 0 ? `, and ${this.rejected} of ${this.count} draws gave no value` : '';
    const outside = strays > 0 ? ` ${strays} draws are not in the domain.` : '';
    return `${tests} The density integrates to ${formatNumber(this.mass)}${rejected}.${outside}`;
  }

  /** The histogram, with `note` before the verdict under it. */
  protected histogramPlot(note = ''): PlotFigure {
    const { edges, counts, stderr, residuals } = this.histogram;
    const { curve, cells } = this.#fit;
    const { label, isAngle } = this.#quantity;
    const shown = (value: number): number => (isAngle ? (value * 180) / Math.PI : value);
    const asDensity = (value: number, i: number): number => value / (this.count * (edges[i + 1]! - edges[i]!));
    const x = counts.map((_, i) => shown((edges[i]! + edges[i + 1]!) / 2));
    const [first, last] = [counts.findIndex((n) => n > 0), counts.findLastIndex((n) => n > 0)];
    const series: PointSeries[] = [
      // Bins in two dimensions are uneven, which bars would hide.
      { mark: cells ? 'points' : 'bars', name: 'draws', x, y: counts.map(asDensity), error: stderr.map(asDensity) },
      { mark: 'line', name: 'density', x: curve.x.map(shown), y: curve.y },
    ];
    return {
      kind: 'plot',
      x: {
        label: isAngle ? `${label} (degrees)` : label,
        ...(cells && first >= 0 && { range: [shown(edges[first]!), shown(edges[last + 1]!)] }),
      },
      y: { label: isAngle ? 'density per radian' : 'density' },
      series,
      lower: { y: { label: 'residual / σ' }, series: [{ mark: 'points', x, y: residuals }] },
      caption: `${note} ${this.verdict}`.trim(),
    };
  }

  /** The histogram and, in two dimensions, a map of every cell's residual. */
  protected plots(note = ''): Figure {
    const { cells } = this.#fit;
    if (!cells) return this.histogramPlot(note);
    const numbers = (length: number): number[] => Array.from({ length }, (_, i) => i);
    const [x, y] = [numbers(this.histogram.counts.length), numbers(cells.rows)];
    const z = cells.residuals.map((residual) => Math.min(Math.max(residual, -8), 8));
    const map: PlotFigure = {
      kind: 'plot',
      x: { label: `bin of ${this.#quantity.label}` },
      y: { label: `bin of ${this.#quantity.across}` },
      series: [{ mark: 'heatmap', name: 'residual / σ, within ±8', x, y, z }],
      width: 340,
    };
    return { kind: 'row', children: [{ ...this.histogramPlot(note), width: 420 }, map] };
  }

  figure(): Figure {
    return this.plots();
  }
}
