// Reads the options and the data that the plot functions are given.
import * as z from 'zod';
import { check, fields, InputError, suggest } from '../support/input.js';
import type { Axis, FigureColor, PlotFigure, PointSeries } from './figure.js';

export interface PlotOptions {
  title?: string;
  caption?: string;
  /** Default: the column's name, or "x". */
  xLabel?: string;
  yLabel?: string;
  logX?: boolean;
  logY?: boolean;
  xRange?: [number, number];
  yRange?: [number, number];
  /** In CSS pixels. Default: 560 by 340. */
  width?: number;
  height?: number;
  /** The legend's entry for a single series. */
  name?: string;
  /** An index into the palette, `'ink'` or `'faint'`. */
  color?: FigureColor;
  dashed?: boolean;
  /** Also marks each point of a line. */
  markers?: boolean;
}

export interface ArrayPlotOptions extends PlotOptions {
  /** Half-widths: a band round a line, or bars on points. By series' name, if there are several. */
  error?: ArrayLike<number> | Record<string, ArrayLike<number>>;
}

export interface ColumnPlotOptions extends PlotOptions {
  /** Default: a sweep's last parameter that varies, numbers before names; else the first column. */
  x?: string;
  /** Default: the first other column of numbers that is not a parameter. */
  y?: string | string[];
  /** The column of half-widths. Default: `yStderr`, or `stderr` beside `mean`, if there is one. */
  error?: string;
  /** Draws a series for each value of these columns. Default: a sweep's other parameters that vary. */
  by?: string | string[];
}

/** A `Table`, or a plain list of rows. */
export type Rows = Iterable<object>;

/** Values, a function of x, or several of either by name. */
export type Values = ArrayLike<number> | ((x: number) => number);

/** Series ready to draw, and the axes that they imply. */
export interface Data {
  x: Axis;
  y: Axis;
  series: Omit<PointSeries, 'mark'>[];
}

/** Checks the options that all plots share, and `extra` ones. */
export function checkOptions(options: unknown, extra: z.ZodRawShape): void {
  const range = z.tuple([z.number(), z.number()]).refine(([from, to]) => from !== to, 'its ends must differ');
  const [words, flag, length] = [z.string(), z.boolean(), z.number().min(160).max(4096)];
  const color = z.union([z.int().min(0), z.enum(['ink', 'faint'])]);
  const labels = { title: words, caption: words, xLabel: words, yLabel: words, name: words };
  const flags = { logX: flag, logY: flag, dashed: flag, markers: flag };
  const shape = { ...labels, ...flags, xRange: range, yRange: range, width: length, height: length, color, ...extra };
  check(fields(shape).partial(), options, 'options');
}

