import type { Axis, PlotFigure, PointSeries } from './figure.js';
import { axisRange, drawable } from './plot-layout.js';
import { plotSize } from './size.js';

/** Series up to this long are drawn point for point. */
const drawnWhole = 4000;

/** Whether a plot has a series too long to draw point for point. */
export function crowded({ series, lower }: PlotFigure): boolean {
  return [...series, ...(lower?.series ?? [])].some(({ mark, x }) => mark !== 'heatmap' && x.length > drawnWhole);
}

/** The same picture from fewer points: those that others would cover, or that lie outside the axes, are left out. */
export function thin(figure: PlotFigure): PlotFigure {
  if (!crowded(figure)) return figure;
  const { series, lower } = figure;
  const { width, height } = plotSize(figure);
  const x = { ...figure.x, range: axisRange(figure.x, [...series, ...(lower?.series ?? [])], 'x') };
  const y = { ...figure.y, range: axisRange(figure.y, series, 'y') };
  const low = lower && { ...lower.y, range: axisRange(lower.y, lower.series, 'y') };
  const thinned = (one: PointSeries, up: Ranged): PointSeries => {
    if (one.x.length <= drawnWhole || figure.x.categories) return one;
    const kept = (one.mark === 'points' ? onePerCell : lineOutline)(
      one,
      pixelOf(x, width),
      pixelOf(up, height),
      width,
      height,
    );
    const pick = (values: ArrayLike<number>): Float64Array => Float64Array.from(kept, (i) => values[i]!);
    return { ...one, x: pick(one.x), y: pick(one.y), error: one.error && pick(one.error) };
  };
  return {
    ...figure,
    x,
    y,
    series: series.map((one) => (one.mark === 'heatmap' ? one : thinned(one, y))),
    lower: low && { y: low, series: lower.series.map((one) => thinned(one, low)) },
  };
}

type Ranged = Axis & { range: [number, number] };
type ToPixel = (value: number) => number;

/** Pixels along an axis; NaN for a value that has no place on it. */
function pixelOf(axis: Ranged, length: number): ToPixel {
  const warp = axis.log ? Math.log : Number;
  const [from, to] = [warp(axis.range[0]), warp(axis.range[1])];
  return (value) => (drawable(value, axis) ? ((warp(value) - from) / (to - from)) * length : NaN);
}

/** The first point in each cell of about half a marker's width. */
function onePerCell({ x, y }: PointSeries, across: ToPixel, up: ToPixel, width: number, height: number): number[] {
  const cell = 3;
  const columns = Math.ceil(width / cell) + 1;
  const taken = new Uint8Array(columns * (Math.ceil(height / cell) + 1));
  const kept = [];
  for (let i = 0; i < x.length; i++) {
    const [u, v] = [across(x[i]!), up(y[i]!)];
    const index = Math.floor(v / cell) * columns + Math.floor(u / cell);
    if (!(u >= 0 && u <= width && v >= 0 && v <= height) || taken[index]) continue;
    taken[index] = 1;
    kept.push(i);
  }
  return kept;
}

/** Of each run of points within one column of pixels: the first, lowest, highest and last (Jugel et al.'s M4). */
function lineOutline({ x, y }: PointSeries, across: ToPixel, up: ToPixel, width: number): number[] {
  const column = (i: number): number =>
    Number.isNaN(up(y[i]!)) ? NaN : Math.min(width + 1, Math.max(-1, Math.floor(across(x[i]!))));
  const kept = [];
  for (let first = 0, next = 1; first < x.length; first = next++) {
    const here = column(first);
    let [lowest, highest] = [first, first];
    for (; next < x.length && Object.is(column(next), here); next++) {
      if (y[next]! < y[lowest]!) lowest = next;
      if (y[next]! > y[highest]!) highest = next;
    }
    kept.push(...new Set([first, Math.min(lowest, highest), Math.max(lowest, highest), next - 1]));
  }
  return kept;
}
