import { createRequire } from 'node:module';
import { extname, join } from 'node:path';
import { inspect } from 'node:util';
import type { Cell, Figure } from '../figures/figure.js';
import { load } from '../figures/load.js';
import { type ColumnPlotOptions, plot, type Plot } from '../figures/plot.js';
import { columnRoles } from '../figures/plot-data.js';
import { Showable } from '../figures/showable.js';
import { figurePlain } from '../figures/static.js';
import { writeWhole } from '../io/write.js';
import { InputError, suggest } from '../support/input.js';
import { packagePath } from '../support/package.js';

export type Row = Record<string, Cell>;

export interface TableOptions {
  title?: string;
  caption?: string;
  /** Default: every key of every row, in the order first met. */
  columns?: string[];
  /** The columns that were set and not measured, which plots use for x and for telling series apart. */
  parameters?: string[];
}

/**
 * Rows of named values, which display, plot and save as CSV.
 * @example new Table([{ g: 0, light: image.region() }]) // Columns g, light and lightStderr
 */
export class Table extends Showable implements Iterable<Row> {
  readonly columns: string[];
  /** Every row has every column; a missing value is null. */
  readonly rows: Row[];
  readonly #options: TableOptions;

  /** An estimate under `name` becomes the columns `name` and `nameStderr`. Other objects and arrays become text. */
  constructor(rows: Iterable<object>, options: TableOptions = {}) {
    super();
    if (typeof rows?.[Symbol.iterator] !== 'function') throw new InputError('A table needs a list of rows.');
    const flat = Array.from(rows, flatten);
    const names = new Set<string>();
    for (const row of flat) for (const name of row.keys()) names.add(name);
    this.columns = options.columns ?? [...names];
    this.rows = flat.map((row) => Object.fromEntries(this.columns.map((name) => [name, row.get(name) ?? null])));
    this.#options = { ...options, columns: this.columns };
  }

  /** A table from columns of equal length. */
  static fromColumns(columns: Record<string, ArrayLike<unknown>>, options?: TableOptions): Table {
    const entries = Object.entries(columns);
    const length = entries[0]?.[1].length ?? 0;
    const odd = entries.find(([, values]) => values.length !== length);
    if (odd) throw new InputError(`Column "${odd[0]}" has ${odd[1].length} values, but the first has ${length}.`);
    const rows = Array.from({ length }, (_, i) =>
      Object.fromEntries(entries.map(([name, values]) => [name, values[i]])),
    );
    return new Table(rows, { columns: length === 0 ? Object.keys(columns) : undefined, ...options });
  }

  /** The columns that a sweep set. */
  get parameters(): string[] {
    return this.#options.parameters ?? [];
  }

  /** The number of rows. */
  get length(): number {
    return this.rows.length;
  }

  [Symbol.iterator](): Iterator<Row> {
    return this.rows.values();
  }

  /** One column's values. Say `column<string>(name)` for one that does not hold numbers. */
  column<Value extends Cell = number>(name: string): Value[] {
    if (!this.columns.includes(name))
      throw new InputError(`There is no column "${name}". ${suggest(name, this.columns)}`);
    return this.rows.map((row) => row[name] as Value);
  }

  /** A table of the rows that pass a test. */
  filter(keep: (row: Row) => unknown): Table {
    return new Table(this.rows.filter(keep), this.#options);
  }

  /** A table in order of one column, with missing values last. */
  sort(name: string, order: 'ascending' | 'descending' = 'ascending'): Table {
    const keys = this.column<Cell>(name);
    const missing = (i: number): number => Number(keys[i] === null || Number.isNaN(keys[i]));
    const sign = order === 'descending' ? -1 : 1;
    const sorted = [...keys.keys()].sort(
      (i, j) => missing(i) - missing(j) || sign * (Number(keys[i]! > keys[j]!) - Number(keys[i]! < keys[j]!)),
    );
    return new Table(
      sorted.map((i) => this.rows[i]!),
      this.#options,
    );
  }

  /** Plots `y` against `x`, as lines, or as bars if `x` holds names. */
  plot(options: ColumnPlotOptions = {}): Plot {
    const named = this.column<Cell>(columnRoles(this, options).x).some((cell) => typeof cell === 'string');
    return named ? plot.bars(this, options) : plot.line(this, { markers: this.length <= 100, ...options });
  }

  /** The table as CSV. Numbers keep every digit. Text that a spreadsheet would run gets a leading apostrophe. */
  toCsv(): string {
    const field = (cell: Cell): string =>
      typeof cell === 'string' && /^[=+\-@\t\r]/.test(cell) && !/^[+-]?[\d.]+(e[+-]?\d+)?$/i.test(cell)
        ? `'${cell}`
        : String(cell ?? '');
    return `${load('d3-dsv').csvFormatRows([this.columns, ...this.#cells()].map((line) => line.map(field)))}\n`;
  }

  /** Saves the table as `.csv`, or its picture as `.svg` or `.png`, whole or not at all. */
  override async save(path: string): Promise<void> {
    const format = extname(path).toLowerCase();
    if (format === '.csv') return writeWhole(path, this.toCsv());
    if (format === '.svg' || format === '.png') return super.save(path);
    throw new InputError(`Cannot save a table as "${path}": the name must end in .csv, .svg or .png.`);
  }

  /** The table as a `DataFrame` of danfojs-node, which must be installed in the working folder or beside freeflight. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- Danfo's types are there only if it is installed.
  toDanfo<DataFrame = any>(): DataFrame {
    const require = createRequire(join(process.cwd(), 'index.js'));
    let path;
    try {
      path = require.resolve('danfojs-node', { paths: [process.cwd(), packagePath()] });
    } catch (cause) {
      throw new Error('toDanfo() needs the package danfojs-node. Install it with: npm install danfojs-node', { cause });
    }
    const danfo = require(path) as { DataFrame: new (rows: Cell[][], options: object) => DataFrame };
    return new danfo.DataFrame(this.#cells(), { columns: [...this.columns] });
  }

  figure(): Figure {
    const { title, caption } = this.#options;
    return { kind: 'table', title, caption, columns: this.columns, rows: this.#cells() };
  }

  /** The table in aligned columns. */
  override toString(): string {
    return figurePlain(this.figure());
  }

  [inspect.custom](): string {
    return this.toString();
  }

  #cells(): Cell[][] {
    return this.rows.map((row) => this.columns.map((name) => row[name] ?? null));
  }
}

/** Whether a value is a number with its standard error. */
export function isEstimate(value: unknown): value is { mean: number; stderr: number } {
  const { mean, stderr } = (value ?? {}) as Record<string, unknown>;
  return typeof mean === 'number' && typeof stderr === 'number';
}

function flatten(row: object, index: number): Map<string, Cell> {
  if (typeof row !== 'object' || row === null) {
    throw new InputError(`rows[${index}]: expected an object of named values, got ${inspect(row)}.`);
  }
  const cells = new Map<string, Cell>();
  for (const [name, value] of Object.entries(row) as [string, unknown][]) {
    if (isEstimate(value)) cells.set(name, value.mean).set(`${name}Stderr`, value.stderr);
    else if (value === undefined || value === null) cells.set(name, null);
    else if (['string', 'number', 'boolean'].includes(typeof value)) cells.set(name, value as Cell);
    else
      cells.set(
        name,
        typeof value === 'bigint' ? String(value) : inspect(value, { breakLength: Infinity, compact: true }),
      );
  }
  return cells;
}
