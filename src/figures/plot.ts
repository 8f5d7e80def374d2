import * as z from 'zod';
import { InputError } from '../support/input.js';
import type { PlotFigure, PointSeries } from './figure.js';
import {
  arrayData,
  type ArrayPlotOptions,
  checkOptions,
  columnData,
  type ColumnPlotOptions,
  columnsOf,
  type Data,
  frame,
  isList,
  isRows,
  numbers,
  type PlotOptions,
  positions,
  type Rows,
  type Values,
} from './plot-data.js';
import { drawable } from './plot-layout.js';
import { polar } from './polar.js';
import { Shown } from './showable.js';

export type { ArrayPlotOptions, ColumnPlotOptions, PlotOptions };

export interface HistogramPlotOptions extends PlotOptions {
  /** The column to count, if the data is a table. */
  x?: string;
  /** Default: 2 ∛n, from 5 to 100. Equal in the logarithm with `logX`. They cover `xRange`, or all the values. */
  bins?: number;
  /** Divides each count by the number of values and by its bin's width. */
  density?: boolean;
}

export interface HeatmapOptions extends PlotOptions {
  /** The centres of the columns of cells, or a table's column of them. Default: 0, 1, 2… */
  x?: ArrayLike<number> | string[] | string;
  y?: ArrayLike<number> | string[] | string;
  /** A table's column of values. Default: x, y and z are its first three columns. */
  z?: string;
  /** Makes the colour scale logarithmic. */
  logZ?: boolean;
  /** The ends of the colour scale. */
  zRange?: [number, number];
}

/** A plot, which shows itself and saves as SVG or PNG. */
export class Plot extends Shown<PlotFigure> {
  /**
   * This plot's axes, with the series of others drawn on them too.
   * @example plot.scatter(x, y).and(plot.line(x, Math.sin))
   */
  and(...others: Plot[]): Plot {
    return new Plot({ ...this.figure(), series: [this, ...others].flatMap((one) => one.figure().series) });
  }
}

/** Draws series from arrays or from the columns of a table. */
export interface SeriesPlotter {
  (x: ArrayLike<number> | string[], y: Values | Record<string, Values>, options?: ArrayPlotOptions): Plot;
  /** Against 0, 1, 2… */
  (y: ArrayLike<number>, options?: ArrayPlotOptions): Plot;
  (table: Rows, options?: ColumnPlotOptions): Plot;
}

function plotter(mark: PointSeries['mark']): SeriesPlotter {
  return (first: unknown, second?: unknown, third?: ArrayPlotOptions) => {
    const isValues = (value: unknown): boolean => isList(value) || typeof value === 'function';
    const entries = Object.entries(isValues(second) ? {} : (second ?? {}));
    const named =
      entries.length > 0 && entries.every(([key, value]) => isValues(value) && !/^(error|.Range)$/.test(key));
    const paired = !isRows(first) && (isValues(second) || named || third !== undefined);
    const options = ((paired ? third : second) ?? {}) as PlotOptions;
    let data: Data;
    if (isRows(first)) data = columnData(first, options);
    else if (paired) data = arrayData(first, second as Values, options);
    else
      data = arrayData(
        numbers(first, 'y').map((_, i) => i),
        first as Values,
        options,
      );
    const { color, dashed, markers } = options;
    return new Plot({
      ...frame(data, options),
      series: data.series.map((one) => ({ ...one, mark, color, dashed, markers })),
    });
  };
}

