// What the live plot and the static one must agree on.
import type { Axis, FigureColor, HeatmapSeries, LegendEntry, PlotFigure, PointSeries, Series } from './figure.js';
import type { Scale } from './shade.js';

/** Space round the axes, in CSS pixels. */
export const margin = { left: 66, right: 16, top: 8, bottom: 44, colorBar: 76 };

/** The share of the height that the lower panel takes, and the gap above it. */
export const lowerPanel = { share: 0.24, gap: 0.05 };

export function seriesColor(series: PointSeries, position: number): FigureColor {
  return series.color ?? position;
}

export function legendOf({ series, lower }: PlotFigure): LegendEntry[] {
  return [series, lower?.series ?? []].flatMap((panel) =>
    panel.flatMap((one, i) =>
      one.mark !== 'heatmap' && one.name ? [{ name: one.name, color: seriesColor(one, i), dashed: one.dashed }] : [],
    ),
  );
}

/** Whether a value has a place on an axis. */
export function drawable(value: number, axis: Axis): boolean {
  return Number.isFinite(value) && (value > 0 || !axis.log);
}

/** The borders of the cells round `centres`: halfway between neighbours, as the axis measures. */
export function cellEdges(centres: ArrayLike<number>, axis: Axis): number[] {
  const at = Array.from(centres, (value) => (axis.log ? Math.log(value) : value));
  const padded = [2 * at[0]! - (at[1] ?? at[0]! + 1), ...at, 2 * at.at(-1)! - (at.at(-2) ?? at[0]! - 1)];
  return padded.slice(1).map((value, i) => (axis.log ? Math.exp : Number)((value + padded[i]!) / 2));
}

/** The centre and the ends of each bar. Bars over named categories stand side by side; others touch and overlap. */
export function barSpans(series: PointSeries, all: Series[], axis: Axis): { from: number; to: number; at: number }[] {
  if (!axis.categories) {
    const edges = cellEdges(series.x, axis);
    return Array.from(series.x, (at, i) => ({ from: edges[i]!, to: edges[i + 1]!, at }));
  }
  const bars = all.filter(({ mark }) => mark === 'bars');
  const width = 0.8 / bars.length;
  return Array.from(series.x, (x) => {
    const from = x - 0.4 + bars.indexOf(series) * width;
    return { from, to: from + width, at: from + width / 2 };
  });
}

/** The ends of an axis: as given, or round the data with its error bars. */
export function axisRange(axis: Axis, all: Series[], which: 'x' | 'y'): [number, number] {
  if (axis.range) return axis.range;
  if (axis.categories) return [-0.5, axis.categories.length - 0.5];
  let [low, high] = [Infinity, -Infinity];
  const include = (value: number): void => {
    if (!drawable(value, axis)) return;
    if (value < low) low = value;
    if (value > high) high = value;
  };
  for (const series of all) {
    const values = series[which];
    if (series.mark === 'heatmap' || (series.mark === 'bars' && which === 'x'))
      cellEdges(values, axis).forEach(include);
    else {
      if (series.mark === 'bars') include(0);
      for (let i = 0; i < values.length; i++) {
        const error = (which === 'y' && series.error?.[i]) || 0;
        include(values[i]!);
        include(values[i]! + error);
        // An error bar that reaches almost to zero would stretch a log axis without end.
        include(axis.log ? Math.max(values[i]! - error, values[i]! / 4) : values[i]! - error);
      }
    }
  }
  if (low > high) return axis.log ? [1, 10] : [0, 1];
  const [from, to] = axis.log ? [Math.log(low), Math.log(high)] : [low, high];
  const loose = all.some((one) => one.mark !== 'heatmap' && (which === 'y' || one.mark === 'points' || one.markers));
  const level = to - from <= 1e-12 * Math.abs(to);
  const pad = level ? (axis.log ? 1 : Math.abs(to) / 10 || 1) : loose ? 0.05 * (to - from) : 0;
  return axis.log
    ? [Math.exp(from - pad), Math.exp(to + pad)]
    : [from === 0 && which === 'y' && !level ? 0 : from - pad, to + pad];
}

/** A heat map's colours: diverging about zero if it has both signs. */
export function heatScale({ z, name = '', log = false, range }: HeatmapSeries): Scale {
  let [min, max] = [Infinity, -Infinity];
  for (let i = 0; i < z.length; i++) {
    if (drawable(z[i]!, { label: name, log })) [min, max] = [Math.min(min, z[i]!), Math.max(max, z[i]!)];
  }
  [min, max] = range ?? (min > max ? [1, 10] : [min, max]);
  if (min === max) max += Math.abs(max) || 1;
  const signed = min < 0 && max > 0;
  if (signed && !range) [min, max] = [Math.min(min, -max), Math.max(max, -min)];
  return { label: name, map: signed && min === -max ? 'diverging' : 'sequential', log, min, max };
}
