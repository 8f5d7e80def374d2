import type * as Plotly from 'plotly.js';
import type { Wire } from '../kernels/widgets/protocol.js';
import type { PlotFigure } from '../src/figures/figure.js';
import { legendOf } from '../src/figures/plot-layout.js';
import { plotSize } from '../src/figures/size.js';
import { element, latestOnly, pageTheme, setLegend } from './dom.js';
import type { FigureModel } from './model.js';
import { plotlyLayout, plotlyTraces, type Zoom } from './plotly-spec.js';
import type { Part } from './slot.js';

const config = {
  displaylogo: false,
  showSendToCloud: false,
  showTips: false,
  typesetMath: false,
  doubleClick: 'reset',
  modeBarButtons: [['zoom2d', 'pan2d', 'resetScale2d']],
} as Partial<Plotly.Config>;

let loading: Promise<{ default: typeof Plotly }> | undefined;

/** A plotly.js plot, under a legend whose keys switch their series on and off. */
export function plotPart(model: FigureModel): Part<'plot'> {
  const legend = element('div', 'ff-legend');
  const graph = element('div', 'ff-graph');
  const box = element('div', 'ff-plot', legend, graph);
  const hidden = new Set<string>();
  let current: (Wire & { kind: 'plot' }) | undefined;
  /** The points within the zoomed axes, if the kernel left some out of the whole. */
  let closeUp: PlotFigure | undefined;
  let zoomed: Zoom = {};
  let drawnWidth = 0;

  async function draw(): Promise<void> {
    const plotly = (await (loading ??= import(PLOTLY_FILE))).default;
    if (!current) return;
    const { plot } = current;
    const entries = legendOf(plot);
    setLegend(legend, entries).forEach((key, i) => {
      const { name } = entries[i]!;
      key.classList.toggle('ff-off', hidden.has(name));
      key.onclick = () => void (hidden.delete(name) || hidden.add(name), draw());
    });
    const first = drawnWidth === 0;
    drawnWidth = box.clientWidth || drawnWidth || plotSize(plot).width;
    const theme = pageTheme();
    const drawn = await plotly.react(
      graph,
      plotlyTraces(closeUp ?? plot, theme, hidden),
      plotlyLayout(plot, theme, drawnWidth, zoomed),
      config,
    );
    if (first) drawn.on('plotly_relayout', () => zoom(drawn.layout));
  }

  const zoom = latestOnly(async ({ xaxis, yaxis }: Plotly.Layout) => {
    const ends = ({ range, type }: Partial<Plotly.LayoutAxis>): [number, number] =>
      range!.map((end: number) => (type === 'log' ? 10 ** end : end)) as [number, number];
    zoomed = { x: ends(xaxis), y: ends(yaxis) };
    if (current?.thinned) closeUp = await model.request(current.path, 'zoom', zoomed);
    await draw();
  });

  const resized = new ResizeObserver(() => drawnWidth && box.clientWidth && box.clientWidth !== drawnWidth && draw());
  const rethemed = new MutationObserver(draw);
  resized.observe(box);
  rethemed.observe(document.body, { attributeFilter: ['data-jp-theme-light'] });

  return {
    element: box,
    update(wire) {
      [current, closeUp, zoomed] = [wire, undefined, {}];
      const { width, height } = plotSize(wire.plot);
      box.style.width = `${width}px`;
      graph.style.height = `${height}px`;
      return draw();
    },
    dispose() {
      current = undefined;
      resized.disconnect();
      rethemed.disconnect();
      void loading?.then((plotly) => plotly.default.purge(graph));
    },
  };
}