function histogram(data: ArrayLike<number> | Rows, options: HistogramPlotOptions = {}): Plot {
  checkOptions(options, { x: z.string(), bins: z.int().min(1).max(10_000), density: z.boolean() });
  const table = isRows(data) ? columnsOf(data) : undefined;
  const label = options.x ?? table?.names[0] ?? 'value';
  const values = numbers(table ? table.read(label) : data, label);
  const figure = frame({ x: { label }, y: { label: options.density ? 'density' : 'count' } }, options);
  const [warp, unwarp] = options.logX ? [Math.log, Math.exp] : [Number, Number];
  let [low, high] = [Infinity, -Infinity];
  for (const value of options.xRange ?? values) {
    if (drawable(value, figure.x)) [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  [low, high] = low > high ? [0, 1] : [warp(low), warp(high)];
  if (low === high) [low, high] = [low - 0.5, high + 0.5];
  const bins = options.bins ?? Math.max(5, Math.min(100, Math.round(2 * Math.cbrt(values.length))));
  const counts = new Float64Array(bins);
  let outside = 0;
  for (const value of values) {
    const position = (warp(value) - low) / (high - low);
    if (position >= 0 && position <= 1) counts[Math.min(bins - 1, Math.floor(position * bins))]!++;
    else outside++;
  }
  const at = (bin: number): number => unwarp(low + ((high - low) * bin) / bins);
  const unit = (bin: number): number => (options.density ? values.length * (at(bin + 1) - at(bin)) : 1);
  const left = outside > 0 && `${outside} of ${values.length} values are outside the bins or not finite.`;
  const x = counts.map((_, bin) => at(bin + 0.5));
  const y = counts.map((count, bin) => count / unit(bin));
  const error = counts.map((count, bin) => Math.sqrt(count * (1 - count / values.length)) / unit(bin));
  const caption = [options.caption, left].filter(Boolean).join(' ');
  return new Plot({
    ...figure,
    caption,
    series: [{ mark: 'bars', name: options.name, color: options.color, x, y, error }],
  });
}

function heatmap(data: ArrayLike<number>[] | ArrayLike<number> | Rows, options: HeatmapOptions = {}): Plot {
  const end = options.logZ ? z.number().positive() : z.number();
  const zRange = z.tuple([end, end]).refine(([low, high]) => low < high, 'its first end must be the lower');
  checkOptions(options, { x: z.unknown(), y: z.unknown(), z: z.string(), logZ: z.boolean(), zRange });
  const { x, y, values, name } = isRows(data) ? tableCells(data, options) : arrayCells(data, options);
  const series = { mark: 'heatmap' as const, name: options.name ?? name, x: x.at, y: y.at, z: values };
  return new Plot({
    ...frame({ x: x.axis, y: y.axis }, options),
    series: [{ ...series, log: options.logZ, range: options.zRange }],
  });
}

type Cells = Record<'x' | 'y', ReturnType<typeof positions>> & { values: Float64Array; name?: string };

function arrayCells(data: unknown, options: HeatmapOptions): Cells {
  const rows = isList(data) && isList(data[0]) ? (data as ArrayLike<number>[]) : undefined;
  if (!rows && !(options.x && options.y)) {
    throw new InputError('A heat map needs a list of rows, or a flat array with options.x and options.y.');
  }
  const x = positions(options.x ?? Array.from(rows![0]!, (_, i) => i), 'x');
  const y = positions(options.y ?? [...rows!.keys()], 'y');
  const flat = rows ? rows.flatMap((row, i) => [...numbers(row, `z[${i}]`, x.at.length)]) : data;
  return { x, y, values: numbers(flat, 'z', x.at.length * y.at.length) };
}

function tableCells(rows: Rows, options: HeatmapOptions): Cells {
  const { names, read } = columnsOf(rows);
  const [x, y] = [options.x ?? names[0], options.y ?? names[1]].map((name) => {
    const { axis, at } = positions(read(String(name)), String(name));
    const centres = Float64Array.from(new Set(at)).sort();
    const index = new Map([...centres].map((centre, i) => [centre, i]));
    return { axis, at: centres, cells: at.map((value) => index.get(value)!) };
  });
  const name = options.z ?? names.find((other) => other !== x!.axis.label && other !== y!.axis.label) ?? 'z';
  const values = new Float64Array(x!.at.length * y!.at.length).fill(NaN);
  numbers(read(name), name).forEach((value, row) => {
    const cell = y!.cells[row]! * x!.at.length + x!.cells[row]!;
    if (!Number.isNaN(values[cell])) {
      throw new InputError(`Several rows have the same ${x!.axis.label} and ${y!.axis.label}. Filter the table first.`);
    }
    values[cell] = value;
  });
  return { x: x!, y: y!, values, name };
}

/** Plots from arrays or tables. */
export const plot = {
  /**
   * Lines, with bands for their errors.
   * @example plot.line(spp, { naive, path }, { logX: true, logY: true, xLabel: 'samples', yLabel: 'RMSE' })
   * @example plot.line(table, { x: 'g', y: 'light', by: 'estimator' })
   */
  line: plotter('line'),
  /** Points, with bars for their errors. */
  scatter: plotter('points'),
  /** Columns, over numbers or names. */
  bars: plotter('bars'),
  /** Counts in equal bins, with their standard errors. */
  histogram,
  /** Values on a grid, as colours. The first row is at the bottom. */
  heatmap,
  polar,
};
