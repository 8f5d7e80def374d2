import type { TableFigure } from './figure.js';
import { escapeMarkup, formatCell } from './format.js';

/** A table as it is shown: the header first, and a long table's middle left out. */
export interface TableText {
  lines: string[][];
  /** Whether each column is aligned to the right. */
  numeric: boolean[];
  /** Says how long the table is, if rows were left out. */
  note?: string;
}

const shownWhole = 60;

export function tableText({ columns, rows }: TableFigure): TableText {
  const long = rows.length > shownWhole;
  const shown = long ? [...rows.slice(0, 10), columns.map(() => '…'), ...rows.slice(-10)] : rows;
  return {
    lines: [columns, ...shown.map((row) => row.map(formatCell))],
    numeric: columns.map((_, i) => shown.some((row) => typeof row[i] === 'number')),
    note: long ? `${rows.length} rows` : undefined,
  };
}

/** The header and the rows as HTML, which the host's style sheet dresses. */
export function tableHtml({ lines, numeric, note }: TableText): string {
  const [head, ...body] = lines.map((line, row) => {
    const name = row === 0 ? 'th' : 'td';
    const cell = (content: string, i: number): string =>
      `<${name} style="text-align:${numeric[i] ? 'right' : 'left'}">${plainHtml(content)}</${name}>`;
    return `<tr>${line.map(cell).join('')}</tr>`;
  });
  return `<table><thead>${head}</thead><tbody>${body.join('')}</tbody></table>${note ? `<p>${note}</p>` : ''}`;
}

/** Text for an HTML output. Each dollar sign stands alone, or the host would typeset what lies between two. */
export function plainHtml(content: string): string {
  return escapeMarkup(content).replaceAll('$', () => '<span>$</span>');
}

/** The table in aligned columns of plain text. */
export function tablePlain({ lines, numeric, note }: TableText): string {
  const widths = numeric.map((_, i) => Math.max(...lines.map((line) => line[i]?.length ?? 0)));
  const aligned = lines.map((line) => line.map((cell, i) => cell[numeric[i] ? 'padStart' : 'padEnd'](widths[i]!)));
  return [...aligned.map((line) => line.join('  ').trimEnd()), ...(note ? [note] : [])].join('\n');
}
