import type { DrawingFigure, Figure, PictureFigure, PlotFigure, Rect } from '../../src/figures/figure.js';
import { leaves, wholeResults } from '../../src/figures/layout.js';
import { type ImageFigure, imagesOf, initialLook, type Look, shade } from '../../src/figures/shade.js';
import { maxShownSide } from '../../src/figures/size.js';
import { crowded } from '../../src/figures/thin.js';
import type { Pixels } from '../../src/image/types.js';
import type { LiveFigure } from './live-figure.js';
import type { Requests, Wire } from './protocol.js';
import { probeText, regionEstimate, regionText } from './readout.js';
import { type Widget, widgetOf } from './widget.js';
import { modesOf, wireDrawing, wireImage, wirePlot, wireTable } from './wire.js';

/** What the reader has done in one viewer. It outlives the image, so that a slider leaves it alone. */
interface Viewer {
  chosen: Partial<Look>;
  exposure?: number;
  region?: Rect;
  /** What the last click returned, and the image that it was about. */
  picked?: { live: LiveFigure; on: Pixels };
}

type Answers = { [Name in keyof Requests]?: (input: Requests[Name][0]) => Requests[Name][1] | undefined };

/** The parts of a live figure, each named by its path: '' for the whole, '/1/0' for a child of a child. */
export class Parts {
  root: Figure = { kind: 'column', children: [] };
  readonly #viewers = new Map<string, Viewer>();
  /** The figures as they were when the drag began. */
  #drag: { root: Figure; drawing: DrawingFigure } | undefined;

  constructor(
    private readonly owner: LiveFigure,
    private readonly makeLive: () => LiveFigure,
  ) {}

