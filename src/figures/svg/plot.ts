import type { Axis, HeatmapSeries, PlotFigure, PointSeries, Series } from '../figure.js';
import { cssColor, lightTheme as theme } from '../palette.js';
import {
  axisRange,
  barSpans,
  cellEdges,
  drawable,
  heatScale,
  legendOf,
  lowerPanel,
  margin,
  seriesColor,
} from '../plot-layout.js';
import { colorize } from '../shade.js';
import { plotSize, type Size } from '../size.js';
import { thin } from '../thin.js';
import { type AxisScale, layOutAxis } from './axis.js';
import { type Box, clipped, legend, moved, round, stack, tag, text } from './markup.js';
import { rampTile, tileSvg } from './picture.js';

/** One pair of axes, with the origin at its top left corner. */
interface Panel extends Size {
  x: Axis;
  y: Axis;
  series: Series[];
  across: AxisScale;
  up: AxisScale;
}

const tickStyle = { 'font-size': 11, fill: theme.faint };

export function plotBox(whole: PlotFigure): Box {
  const figure = thin(whole);
  const { x, lower } = figure;
  const size = plotSize(figure);
  const heatmap = figure.series.find((series) => series.mark === 'heatmap');
  const width = size.width - margin.left - (heatmap ? margin.colorBar : margin.right);
  const inner = size.height - margin.top - margin.bottom;
  const bottom = layOutAxis(x, axisRange(x, [...figure.series, ...(lower?.series ?? [])], 'x'), [0, width], 75);

  const panelSvg = (y: Axis, series: Series[], height: number): string => {
    const side = layOutAxis(y, axisRange(y, series, 'y'), [height, 0], lower?.y === y ? 28 : 48);
    const panel = { x, y, series, width, height, across: bottom.scale, up: side.scale };
    const grid = [
      ...bottom.ticks.map(({ value }) => (x.categories ? '' : `M${Math.round(bottom.scale(value)) + 0.5} 0V${height}`)),
      ...side.ticks.map(({ value }) => `M0 ${Math.round(side.scale(value)) + 0.5}H${width}`),
    ];
    const marks = series.map((one, i) => (one.mark === 'heatmap' ? heatmapSvg(one, panel) : seriesSvg(one, i, panel)));
    return [
      tag('path', { d: grid.join(''), stroke: theme.grid }),
      clipped(panel, marks.join('')),
      tag('path', { d: `M-.5 0V${height + 0.5}H${width}`, stroke: theme.faint, fill: 'none' }),
      ...side.ticks.map(({ value, label }) =>
        text(-6, side.scale(value) + 4, label, { ...tickStyle, 'text-anchor': 'end' }),
      ),
      uprightLabel(12 - margin.left, height / 2, y.label),
    ].join('');
  };

  const lowerHeight = Math.round(inner * lowerPanel.share);
  const height = lower ? inner - lowerHeight - Math.round(inner * lowerPanel.gap) : inner;
  const svg = [
    panelSvg(figure.y, figure.series, height),
    lower ? moved(0, inner - lowerHeight, panelSvg(lower.y, lower.series, lowerHeight)) : '',
    heatmap ? moved(width + 10, 0, colorBar(heatmap, height)) : '',
    ...bottom.ticks.map(({ value, label }) =>
      text(bottom.scale(value), inner + 16, label, { ...tickStyle, 'text-anchor': 'middle' }),
    ),
    text(width / 2, inner + 36, x.label, { 'text-anchor': 'middle' }),
  ];
  const key = legend(legendOf(figure), width);
  const indented = key && { ...key, svg: moved(margin.left, 0, key.svg) };
  return stack([indented, { ...size, svg: moved(margin.left, margin.top, svg.join('')) }], 0);
}

function uprightLabel(x: number, y: number, label: string): string {
  return text(0, 0, label, { transform: `translate(${round(x)} ${round(y)}) rotate(-90)`, 'text-anchor': 'middle' });
}

