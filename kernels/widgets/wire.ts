// Makes each kind of figure ready to send to the browser.
import type { DrawingFigure, PlotFigure, Series, TableFigure } from '../../src/figures/figure.js';
import { darkTheme } from '../../src/figures/palette.js';
import { type ImageFigure, imagesOf, initialLook, type Look, shade } from '../../src/figures/shade.js';
import { drawingSize, maxShownSide, pictureSize } from '../../src/figures/size.js';
import { marksSvg, planePlacement } from '../../src/figures/svg/marks.js';
import { overlaySvg } from '../../src/figures/svg/picture.js';
import { tableHtml, tableText } from '../../src/figures/table-text.js';
import { thin } from '../../src/figures/thin.js';
import type { Wire, WireImage } from './protocol.js';

/** Colours that follow the page's theme. */
const pageTheme = { ...darkTheme, ink: 'currentColor', faint: 'var(--ff-faint)' };

export function modesOf(figure: ImageFigure): Look['mode'][] {
  if (figure.kind === 'comparison') return ['wipe', 'sideBySide', 'difference', 'zScore'];
  return [...(figure.categories ? ['categories' as const] : []), 'color', 'falseColor', 'noise', 'relativeNoise'];
}

export function wireImage(figure: ImageFigure, look: Look): WireImage {
  const [{ width, height }] = imagesOf(figure);
  const size = pictureSize({ width, height }, figure.width);
  const picture = figure.kind === 'picture' ? figure : undefined;
  return {
    pixels: { width, height },
    size,
    look,
    modes: modesOf(figure),
    layers: Object.keys(picture?.layers ?? {}),
    ...shade(figure, look, maxShownSide),
    names: figure.kind === 'comparison' ? figure.names : [],
    legend: look.mode === 'categories' ? picture?.categories?.names.map((name, color) => ({ name, color })) : undefined,
    overlay: overlaySvg(figure, size),
    pickable: picture?.onPick !== undefined,
  };
}

/** JSON would turn NaN into null, so every array goes as doubles. */
export function wirePlot(whole: PlotFigure): PlotFigure {
  const figure = thin(whole);
  const binary = <One extends Series>(series: One): One => {
    const arrays = Object.entries(series).filter(([, value]) => typeof value === 'object' && value !== null);
    return {
      ...series,
      ...Object.fromEntries(arrays.map(([key, values]) => [key, new Float64Array(values as number[])])),
    };
  };
  const lower = figure.lower && { ...figure.lower, series: figure.lower.series.map(binary) };
  return { ...figure, series: figure.series.map(binary), lower };
}

export function wireDrawing(figure: DrawingFigure): Omit<Wire & { kind: 'drawing' }, 'path'> {
  const { backdrop, min, max, legend } = figure;
  const size = drawingSize(figure);
  const marks = figure.onDrag ? figure.marks : figure.marks.map((mark) => ({ ...mark, handle: undefined }));
  return {
    kind: 'drawing',
    size,
    legend,
    unitsPerPixel: (max[0] - min[0]) / size.width,
    backdrop: backdrop && shade(backdrop, initialLook(backdrop), maxShownSide).tiles[0],
    svg: marksSvg(marks, planePlacement(min, max, size.width), backdrop ? darkTheme : pageTheme),
  };
}

export function wireTable(figure: TableFigure): string {
  return tableHtml(tableText(figure));
}
