import type { Figure, TableFigure } from '../figure.js';
import { lightTheme as theme, palette } from '../palette.js';
import { tableText } from '../table-text.js';
import { type Box, flow, moved, paragraph, stack, tag, text, textWidth } from './markup.js';
import { drawingBox, imageBox } from './picture.js';
import { plotBox } from './plot.js';

/** A row of figures wraps at this width. */
const pageWidth = 1160;

/** Browsers want `pixelated`, and resvg wants the `optimizeSpeed` on each image. resvg skips at-rules. */
const crispPixels = tag('style', {}, '@media all{image[image-rendering]{image-rendering:pixelated}}');

/** A figure as an SVG document that needs no other file, on white. */
export function figureSvg(figure: Figure): string {
  const box = figureBox(figure);
  const [width, height] = [Math.ceil(box.width) + 12, Math.ceil(box.height) + 12];
  const page = { xmlns: 'http://www.w3.org/2000/svg', width, height, viewBox: `0 0 ${width} ${height}` };
  const style = { 'font-family': 'Inter, Helvetica, Arial, sans-serif', 'font-size': 12, fill: theme.ink };
  return tag(
    'svg',
    { ...page, ...style },
    crispPixels + tag('rect', { width, height, fill: theme.paper }) + moved(6, 6, box.svg),
  );
}

function figureBox(figure: Figure): Box {
  const body = bodyBox(figure);
  const width = Math.max(body.width, 200);
  const title = figure.title ? paragraph(figure.title, width, 14, theme.ink) : undefined;
  return stack([title, body, figure.caption ? paragraph(figure.caption, width, 11, theme.faint) : undefined], 4);
}

function bodyBox(figure: Figure): Box {
  switch (figure.kind) {
    case 'plot':
      return plotBox(figure);
    case 'picture':
    case 'comparison':
      return imageBox(figure);
    case 'drawing':
      return drawingBox(figure);
    case 'table':
      return tableBox(figure);
    case 'text':
      return paragraph(
        figure.text.split('\n', 200).join('\n'),
        720,
        12,
        figure.tone === 'error' ? palette[3]! : theme.ink,
      );
    case 'row':
      return flow(figure.children.map(figureBox), pageWidth, 16, 12);
    case 'column':
      return stack(figure.children.map(figureBox), 10);
    case 'widget':
      return figureBox(figure.still());
  }
}

function tableBox(figure: TableFigure): Box {
  const { lines, numeric, note } = tableText(figure);
  const [pad, lineHeight] = [8, 22];
  let width = 0;
  let svg = '';
  numeric.forEach((right, column) => {
    const inner = Math.max(...lines.map((line) => textWidth(line[column] ?? '')));
    const [x, anchor] = right ? [width + pad + inner, 'end'] : [width + pad, 'start'];
    svg += lines
      .map((line, row) => text(x, row * lineHeight + 15, line[column] ?? '', { 'text-anchor': anchor }))
      .join('');
    width += inner + 2 * pad;
  });
  const rules = lines.map((_, row) =>
    tag('path', {
      d: `M0 ${(row + 1) * lineHeight - 0.5}h${Math.ceil(width)}`,
      stroke: row === 0 ? theme.faint : theme.grid,
    }),
  );
  const table = { width, height: lines.length * lineHeight, svg: rules.join('') + svg };
  return stack([table, note ? paragraph(note, width, 11, theme.faint) : undefined], 4);
}
