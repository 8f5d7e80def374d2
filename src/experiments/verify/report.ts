// What a run of the suite found.
import type { Figure } from '../../figures/figure.js';
import { formatNumber } from '../../figures/format.js';
import { Showable } from '../../figures/showable.js';
import type { Adapter } from '../../image/types.js';
import { Table } from '../../stats/table.js';
import { version } from '../../support/package.js';
import type { RenderSettings } from '../../tracer/options.js';
import { type FaultName, faults } from './faults.js';
import type { Setup } from './lab.js';
import { columns, cellsOf, reportText } from './lines.js';
import { passes, type Reading, worstOf } from './reading.js';

/** One number that a check measured. */
export interface VerifyRow extends Setup, Reading {
  check: string;
  /** `measured` less `expected`. */
  error: number;
  verdict: 'pass' | 'FAIL';
}

/** One check, on one estimator and traversal. */
export interface Outcome extends Setup {
  check: string;
  about: string;
  passed: boolean;
  rows: VerifyRow[];
  /** Why it could not measure, such as a NaN in an image or a lost device. */
  error?: string;
  /** Kept for the run's first estimator. */
  figures: Figure[];
  /** From its start to its end, with other checks running too. */
  seconds: number;
}

export interface Run extends Partial<Pick<RenderSettings, 'shaderEdits' | 'heuristic'>> {
  adapter: Adapter;
  quick: boolean;
  seed: number;
  fault?: FaultName;
  /** How many outcomes a whole run has. */
  planned: number;
  outcomes: Outcome[];
  /** The checks that do not apply, and why. */
  skipped: (Setup & { check: string; reason: string })[];
  /** The `find` of each shader edit that no shader of the run contained. */
  unmatchedEdits: string[];
  seconds: number;
}

export function rowOf(check: string, setup: Setup, reading: Reading): VerifyRow {
  const error = reading.measured - reading.expected;
  return { check, ...setup, ...reading, error, verdict: passes(reading) ? 'pass' : 'FAIL' };
}

/** An outcome's rows; or, if it threw, one that fails and says why. */
export function rowsOf({ check, estimator, traversal, rows, error }: Outcome): VerifyRow[] {
  if (error === undefined) return rows;
  const blank = { measured: NaN, stderr: NaN, expected: NaN, tolerance: NaN };
  return [rowOf(check, { estimator, traversal }, { quantity: error, relation: '=', ...blank })];
}

// The class has every field of its run, which the constructor copies in.
// eslint-disable-next-line @typescript-eslint/no-empty-object-type, @typescript-eslint/no-unsafe-declaration-merging
export interface VerifyReport extends Run {}

/** What `verify` returns. In a notebook it shows each check's row that is nearest to failing. */
// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging
export class VerifyReport extends Showable {
  readonly version = version;

  constructor(run: Run) {
    super();
    Object.assign(this, run);
  }

  /** False if the run was stopped, or is still going. */
  get complete(): boolean {
    return this.outcomes.length === this.planned;
  }

  /** The names of the checks that failed. */
  get failed(): string[] {
    return [...new Set(this.outcomes.filter(({ passed }) => !passed).map(({ check }) => check))];
  }

  /** True if every check ran and passed, with every shader edit in force. */
  get passed(): boolean {
    return this.complete && this.failed.length === 0 && this.unmatchedEdits.length === 0;
  }

  /** Every number that was measured. */
  get rows(): VerifyRow[] {
    return this.outcomes.flatMap(rowsOf);
  }

  /** For each check, the row that uses most of its tolerance on any estimator and traversal. */
  get summary(): VerifyRow[] {
    const { rows } = this;
    return [...new Set(rows.map(({ check }) => check))].map((name) =>
      worstOf(rows.filter(({ check }) => check === name)),
    );
  }

  /** `rows`, to filter, plot or save as CSV. */
  get table(): Table {
    return new Table(this.rows);
  }

  /** What ran, and on what. */
  get heading(): string {
    const { quick, seed, adapter, fault, shaderEdits, heuristic } = this;
    return [
      `freeflight ${version}, ${quick ? 'quick' : 'full'} budgets, seed ${seed}, on ${adapter.name}.`,
      ...(fault ? [`Planted fault: ${fault}. ${faults[fault].about}.`] : []),
      ...((shaderEdits ?? heuristic) ? [`With ${JSON.stringify({ heuristic, shaderEdits })}.`] : []),
    ].join('\n');
  }

  /** The verdict, in a sentence or two. */
  get conclusion(): string {
    const { outcomes, planned, failed, fault, complete } = this;
    const good = outcomes.filter(({ passed }) => passed).length;
    return [
      `${good} of ${planned} checks passed in ${formatNumber(this.seconds, 3)} s.`,
      ...(complete ? [] : [`Incomplete: ${planned - outcomes.length} have not run.`]),
      ...(failed.length > 0 ? [`${fault ? 'The fault was caught by' : 'Failed'}: ${failed.join(', ')}.`] : []),
      ...(complete && fault && failed.length === 0 ? ['These checks did not catch the fault.'] : []),
      ...(complete
        ? this.unmatchedEdits.map((find) => `No shader of this run contained "${find}", so that edit was not tested.`)
        : []),
    ].join(' ');
  }

  /** Every row, as in report.txt. */
  override toString(): string {
    return reportText(this);
  }

  /** As in report.json, where NaN is null. */
  toJSON(): object {
    const { passed, complete, failed, rows } = this;
    const outcomes = this.outcomes.map((outcome) => ({ ...outcome, rows: undefined, figures: undefined }));
    return { format: 1, passed, complete, failed, ...(this as Run), outcomes, rows };
  }

  figure(): Figure {
    const setups = new Set(this.outcomes.map(({ estimator, traversal }) => `${estimator}, ${traversal}`));
    // A notebook's page is narrow.
    const hidden = ['stderr', ...(setups.size === 1 ? ['estimator', 'traversal'] : [])];
    const shown = (cells: string[]): string[] => cells.filter((_, i) => !hidden.includes(columns[i]!));
    return {
      kind: 'table',
      title: this.conclusion,
      caption: setups.size === 1 ? `${[...setups][0]}. ${this.heading}` : this.heading,
      columns: shown(columns),
      rows: this.summary.map(cellsOf).map(shown),
    };
  }
}
