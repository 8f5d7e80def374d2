// Translates a plot's description into plotly.js's.
import type { Data, Layout, LayoutAxis, Margin } from 'plotly.js';
import type { Requests } from '../kernels/widgets/protocol.js';
import type { Axis, HeatmapSeries, PlotFigure, PointSeries, Series } from '../src/figures/figure.js';
import { colorMaps, cssColor, type Theme } from '../src/figures/palette.js';
import {
  axisRange,
  barSpans,
  cellEdges,
  drawable,
  heatScale,
  lowerPanel,
  margin,
  seriesColor,
} from '../src/figures/plot-layout.js';
import { plotSize } from '../src/figures/size.js';
import { logTicks, tickLabels } from '../src/figures/ticks.js';

/** Plotly reads tags and entities in every label. */
function literal(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** The ends of the axes that the reader has zoomed to. */
export type Zoom = Requests['zoom'][0];

export function plotlyLayout(figure: PlotFigure, theme: Theme, width: number, zoom: Zoom): Partial<Layout> {
  const { x, y, series, lower } = figure;
  const axis = (given: Axis, all: Series[], which: 'x' | 'y', shown?: [number, number]): Partial<LayoutAxis> => {
    const range = axisRange(given, all, which);
    const values = given.log ? logTicks(shown ?? range, 6) : undefined;
    // Plotly's own log ticks are crowded, and uneven in size.
    return {
      ...plotlyAxis(given, range, theme),
      ...(values && { tickvals: values, ticktext: tickLabels(values, true) }),
    };
  };
  const right = series.some(({ mark }) => mark === 'heatmap') ? margin.colorBar : margin.right;
  return {
    width,
    height: plotSize(figure).height,
    margin: { l: margin.left, r: right, t: margin.top, b: margin.bottom, autoexpand: false } as Partial<Margin>,
    font: { family: 'system-ui, sans-serif', color: theme.ink },
    paper_bgcolor: 'rgba(0,0,0,0)',
    plot_bgcolor: 'rgba(0,0,0,0)',
    modebar: { bgcolor: 'rgba(0,0,0,0)', color: theme.faint, activecolor: theme.ink },
    showlegend: false,
    hovermode: 'closest',
    hoverlabel: { namelength: -1 },
    barmode: 'overlay',
    uirevision: 'kept',
    xaxis: { ...axis(x, [...series, ...(lower?.series ?? [])], 'x', zoom.x), anchor: lower ? 'y2' : 'y' },
    yaxis: { ...axis(y, series, 'y', zoom.y), domain: [lower ? lowerPanel.share + lowerPanel.gap : 0, 1] },
    ...(lower && { yaxis2: { ...axis(lower.y, lower.series, 'y'), domain: [0, lowerPanel.share] } }),
  };
}

function plotlyAxis({ label, log, categories }: Axis, range: [number, number], theme: Theme): Partial<LayoutAxis> {
  return {
    type: log ? 'log' : 'linear',
    range: range.map(log ? Math.log10 : Number),
    title: { text: literal(label), font: { size: 12, color: theme.ink }, standoff: 8 },
    tickfont: { size: 11, color: theme.faint },
    exponentformat: 'e',
    hoverformat: '.5~g',
    ...(categories && { tickvals: [...categories.keys()], ticktext: categories.map(literal) }),
    showgrid: !categories,
    gridcolor: theme.grid,
    zeroline: false,
    showline: true,
    linecolor: theme.faint,
    ticks: 'outside',
    ticklen: 3,
    tickcolor: 'rgba(0,0,0,0)',
    // A zoom outlasts new data for as long as the axis means the same.
    uirevision: `${label} ${log}`,
  };
}

/** The traces of all series but those whose names are `hidden`. */
export function plotlyTraces(figure: PlotFigure, theme: Theme, hidden: Set<string>): Data[] {
  const panels = [figure, ...(figure.lower ? [figure.lower] : [])];
  return panels.flatMap(({ y, series }, panel) =>
    series.flatMap((one, i) => {
      if (one.mark === 'heatmap') return heatmapTrace(one, figure, theme);
      if (hidden.has(one.name!)) return [];
      const traces = pointTraces(one, cssColor(seriesColor(one, i), theme), { x: figure.x, y, series });
      return traces.map((trace) => ({ ...trace, yaxis: panel === 0 ? 'y' : 'y2' }) as Data);
    }),
  );
}

function pointTraces(series: PointSeries, color: string, panel: Pick<PlotFigure, 'x' | 'y' | 'series'>): object[] {
  const x = Array.from(series.x, (value) => (drawable(value, panel.x) ? value : NaN));
  const y = Array.from(series.y, (value) => (drawable(value, panel.y) ? value : NaN));
  const error = series.error && Array.from(series.error, (value) => (Number.isFinite(value) ? value : 0));
  const common = { x, y, name: literal(series.name ?? ''), hoverinfo: series.name ? 'x+y+name' : 'x+y' };
  const whiskers = error && { error_y: { type: 'data', array: error, color, thickness: 1.25, width: 0 } };
  if (series.mark === 'points') {
    return [
      { ...common, ...whiskers, type: 'scatter', mode: 'markers', marker: { color, size: x.length > 300 ? 4 : 6 } },
    ];
  }
  if (series.mark === 'bars') {
    // One outline is drawn far more quickly than an element for each bar, and works on a log axis.
    const spans = barSpans(series, panel.series, panel.x).filter((_, i) => !Number.isNaN(x[i]! + y[i]!));
    const floor = panel.y.log ? axisRange(panel.y, panel.series, 'y')[0] / 1e6 : 0;
    const heights = y.filter((value, i) => !Number.isNaN(value + x[i]!));
    const outline = filled(
      spans.flatMap(({ from, to }) => [from, from, to, to]),
      heights.flatMap((top) => [floor, top, top, floor]),
      `${color}80`,
    );
    const centres = barSpans(series, panel.series, panel.x).map(({ at }) => at);
    return [outline, { ...common, ...whiskers, x: centres, type: 'scatter', mode: 'lines', line: { color, width: 0 } }];
  }
  const line = { color, width: 2, dash: series.dashed ? '6px,5px' : 'solid' };
  const mode = series.markers || x.length === 1 ? 'lines+markers' : 'lines';
  const curve = { ...common, type: 'scatter', mode, line, marker: { color, size: 6 } };
  if (!error) return [curve];
  // The band goes out along the top and back along the bottom of each unbroken run.
  const [bandX, bandY]: [number[], number[]] = [[], []];
  for (let start = 0, end = 0; start < x.length; start = ++end) {
    while (end < x.length && !Number.isNaN(x[end]! + y[end]!)) end++;
    const add = (i: number, value: number): void => void (bandX.push(x[i]!), bandY.push(value));
    for (let i = start; i < end; i++) add(i, y[i]! + error[i]!);
    for (let i = end - 1; i >= start; i--) add(i, Math.max(y[i]! - error[i]!, panel.y.log ? y[i]! / 1e6 : -Infinity));
    add(end, NaN);
  }
  return [filled(bandX, bandY, `${color}33`), curve];
}

function filled(x: number[], y: number[], fillcolor: string): object {
  return { type: 'scatter', mode: 'none', x, y, fill: 'toself', fillcolor, hoverinfo: 'skip' };
}

function heatmapTrace(series: HeatmapSeries, figure: PlotFigure, theme: Theme): Data {
  const { map, min, max, label, log } = heatScale(series);
  // Plotly has no logarithmic colour scale, so it is given logarithms, and the values to show for them.
  const warp = log ? (value: number): number => Math.log10(Math.max(value, min / 10)) : Number;
  const ticks = log && (logTicks([min, max], 6) ?? [min, max].map((end) => Number(end.toPrecision(3))));
  const z = Array.from(series.y, (_, row) =>
    Array.from(series.x, (_, column) => series.z[row * series.x.length + column]!),
  );
  const title = { text: literal(label), side: 'right', font: { size: 12 } };
  return {
    type: 'heatmap',
    x: cellEdges(series.x, figure.x),
    y: cellEdges(series.y, figure.y),
    z: z.map((row) => row.map(warp)),
    zmin: warp(min),
    zmax: warp(max),
    customdata: z,
    hovertemplate: '%{x}, %{y}: %{customdata:.5~g}<extra></extra>',
    colorscale: colorMaps[map].map((color, i, { length }) => [i / (length - 1), color]),
    colorbar: {
      title,
      ...(ticks && { tickvals: ticks.map(warp), ticktext: tickLabels(ticks, true) }),
      thickness: 10,
      outlinewidth: 0,
      x: 1,
      ypad: 0,
      exponentformat: 'e',
      tickfont: { size: 11, color: theme.faint },
    },
  } as Data;
}
