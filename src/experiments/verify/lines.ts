// A report's rows as text.
import { formatNumber } from '../../figures/format.js';
import type { VerifyReport, VerifyRow } from './report.js';

export const columns = [
  'verdict',
  'check',
  'estimator',
  'traversal',
  'measured',
  'expected',
  'error',
  'stderr',
  'tolerance',
  'quantity',
];

/** Fixed, so that a terminal can print rows as they come. */
const widths = [7, 17, 13, 9, 11, 11, 9, 8, 9, 0];

export function cellsOf(row: VerifyRow): string[] {
  const { verdict, check, estimator, traversal, measured, relation, expected, error, stderr, tolerance, quantity } =
    row;
  const show = (value: number, digits: number): string => (Number.isNaN(value) ? '' : formatNumber(value, digits));
  const digits = expected === 0 ? 3 : 6;
  const target = `${relation === '=' ? '' : `${relation} `}${show(expected, 6)}`;
  return [
    verdict,
    check,
    estimator,
    traversal,
    show(measured, digits),
    target,
    show(error, 2),
    show(stderr, 2),
    show(tolerance, 2),
    quantity,
  ];
}

export function aligned(cells: string[]): string {
  return cells.map((cell, i) => (i < 4 ? cell.padEnd(widths[i]!) : cell.padStart(widths[i]!))).join('  ');
}

/** One line for each reason that a check was left out. */
export function skippedLines({ skipped }: VerifyReport): string[] {
  const groups = new Map<string, VerifyReport['skipped']>();
  for (const each of skipped)
    groups.set(`${each.check} ${each.reason}`, [...(groups.get(`${each.check} ${each.reason}`) ?? []), each]);
  return [...groups.values()].map((group) => {
    const names = (key: 'estimator' | 'traversal'): string => [...new Set(group.map((each) => each[key]))].join(', ');
    return `${group[0]!.check} does not apply to ${names('estimator')} (${names('traversal')}): ${group[0]!.reason}.`;
  });
}

export function reportText(report: VerifyReport): string {
  const table = [columns, ...report.rows.map(cellsOf)].map(aligned);
  return [report.heading, report.conclusion, '', ...table, '', ...skippedLines(report)].join('\n').trimEnd();
}
