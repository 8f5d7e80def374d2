// What the kernel and the browser say to each other about a live figure. Both sides import this file.
//
// The kernel keeps the floats, and sends 8-bit tiles. It sends a frame only when a view has drawn the last one and
// asks for more, so a slow page skips frames instead of queueing them.
import type { LegendEntry, PlotFigure, Rect, TextFigure } from '../../src/figures/figure.js';
import type { Look, Scale, Tile } from '../../src/figures/shade.js';
import type { Size } from '../../src/figures/size.js';

/** The output type that our labextension renders. Front ends without it show the picture beside it. */
export const liveMime = 'application/vnd.freeflight.widget+json';

/** Where the widget manager finds our model and view. */
export const widgetModule = { name: 'freeflight', version: '1.0.0' };

/** A figure with its pixels shaded and its callbacks left behind. `path` names it in requests. */
export type Wire = { path: string; title?: string; caption?: string } & (
  | { kind: 'plot'; plot: PlotFigure; /** True if points were left out, which zooming brings back. */ thinned: boolean }
  | ({ kind: 'image' } & WireImage)
  | { kind: 'drawing'; size: Size; unitsPerPixel: number; backdrop?: Tile; svg: string; legend?: LegendEntry[] }
  | { kind: 'table'; html: string }
  | Pick<TextFigure, 'kind' | 'text' | 'tone'>
  | { kind: 'row' | 'column'; children: Wire[] }
  | { kind: 'widget'; id: string }
);

export interface WireImage {
  /** In the image's own pixels. */
  pixels: Size;
  /** On screen. */
  size: Size;
  look: Look;
  modes: Look['mode'][];
  layers: string[];
  /** One for each pane. */
  tiles: Tile[];
  names: string[];
  scale?: Scale;
  legend?: LegendEntry[];
  /** SVG, in the units of `size`. */
  overlay: string;
  pickable: boolean;
  /** The model that shows what the last click returned. */
  picked?: string;
  region?: { rect: Rect; text: string };
}

export interface ProgressState {
  label: string;
  /** Null for work that reports none. */
  fraction: number | null;
  secondsLeft: number | null;
}

/** Each request that a view can make of one part of a figure: what it sends, and what it gets back. */
export interface Requests {
  look: [Partial<Look>, Wire];
  detail: [Rect, Tile[]];
  probe: [{ x: number; y: number }, string];
  region: [{ rect: Rect | null }, Wire];
  pick: [{ x: number; y: number }, Wire];
  drag: [{ handle: string; dx: number; dy: number; first: boolean }, null];
  zoom: [{ x?: [number, number]; y?: [number, number] }, PlotFigure];
}

export type ToKernel =
  | { type: 'pull'; have: number }
  | { type: 'request'; id: string; path: string; name: keyof Requests; input: Requests[keyof Requests][0] };

export type ToBrowser =
  { type: 'frame'; revision: number; figure: Wire } | { type: 'reply'; id: string; output?: unknown };

/** A bar's words, such as "render · 40% · 12 s left". */
export function progressText({ label, fraction, secondsLeft }: ProgressState): string {
  const seconds = Math.ceil(secondsLeft ?? 0);
  const minutes = Math.round(seconds / 60);
  const time = seconds < 100 ? `${seconds} s` : minutes < 100 ? `${minutes} min` : `${(minutes / 60).toFixed(1)} h`;
  const parts = [label, fraction !== null && `${Math.floor(100 * fraction)}%`, secondsLeft !== null && `${time} left`];
  return parts.filter(Boolean).join(' · ');
}

/** Moves a message's arrays of bytes and doubles out of its JSON and into binary buffers. */
export function pack(message: ToBrowser): { json: string; buffers: Uint8Array[] } {
  const buffers: Uint8Array[] = [];
  const json = JSON.stringify(message, (_, value: unknown) => {
    if (!(value instanceof Uint8Array || value instanceof Float64Array)) return value;
    buffers.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    return { $buffer: buffers.length - 1, doubles: value instanceof Float64Array };
  });
  return { json, buffers };
}

export function unpack(json: string, buffers: ArrayBufferView[]): ToBrowser {
  return JSON.parse(json, (_, value: { $buffer?: number; doubles?: boolean } | null) => {
    if (value?.$buffer === undefined) return value;
    const { buffer, byteOffset, byteLength } = buffers[value.$buffer]!;
    // Doubles are copied, as they must start at a multiple of eight bytes.
    return value.doubles
      ? new Float64Array(buffer.slice(byteOffset, byteOffset + byteLength))
      : new Uint8Array(buffer, byteOffset, byteLength);
  }) as ToBrowser;
}
