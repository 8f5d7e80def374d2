// Tests of whether draws follow a distribution.
import { InputError } from '../support/input.js';
import { chiSquareCdf } from './distributions.js';

export interface ChiSquare {
  statistic: number;
  dof: number;
  /** The chance of a misfit at least this large from a right sampler. NaN if there are too few draws to tell. */
  pValue: number;
  /** The number of cells after pooling. */
  cells: number;
}

export interface KolmogorovSmirnov {
  /** The largest gap between the draws' distribution function and the given one. */
  statistic: number;
  pValue: number;
}

/** The chi-square approximation needs each cell to expect this many. */
const FEWEST_EXPECTED = 5;

/**
 * Pearson's test of counts against their expected values. Cells that expect fewer than 5 are pooled.
 * `fixedTotal` says that the cells hold every draw, which costs one degree of freedom.
 */
export function chiSquareTest(observed: ArrayLike<number>, expected: ArrayLike<number>, fixedTotal = true): ChiSquare {
  const cells = Array.from(expected, (wanted, i) => ({ wanted, got: observed[i]! }));
  if (observed.length !== expected.length || !cells.every(({ wanted, got }) => wanted >= 0 && got >= 0)) {
    throw new InputError('observed and expected: must be equally many counts, none below 0.');
  }
  const pools: typeof cells = [];
  let open = { wanted: 0, got: 0 };
  for (const { wanted, got } of cells.sort((a, b) => a.wanted - b.wanted)) {
    open = { wanted: open.wanted + wanted, got: open.got + got };
    if (open.wanted < FEWEST_EXPECTED) continue;
    pools.push(open);
    open = { wanted: 0, got: 0 };
  }
  const last = pools.pop() ?? { wanted: 0, got: 0 };
  pools.push({ wanted: last.wanted + open.wanted, got: last.got + open.got });
  const statistic = pools.reduce((sum, { wanted, got }) => sum + (got - wanted) ** 2 / wanted, 0);
  const dof = pools.length - (fixedTotal ? 1 : 0);
  return {
    statistic,
    dof,
    pValue: pools.length > 1 ? Math.max(1 - chiSquareCdf(statistic, dof), 0) : NaN,
    cells: pools.length,
  };
}

/** The Kolmogorov–Smirnov test of values against a continuous distribution function. */
export function ksTest(values: ArrayLike<number>, cdf: (x: number) => number): KolmogorovSmirnov {
  const sorted = Float64Array.from(values).sort();
  const n = sorted.length;
  let statistic = 0;
  sorted.forEach((value, i) => {
    const below = cdf(value);
    statistic = Math.max(statistic, below - i / n, (i + 1) / n - below);
  });
  // Kolmogorov's limit, with Stephens' (1970) correction for a finite number of values.
  const scaled = statistic * (Math.sqrt(n) + 0.12 + 0.11 / Math.sqrt(n));
  let tail = 0;
  for (let k = 100; k >= 1; k--) tail = 2 * Math.exp(-2 * (k * scaled) ** 2) - tail;
  return { statistic, pValue: scaled < 0.2 ? 1 : Math.min(tail, 1) };
}
