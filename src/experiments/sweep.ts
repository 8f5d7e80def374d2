import { setImmediate } from 'node:timers/promises';
import * as z from 'zod';
import { isPixels } from '../figures/layout.js';
import { isList } from '../figures/plot-data.js';
import { isEstimate, Table } from '../stats/table.js';
import { check, fields, InputError } from '../support/input.js';
import { runTask, type Task } from '../work/task.js';

/** Each parameter's values. */
export type Grid = Record<string, ArrayLike<unknown>>;

/** One value of each parameter. */
export type GridPoint<Given extends Grid> = { [Name in keyof Given]: Given[Name][number] };

export interface SweepOptions {
  /** Stops the sweep, which then returns the rows that it has. */
  signal?: AbortSignal;
  onProgress?: (progress: { fraction: number; table: Table }) => void;
}

const maxPoints = 10_000_000;
let latest: (() => Table) | undefined;

/**
 * Runs `measure` at every point of a grid, in order, with the last parameter changing fastest. Each row holds the
 * parameters and what `measure` returned: a number, an estimate, or an object of those. If it is stopped, the
 * finished rows are kept: see `sweep.last`.
 * @example await sweep({ g: [0, 0.5], seed: [1, 2] }, async ({ g, seed }) => (await trace(g, seed)).region())
 */
export async function sweep<const Given extends Grid>(
  grid: Given,
  measure: (point: GridPoint<Given>) => unknown,
  options: SweepOptions = {},
): Promise<Table> {
  const callback = z.custom((value) => typeof value === 'function', 'expected a function');
  const values = z.custom((value) => isList(value) && value.length > 0, 'expected an array of at least one value');
  check(
    z.record(z.string(), values, 'expected an object of arrays, as in sweep({ g: [0, 0.5] }, measure)'),
    grid,
    'grid',
  );
  check(callback, measure, 'measure');
  check(fields({ signal: z.instanceof(AbortSignal), onProgress: callback }).partial(), options, 'options');
  const axes = Object.entries(grid);
  const count = axes.reduce((product, [, { length }]) => product * length, 1);
  if (count > maxPoints) throw new InputError(`grid: it has ${count} points, and the limit is ${maxPoints}.`);

  const rows: object[] = [];
  const table = (): Table => {
    const caption = rows.length < count ? `${rows.length} of ${count} points finished.` : undefined;
    const parameters = Object.keys(grid);
    return new Table(rows, { caption, parameters, columns: rows.length === 0 ? parameters : undefined });
  };
  latest = table;

  const work = async (task: Task): Promise<void> => {
    let [yielded, nextReport] = [performance.now(), 0];
    for (let index = 0; index < count && !task.signal.aborted; index++) {
      let stride = count;
      const point = Object.fromEntries(
        axes.map(([name, list]) => [name, list[Math.floor(index / (stride /= list.length)) % list.length]]),
      );
      const result = await measure({ ...point } as GridPoint<Given>);
      if (task.signal.aborted) return;
      rows.push(rowOf(point, result));
      const now = performance.now();
      if (now >= nextReport || rows.length === count) {
        const partial = task.wantsPartial || options.onProgress ? table() : undefined;
        task.report(rows.length / count, partial);
        options.onProgress?.({ fraction: rows.length / count, table: partial! });
        // Reports take at most a twentieth of the time, however long the table grows.
        nextReport = now + 20 * (performance.now() - now);
      }
      // A measure that never waits would leave no turn for Stop to be heard.
      if (now - yielded > 20) yielded = await setImmediate(now);
    }
  };
  return runTask('sweep', options.signal, async (task) => {
    // A measure that ignores the signal is not waited for.
    const stopped = new Promise<void>((resolve) => task.signal.addEventListener('abort', () => resolve()));
    await Promise.race([stopped, work(task)]);
    return table();
  });
}

/** The finished rows of the latest sweep, even one that threw or is still running. */
sweep.last = (): Table | undefined => latest?.();

/** A result that has a parameter's name and another value goes beside it. */
function rowOf(point: Record<string, unknown>, result: unknown): object {
  const row = { ...point };
  for (const [name, value] of Object.entries(columnsFor(result))) {
    row[Object.hasOwn(point, name) && !Object.is(point[name], value) ? `${name}Result` : name] = value;
  }
  return row;
}

function columnsFor(result: unknown): object {
  if (isEstimate(result) && 'dof' in result) return { mean: result.mean, stderr: result.stderr };
  if (isPixels(result)) {
    throw new InputError(
      'measure returned a whole image. Return numbers, such as image.region() or { seconds: image.seconds }.',
    );
  }
  if (result === undefined)
    throw new InputError('measure returned nothing. Return a number, an estimate, or an object of those.');
  return typeof result === 'object' && result !== null && !isList(result) ? result : { value: result };
}
