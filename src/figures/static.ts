import type { Figure } from './figure.js';
import { rasterize } from './png.js';
import { imagesOf } from './shade.js';
import { figureSvg } from './svg/figure.js';
import { plainHtml, tableHtml, tablePlain, tableText } from './table-text.js';

/** A figure by MIME type, for any host: a PNG in base64, or HTML if it is all tables and text; and plain text. */
export function staticBundle(figure: Figure): Record<string, string> {
  const html = figureHtml(figure);
  const rich: Record<string, string> =
    html === undefined ? { 'image/png': rasterize(figureSvg(figure), 1).toString('base64') } : { 'text/html': html };
  return { ...rich, 'text/plain': figurePlain(figure) };
}

/** Undefined if any part is a picture. */
function figureHtml(figure: Figure): string | undefined {
  let parts: (string | undefined)[];
  if (figure.kind === 'table') parts = [tableHtml(tableText(figure))];
  else if (figure.kind === 'text') {
    const name = figure.tone ? 'pre' : 'p';
    parts = [`<${name} style="white-space:pre-wrap">${plainHtml(figure.text)}</${name}>`];
  } else if (figure.kind === 'widget') parts = [figureHtml(figure.still())];
  else if ('children' in figure) parts = figure.children.map(figureHtml);
  else return undefined;
  if (parts.includes(undefined)) return undefined;
  const body =
    figure.kind === 'row'
      ? `<div style="display:flex;flex-wrap:wrap;gap:0 24px">${parts.join('')}</div>`
      : parts.join('');
  const title = figure.title ? `<p><b>${plainHtml(figure.title)}</b></p>` : '';
  return `<div>${title}${body}${figure.caption ? `<p><small>${plainHtml(figure.caption)}</small></p>` : ''}</div>`;
}

/** A figure for a terminal: tables and text in full, and a line for each picture. */
export function figurePlain(figure: Figure): string {
  return [figure.title, bodyPlain(figure), figure.caption].filter(Boolean).join('\n');
}

function bodyPlain(figure: Figure): string {
  switch (figure.kind) {
    case 'plot':
      return `[plot of ${figure.y.label} against ${figure.x.label}]`;
    case 'picture':
    case 'comparison':
      return `[${figure.kind}, ${imagesOf(figure)[0].width} × ${imagesOf(figure)[0].height}]`;
    case 'drawing':
      return '[drawing]';
    case 'table':
      return tablePlain(tableText(figure));
    case 'text':
      return figure.text;
    case 'widget':
      return figurePlain(figure.still());
    default:
      return figure.children.map(figurePlain).join('\n');
  }
}
