// The report's three files. The page loads nothing: its figures are inside it.
import { join } from 'node:path';
import type { Figure } from '../../figures/figure.js';
import { escapeMarkup } from '../../figures/format.js';
import { figureSvg } from '../../figures/svg/figure.js';
import { writeWhole } from '../../io/write.js';
import { cellsOf, columns, skippedLines } from './lines.js';
import { type Outcome, rowsOf, type VerifyReport, type VerifyRow } from './report.js';

const style = `
body { max-width: 76rem; margin: 2rem auto; padding: 0 1rem; font: 15px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff }
p { white-space: pre-line }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
th, td { padding: .15rem .6rem; border-bottom: 1px solid #e0e0e0; text-align: left }
:is(th, td):nth-child(n+5):not(:last-child) { text-align: right; white-space: nowrap }
.FAIL { background: #fdd; font-weight: 600 }
figure { margin: 1rem 0 }
svg { max-width: 100%; height: auto }
summary { cursor: pointer }`;

/** The page is written after every check, and each picture is encoded once. */
const drawn = new WeakMap<Figure, string>();

function svgOf(figure: Figure): string {
  if (!drawn.has(figure))
    drawn.set(figure, figure.kind === 'row' ? figure.children.map(figureSvg).join('\n') : figureSvg(figure));
  return drawn.get(figure)!;
}

const tag = (name: string, text: string): string => `<${name}>${escapeMarkup(text)}</${name}>`;

function tableOf(rows: VerifyRow[]): string {
  const body = rows.map(
    (row) =>
      `<tr class="${row.verdict}">${cellsOf(row)
        .map((cell) => tag('td', cell))
        .join('')}</tr>`,
  );
  return `<table><tr>${columns.map((name) => tag('th', name)).join('')}</tr>\n${body.join('\n')}</table>`;
}

function sectionOf(outcomes: Outcome[]): string {
  const rows = outcomes.flatMap(rowsOf);
  const failed = rows.filter(({ verdict }) => verdict === 'FAIL').length;
  const figures = outcomes.flatMap(({ figures, estimator, traversal }) =>
    figures.map((figure) => `<figure>${svgOf(figure)}${tag('figcaption', `${estimator}, ${traversal}`)}</figure>`),
  );
  return [
    tag('h2', outcomes[0]!.check),
    tag('p', `${outcomes[0]!.about}.`),
    `<details${failed ? ' open' : ''}>${tag('summary', `${rows.length - failed} of ${rows.length} rows pass`)}${tableOf(rows)}</details>`,
    ...figures,
  ].join('\n');
}

function reportHtml(report: VerifyReport): string {
  const { summary, outcomes } = report;
  return [
    '<!doctype html>\n<html lang="en"><meta charset="utf-8">',
    `${tag('title', 'freeflight verify')}<style>${style}</style>`,
    tag('h1', 'freeflight verify'),
    `<p>${tag('b', report.conclusion)}\n${escapeMarkup(report.heading)}</p>`,
    tag('p', 'For each check, the row that uses most of its tolerance:'),
    tableOf(summary),
    ...summary.map((row) => sectionOf(outcomes.filter(({ check }) => check === row.check))),
    tag('p', skippedLines(report).join('\n')),
    '</html>\n',
  ].join('\n');
}

export async function writeReport(report: VerifyReport, folder: string): Promise<void> {
  await Promise.all([
    writeWhole(join(folder, 'report.txt'), `${String(report)}\n`),
    writeWhole(join(folder, 'report.json'), `${JSON.stringify(report, null, 1)}\n`),
    writeWhole(join(folder, 'report.html'), reportHtml(report)),
  ]);
}
