import type { Pixels } from '../image/types.js';
import type { Estimate } from '../stats/estimate.js';

/** A description of something to look at. One description feeds the live widget, the SVG and the PNG. */
export type Figure =
  | PlotFigure
  | PictureFigure
  | ComparisonFigure
  | DrawingFigure
  | TableFigure
  | TextFigure
  | LayoutFigure
  | WidgetFigure;

interface Labelled {
  title?: string;
  /** Small print under the figure. */
  caption?: string;
}

/** An index into the palette, or a theme colour. */
export type FigureColor = number | 'ink' | 'faint';

export interface Axis {
  label: string;
  log?: boolean;
  range?: [number, number];
  /** Names for the positions 0, 1, 2… */
  categories?: string[];
}

/** Values that are not finite, or not positive on a log axis, leave gaps. */
export interface PointSeries {
  mark: 'line' | 'points' | 'bars';
  /** Named series appear in the legend. */
  name?: string;
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  /** A half-width: bars on points and columns, a band round a line. */
  error?: ArrayLike<number>;
  dashed?: boolean;
  /** Also marks each point of a line. */
  markers?: boolean;
  /** Ties series together. Default: the series' position. */
  color?: FigureColor;
}

/** `z` holds `y.length` rows of `x.length` values, and `name` labels the colour scale. */
export interface HeatmapSeries {
  mark: 'heatmap';
  name?: string;
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  z: ArrayLike<number>;
  /** Makes the colour scale logarithmic. */
  log?: boolean;
  /** The ends of the colour scale. Default: those of the values. */
  range?: [number, number];
}

export type Series = PointSeries | HeatmapSeries;

export interface PlotFigure extends Labelled {
  kind: 'plot';
  x: Axis;
  y: Axis;
  series: Series[];
  /** A short panel underneath that shares the x axis, as for residuals. */
  lower?: { y: Axis; series: PointSeries[] };
  /** In CSS pixels. Default: 560 by 340, and taller with `lower`. */
  width?: number;
  height?: number;
}

/** Whole pixels, with y down. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** `'reinhard'` is x / (1 + x). `'linear'` clips at 1. `'log'` spreads twelve stops. */
export type ToneCurve = 'reinhard' | 'linear' | 'filmic' | 'log';

interface Viewed extends Labelled {
  /** Multiplies radiance before the tone curve. Default: chosen from the image. */
  exposure?: number;
  /** Default: `'reinhard'`. */
  curve?: ToneCurve;
  /** The width on screen, in CSS pixels. Default: a whole multiple of the image's. */
  width?: number;
}

/** An image. One that is a single pixel high is drawn as a strip. */
export interface PictureFigure extends Viewed {
  kind: 'picture';
  pixels: Pixels;
  /** What is shown first. Default: `'categories'` if there are any, else `'color'`. */
  mode?: 'color' | 'falseColor' | 'noise' | 'relativeNoise' | 'categories';
  /** Further images of the same size, which the viewer offers in a menu. */
  layers?: Record<string, Pixels>;
  /** For each pixel an index into `names`, or −1 for none. Drawn in the palette's colours, with a legend. */
  categories?: { names: string[]; index: ArrayLike<number> };
  /** Drawn over the picture, in pixel coordinates with y down. */
  overlay?: Mark[];
  /** Called when a pixel is clicked. Returns what to show under the picture. */
  onPick?: (x: number, y: number) => unknown;
  /** The mean luminance of a dragged region. Without it, the pixels' errors are taken to be independent. */
  region?: (rect: Rect) => Estimate;
  /** Told of each region that is dragged. */
  onRegion?: (region: Rect & Estimate) => void;
}

/** Two images of one size, under one exposure. Differences are of luminance, first minus second. */
export interface ComparisonFigure extends Viewed {
  kind: 'comparison';
  images: [Pixels, Pixels];
  names: [string, string];
  /** What is shown first. Default: `'wipe'`. */
  mode?: 'wipe' | 'sideBySide' | 'difference' | 'zScore';
}

export type Mark = {
  /** Default: `'ink'`. */
  color?: FigureColor;
  fill?: boolean;
  dashed?: boolean;
  opacity?: number;
  /** A stroke's width or a dot's diameter, in CSS pixels. */
  size?: number;
  /** Makes the mark draggable. Marks with one handle move together. */
  handle?: string;
} & (
  | { shape: 'path'; /** x, y pairs. A NaN lifts the pen. */ points: ArrayLike<number>; closed?: boolean }
  | { shape: 'circle'; center: [number, number]; radius: number }
  | { shape: 'dots'; /** x, y pairs. */ points: ArrayLike<number> }
  | { shape: 'label'; /** The text's centre. */ at: [number, number]; text: string }
);

export interface LegendEntry {
  name: string;
  color: FigureColor;
  dashed?: boolean;
}

/** Geometry in the plane, with equal scales and y up. */
export interface DrawingFigure extends Labelled {
  kind: 'drawing';
  min: [number, number];
  max: [number, number];
  /** Stretched over the whole drawing, under the marks. */
  backdrop?: PictureFigure;
  marks: Mark[];
  legend?: LegendEntry[];
  /** In CSS pixels. Default: what fits in 560 by 400. */
  width?: number;
  /**
   * Called as a handle is dragged by (dx, dy) from where this figure has it. Returns what to show next, in place of
   * the whole result that this figure is part of.
   */
  onDrag?: (handle: string, dx: number, dy: number) => Promise<unknown>;
}

export type Cell = string | number | boolean | null;

export interface TableFigure extends Labelled {
  kind: 'table';
  columns: string[];
  rows: Cell[][];
}

export interface TextFigure extends Labelled {
  kind: 'text';
  text: string;
  /** `'code'` and `'error'` keep their columns aligned. Default: prose. */
  tone?: 'code' | 'error';
}

export interface LayoutFigure extends Labelled {
  kind: 'row' | 'column';
  children: Figure[];
}

/** A live Jupyter widget, such as a slider, among other figures. */
export interface WidgetFigure extends Labelled {
  kind: 'widget';
  /** What a static picture shows in its place. */
  still: () => Figure;
}