function seriesSvg(series: PointSeries, position: number, panel: Panel): string {
  const { x, y, error } = series;
  const color = cssColor(seriesColor(series, position), theme);
  const up = (value: number): number => round(value > 0 || !panel.y.log ? panel.up(value) : panel.height + 10);
  const spans = series.mark === 'bars' ? barSpans(series, panel.series, panel.x) : undefined;
  const across = (i: number): number => round(panel.across(spans?.[i]!.at ?? x[i]!));
  const reach = (i: number, sign: number): number => up(y[i]! + sign * (Number.isFinite(error![i]) ? error![i]! : 0));
  // Unbroken runs of the points that can be drawn.
  const runs: number[][] = [[]];
  for (let i = 0; i < x.length; i++) {
    if (drawable(x[i]!, panel.x) && drawable(y[i]!, panel.y)) runs.at(-1)!.push(i);
    else runs.push([]);
  }
  const each = (piece: (i: number) => string): string => runs.flat().map(piece).join('');
  const joined = (points: (run: number[]) => string[]): string =>
    runs.map((run) => (run.length > 0 ? `M${points(run).join('L')}` : '')).join('');
  const dots = (size: number): string =>
    tag('path', {
      d: each((i) => `M${across(i)} ${up(y[i]!)}h.01`),
      stroke: color,
      'stroke-width': size,
      'stroke-linecap': 'round',
    });

  if (series.mark === 'line') {
    const edge = (run: number[], sign: number): string[] => run.map((i) => `${across(i)} ${reach(i, sign)}`);
    const band = error && joined((run) => [...edge(run, 1), ...edge(run, -1).reverse()]);
    const d = joined((run) => run.map((i) => `${across(i)} ${up(y[i]!)}`));
    const stroke = {
      stroke: color,
      'stroke-width': 2,
      'stroke-linejoin': 'round',
      'stroke-dasharray': series.dashed ? '6 5' : undefined,
    };
    return (
      (band ? tag('path', { d: band, fill: color, 'fill-opacity': 0.2 }) : '') +
      tag('path', { d, fill: 'none', ...stroke }) +
      (series.markers || x.length === 1 ? dots(6) : '')
    );
  }
  const whiskers = error
    ? tag('path', {
        d: each((i) => `M${across(i)} ${reach(i, -1)}V${reach(i, 1)}`),
        stroke: color,
        'stroke-width': 1.25,
      })
    : '';
  if (!spans) return whiskers + dots(x.length > 300 ? 4 : 6);
  const bar = (i: number): string =>
    `M${round(panel.across(spans[i]!.from))} ${up(0)}V${up(y[i]!)}H${round(panel.across(spans[i]!.to))}V${up(0)}Z`;
  return tag('path', { d: each(bar), fill: color, 'fill-opacity': 0.5 }) + whiskers;
}

/** Sampled at the panel's own pixels, so that cells may be uneven and axes logarithmic. */
function heatmapSvg(series: HeatmapSeries, panel: Panel): string {
  const cellAt = (edges: number[], length: number): number[] =>
    Array.from({ length }, (_, p) => edges.findIndex((edge, i) => (edge - p - 0.5) * (edges[i + 1]! - p - 0.5) <= 0));
  const { width, height } = panel;
  const columns = cellAt(cellEdges(series.x, panel.x).map(panel.across), width);
  const rows = cellAt(cellEdges(series.y, panel.y).map(panel.up), height);
  const values = rows.flatMap((row) =>
    columns.map((column) => (row < 0 || column < 0 ? NaN : series.z[row * series.x.length + column]!)),
  );
  const rgb = colorize(values, heatScale(series));
  values.forEach((value, i) => Number.isNaN(value) && rgb.fill(255, 3 * i, 3 * i + 3));
  return tileSvg({ width, height, rgb }, panel);
}

function colorBar(series: HeatmapSeries, height: number): string {
  const scale = heatScale(series);
  const side = layOutAxis({ label: '', log: scale.log }, [scale.min, scale.max], [height, 0], 48);
  return [
    tag(
      'g',
      { transform: `translate(0 ${height}) rotate(-90)` },
      tileSvg(rampTile(scale), { width: height, height: 10 }),
    ),
    ...side.ticks.map(({ value, label }) => text(14, side.scale(value) + 4, label, tickStyle)),
    uprightLabel(margin.colorBar - 14, height / 2, scale.label),
  ].join('');
}
