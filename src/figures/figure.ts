import type { Pixels } from '../image/types.js';

/** A description of something to look at. One description feeds the live widget, the SVG and the PNG. */
export type Figure = PlotFigure | PictureFigure | DrawingFigure | TableFigure | LayoutFigure;

export interface Axis {
  label: string;
  log?: boolean;
  range?: [number, number];
}

export type Series =
  /** `error` is a half-width: bars on points and columns, a band round a line. */
  | {
      mark: 'line' | 'points' | 'bars';
      name?: string;
      x: ArrayLike<number>;
      y: ArrayLike<number>;
      error?: ArrayLike<number>;
      dashed?: boolean;
      /** An index into the palette, to tie series together. Default: the series' position. */
      color?: number;
    }
  /** `z` holds `y.length` rows of `x.length` values. */
  | { mark: 'heatmap'; name?: string; x: ArrayLike<number>; y: ArrayLike<number>; z: ArrayLike<number> };

export interface PlotFigure {
  kind: 'plot';
  title?: string;
  x: Axis;
  y: Axis;
  series: Series[];
}

export interface PictureFigure {
  kind: 'picture';
  title?: string;
  pixels: Pixels;
  /** Multiplies radiance before the tone curve. Default: chosen from the image. */
  exposure?: number;
  /** Drawn over the picture, in pixel coordinates with y down. */
  overlay?: Mark[];
}

/** `color` is an index into the palette, or a theme colour. */
export type Mark = {
  color?: number | 'ink' | 'faint';
  fill?: boolean;
  dashed?: boolean;
  opacity?: number;
  /** Makes the mark draggable. Marks with one handle move together. */
  handle?: string;
} & (
  | { shape: 'path'; /** x, y pairs. */ points: ArrayLike<number>; closed?: boolean }
  | { shape: 'circle'; center: [number, number]; radius: number }
  | { shape: 'dots'; /** x, y pairs. */ points: ArrayLike<number> }
  | { shape: 'label'; at: [number, number]; text: string }
);

/** Geometry in the plane, with equal scales and y up. */
export interface DrawingFigure {
  kind: 'drawing';
  title?: string;
  min: [number, number];
  max: [number, number];
  /** Stretched over the whole drawing, under the marks. */
  backdrop?: PictureFigure;
  marks: Mark[];
  /** Called when a handle is dropped or dragged by (dx, dy) from where this figure has it. Returns what to show next. */
  onDrag?: (handle: string, dx: number, dy: number) => Promise<unknown>;
}

export interface TableFigure {
  kind: 'table';
  title?: string;
  columns: string[];
  rows: (string | number | boolean | null)[][];
}

export interface LayoutFigure {
  kind: 'row' | 'column';
  title?: string;
  children: Figure[];
}
