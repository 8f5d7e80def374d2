import type { FigureColor } from './figure.js';

/** Okabe and Ito's colours, then three of Paul Tol's: distinct under the common kinds of colour blindness. */
// prettier-ignore
export const palette = [
  '#0072b2', '#e69f00', '#009e73', '#d55e00', '#56b4e9', '#cc79a7', '#b8a800', '#aa4499', '#44aa99', '#7f7f7f',
];

/** The colours that differ between a light and a dark page. */
export interface Theme {
  ink: string;
  faint: string;
  grid: string;
  paper: string;
}

export const lightTheme: Theme = { ink: '#24292f', faint: '#6e7781', grid: '#e6e8eb', paper: '#ffffff' };
export const darkTheme: Theme = { ink: '#e6e8eb', faint: '#9aa4ae', grid: '#30343a', paper: '#111111' };

/** A figure's colour as CSS. */
export function cssColor(color: FigureColor, theme: Theme): string {
  return typeof color === 'number' ? palette[color % palette.length]! : theme[color];
}

/** Evenly spaced stops of viridis, and of ColorBrewer's blue to red. */
// prettier-ignore
export const colorMaps = {
  sequential: ['#440154', '#472d7b', '#3b528b', '#2c728e', '#21918c', '#28ae80', '#5ec962', '#addc30', '#fde725'],
  diverging: ['#2166ac', '#4393c3', '#92c5de', '#d1e5f0', '#f7f7f7', '#fddbc7', '#f4a582', '#d6604d', '#b2182b'],
};

export type ColorMap = keyof typeof colorMaps;

/** The red, green and blue bytes of `#rrggbb`. */
export function channels(hex: string): number[] {
  return [1, 3, 5].map((start) => parseInt(hex.slice(start, start + 2), 16));
}

/** 256 RGB triples along a colour map. */
export function colorTable(map: ColorMap): Uint8Array {
  const stops = colorMaps[map].map(channels);
  return Uint8Array.from({ length: 256 * 3 }, (_, i) => {
    const position = (Math.floor(i / 3) / 255) * (stops.length - 1);
    const below = Math.min(Math.floor(position), stops.length - 2);
    const [from, to] = [stops[below]![i % 3]!, stops[below + 1]![i % 3]!];
    return Math.round(from + (to - from) * (position - below));
  });
}