  /** The widgets among the parts. */
  widgets(): Widget[] {
    return leaves(this.root).flatMap(([figure, path]) =>
      figure.kind === 'widget' ? widgetOf(figure) : (this.#picked(figure, path) ?? []),
    );
  }

  /** The figure as the reader has set it. */
  still(figure = this.root, path = ''): Figure {
    if ('children' in figure)
      return { ...figure, children: figure.children.map((child, i) => this.still(child, `${path}/${i}`)) };
    if (figure.kind !== 'picture' && figure.kind !== 'comparison') return figure;
    const { layer, ...look } = this.#look(figure, path);
    const set = { ...figure, ...look, ...(layer && { pixels: imagesOf(figure, layer)[0], title: layer }) } as Figure;
    const picked = this.#picked(figure, path);
    return picked ? { kind: 'column', children: [set, picked.still()] } : set;
  }

  wire(figure = this.root, path = ''): Wire {
    const labels = { path, title: figure.title, caption: figure.caption };
    switch (figure.kind) {
      case 'plot':
        return { ...labels, kind: 'plot', plot: wirePlot(figure), thinned: crowded(figure) };
      case 'picture':
      case 'comparison': {
        const look = this.#look(figure, path);
        const rect = this.#viewer(path).region;
        const region = rect && fits(rect, figure) ? { rect, text: regionText(figure, look, rect) } : undefined;
        return { ...labels, kind: 'image', ...wireImage(figure, look), region, picked: this.#picked(figure, path)?.id };
      }
      case 'drawing':
        return { ...labels, ...wireDrawing(figure) };
      case 'table':
        return { ...labels, kind: 'table', html: wireTable(figure) };
      case 'text':
        return { ...labels, kind: 'text', text: figure.text, tone: figure.tone };
      case 'widget':
        return { ...labels, kind: 'widget', id: widgetOf(figure).id };
      default:
        return {
          ...labels,
          kind: figure.kind,
          children: figure.children.map((child, i) => this.wire(child, `${path}/${i}`)),
        };
    }
  }

  /** Undefined if the part has changed since the view asked, and can no longer answer. */
  answer(path: string, name: keyof Requests, input: Requests[keyof Requests][0]): unknown {
    const figure = leaves(this.root).find(([, at]) => at === path)?.[0];
    let answers: Answers = {};
    if (figure?.kind === 'picture' || figure?.kind === 'comparison') answers = this.#imageAnswers(figure, path);
    else if (figure?.kind === 'plot') answers = { zoom: (ranges) => wirePlot(zoomed(figure, ranges)) };
    else if (figure?.kind === 'drawing') answers = { drag: (move) => this.#dragBy(figure, path, move) };
    return answers[name]?.(input as never);
  }

  #imageAnswers(figure: ImageFigure, path: string): Answers {
    const viewer = this.#viewer(path);
    const look = this.#look(figure, path);
    const onPixel = (x: number, y: number): boolean => fits({ x, y, width: 1, height: 1 }, figure);
    return {
      look: (change) => {
        Object.assign(viewer.chosen, change);
        this.owner.touch();
        return this.wire(figure, path);
      },
      detail: (rect) => (fits(rect, figure) ? shade(figure, look, maxShownSide, rect).tiles : undefined),
      probe: ({ x, y }) => (onPixel(x, y) ? probeText(figure, look, x, y) : undefined),
      region: ({ rect }) => {
        viewer.region = rect && fits(rect, figure) ? rect : undefined;
        if (viewer.region && figure.kind === 'picture') {
          figure.onRegion?.({ ...viewer.region, ...regionEstimate(figure, look, viewer.region) });
        }
        return this.wire(figure, path);
      },
      pick: ({ x, y }) => {
        const { onPick, pixels } = figure as PictureFigure;
        if (!onPick || !onPixel(x, y)) return undefined;
        viewer.picked = { live: this.#picked(figure, path) ?? this.makeLive(), on: pixels };
        viewer.picked.live.run(() => onPick(x, y));
        return this.wire(figure, path);
      },
    };
  }

  #dragBy(current: DrawingFigure, path: string, { handle, dx, dy, first }: Requests['drag'][0]): null {
    if (first || !this.#drag) this.#drag = { root: this.root, drawing: current };
    const { root, drawing } = this.#drag;
    const { onDrag } = drawing;
    // After an error the drawing stays, so that the shape can be dragged back.
    const place = (next: Figure): Figure =>
      next.kind === 'text' ? { ...root, caption: next.text } : replaceResult(root, path, next);
    if (onDrag) this.owner.run(() => onDrag(handle, dx, dy), place);
    return null;
  }

  #picked(figure: Figure, path: string): LiveFigure | undefined {
    const picked = this.#viewers.get(path)?.picked;
    return figure.kind === 'picture' && picked?.on === figure.pixels ? picked.live : undefined;
  }

  #viewer(path: string): Viewer {
    if (!this.#viewers.has(path)) this.#viewers.set(path, { chosen: {} });
    return this.#viewers.get(path)!;
  }

  #look(figure: ImageFigure, path: string): Look {
    const viewer = this.#viewer(path);
    const initial = initialLook(figure, viewer.exposure);
    viewer.exposure = initial.exposure;
    const { mode, layer, ...tone } = viewer.chosen;
    const layers = (figure.kind === 'picture' && figure.layers) || {};
    return {
      ...initial,
      ...tone,
      mode: mode && modesOf(figure).includes(mode) ? mode : initial.mode,
      layer: layer && Object.hasOwn(layers, layer) ? layer : undefined,
    };
  }
}

function fits({ x, y, width, height }: Rect, figure: ImageFigure): boolean {
  const [image] = imagesOf(figure);
  const whole = [x, y, width, height].every(Number.isInteger);
  return whole && x >= 0 && y >= 0 && width > 0 && height > 0 && x + width <= image.width && y + height <= image.height;
}

function zoomed(figure: PlotFigure, { x, y }: Requests['zoom'][0]): PlotFigure {
  return { ...figure, x: { ...figure.x, range: x ?? figure.x.range }, y: { ...figure.y, range: y ?? figure.y.range } };
}

/** `root` with `next` in place of the smallest whole result that holds the part at `path`. */
function replaceResult(root: Figure, path: string, next: Figure): Figure {
  const within = (figure: Figure, [index, ...rest]: number[]): Figure | undefined => {
    const child = 'children' in figure && index !== undefined && within(figure.children[index]!, rest);
    if (!child) return wholeResults.has(figure) ? next : undefined;
    return { ...figure, children: figure.children.with(index, child) };
  };
  return within(root, path.split('/').slice(1).map(Number)) ?? next;
}