/** A plot with no series yet, whose axes are `implied` unless the options say otherwise. */
export function frame(implied: Pick<Data, 'x' | 'y'>, options: PlotOptions): PlotFigure {
  const axis = (which: 'x' | 'y', log: boolean | undefined): Axis => {
    const range = options[`${which}Range`] ?? implied[which].range;
    if (log && range?.some((end) => end <= 0))
      throw new InputError(`options.${which}Range: must be above 0 on a log axis.`);
    return { ...implied[which], label: options[`${which}Label`] ?? implied[which].label, log, range };
  };
  const { title, caption, width, height } = options;
  return {
    kind: 'plot',
    title,
    caption,
    width,
    height,
    x: axis('x', options.logX),
    y: axis('y', options.logY),
    series: [],
  };
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

export function isRows(value: unknown): value is Rows {
  if (Array.isArray(value)) return typeof value[0] === 'object' && value[0] !== null && !isList(value[0]);
  return Array.isArray((value as { rows?: unknown } | undefined)?.rows);
}

/** A copy of `values` as numbers, with NaN for the missing. `length` is how many there must be. */
export function numbers(values: unknown, name: string, length?: number): Float64Array {
  if (!isList(values)) throw new InputError(`${name}: expected an array of numbers.`);
  if (length !== undefined && values.length !== length) {
    throw new InputError(`${name}: expected ${length} values, got ${values.length}.`);
  }
  if (!Array.isArray(values)) return new Float64Array(values as Float64Array);
  return Float64Array.from(values, (value, i) => {
    if (typeof (value ?? 0) !== 'number')
      throw new InputError(`${name}[${i}]: expected a number, got ${typeof value}.`);
    return value ?? NaN;
  });
}

/** Positions along an axis: numbers as they are, and anything else as categories. */
export function positions(values: unknown, label: string): { axis: Axis; at: Float64Array } {
  if (!Array.isArray(values) || values.every((value) => typeof (value ?? 0) === 'number')) {
    return { axis: { label }, at: numbers(values, label) };
  }
  const index = new Map([...new Set(values.map(String))].map((name, i) => [name, i]));
  return {
    axis: { label, categories: [...index.keys()] },
    at: Float64Array.from(values, (value) => index.get(String(value))!),
  };
}

/** The names of the columns of `rows`, and a reader of each. */
export function columnsOf(rows: Rows): { names: string[]; read: (name: string) => unknown[] } {
  const list = [...rows] as Record<string, unknown>[];
  const names = (rows as { columns?: string[] }).columns ?? Object.keys(list[0] ?? {});
  const read = (name: string): unknown[] => {
    if (!names.includes(name)) throw new InputError(`There is no column "${name}". ${suggest(name, names)}`);
    return list.map((row) => row[name]);
  };
  return { names, read };
}

export function arrayData(xs: unknown, ys: Values | Record<string, Values>, options: ArrayPlotOptions): Data {
  checkOptions(options, { error: z.unknown() });
  const { axis, at } = positions(xs, 'x');
  const several = typeof ys === 'object' && ys !== null && !isList(ys);
  const entries: [string | undefined, Values][] = several ? Object.entries(ys) : [[options.name, ys as Values]];
  const series = entries.map(([name, values]) => {
    const error = several && !isList(options.error) ? options.error?.[name!] : options.error;
    const y = typeof values === 'function' ? at.map((x) => values(x)) : numbers(values, name ?? 'y', at.length);
    return { name, x: at, y, error: error && numbers(error, 'options.error', at.length) };
  });
  return { x: axis, y: { label: 'y' }, series };
}

/** The columns for x, for y and for telling series apart, with the defaults filled in. */
export function columnRoles(rows: Rows, options: ColumnPlotOptions): { x: string; ys: string[]; by: string[] } {
  const { names, read } = columnsOf(rows);
  const { parameters = [] } = rows as { parameters?: string[] };
  const numeric = (name: string): boolean => read(name).some((cell) => typeof cell === 'number');
  const given = [options.by ?? [], options.y ?? []].flat();
  const varying = parameters.filter((name) => !given.includes(name) && new Set(read(name)).size > 1);
  const x =
    options.x ?? varying.findLast(numeric) ?? varying.at(-1) ?? names.find((name) => !given.includes(name)) ?? 'x';
  const by = [options.by ?? varying.filter((name) => name !== x)].flat();
  const y = options.y ?? names.find((name) => ![x, ...by, ...parameters].includes(name) && numeric(name)) ?? 'y';
  return { x, ys: [y].flat(), by };
}

export function columnData(rows: Rows, options: ColumnPlotOptions): Data {
  const several = z.union([z.string(), z.array(z.string())]);
  checkOptions(options, { x: z.string(), y: several, error: z.string(), by: several });
  const { names, read } = columnsOf(rows);
  const { x, ys, by } = columnRoles(rows, options);
  const { axis, at } = positions(read(x), x);
  const labels = by.map((name) =>
    read(name).map((cell) => (typeof cell === 'string' ? cell : `${name} = ${String(cell)}`)),
  );
  const groups = new Map<string, number[]>();
  at.forEach((_, i) => {
    const key = labels.map((cells) => cells[i]).join(', ');
    if (!groups.get(key)?.push(i)) groups.set(key, [i]);
  });
  const series = ys.flatMap((y) => {
    const errorName =
      options.error ?? names.find((name) => name === `${y}Stderr` || (y === 'mean' && name === 'stderr'));
    const [values, errors] = [
      numbers(read(y), y),
      errorName === undefined ? undefined : numbers(read(errorName), errorName),
    ];
    return [...groups].map(([key, members]) => {
      const pick = (all: Float64Array): Float64Array => Float64Array.from(members, (i) => all[i]!);
      const name = [ys.length > 1 && y, key].filter(Boolean).join(', ') || options.name;
      return { name, x: pick(at), y: pick(values), error: errors && pick(errors) };
    });
  });
  return { x: axis, y: { label: ys.join(', ') }, series };
}
