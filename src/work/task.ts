import { AsyncLocalStorage } from 'node:async_hooks';
import { setMaxListeners } from 'node:events';

/** How far a piece of long work has come. */
export interface Progress {
  label: string;
  /** From 0 to 1. */
  fraction: number;
  /** The result so far, if the work has one that can be shown. */
  partial?: unknown;
}

/** Follows one task for a host, such as a progress bar under a cell. */
export interface Watcher {
  /** True if the host would show `Progress.partial`, which may be costly to make. */
  wantsPartial: boolean;
  /** True if it would save it too, so that it must be whole. */
  savesPartial?: boolean;
  update(progress: Progress): void;
  end(): void;
}

/** What a host (a kernel, a command, a slider, a sweep) tells all the long work that runs inside it. */
export interface Surroundings {
  /** Aborting it makes the work throw `Interrupted`. */
  signal?: AbortSignal;
  /** Called as each task starts. */
  watch?: (label: string) => Watcher;
}

/** The host stopped the work. `partial` holds what it had finished, if anything. */
export class Interrupted extends Error {
  override name = 'Interrupted';
  constructor(readonly partial?: unknown) {
    super('The work was stopped.');
  }
}

export interface Task {
  /** Aborted when the caller's own signal or the host's is. */
  signal: AbortSignal;
  wantsPartial: boolean;
  onlyShowsPartial: boolean;
  report(fraction: number, partial?: unknown): void;
}

const ambient = new AsyncLocalStorage<Surroundings>();

/** The surroundings of the code that is running. */
export function surroundings(): Surroundings {
  return ambient.getStore() ?? {};
}

/** Runs `work`, and all that it awaits, in the given surroundings. */
export function within<T>(given: Surroundings, work: () => T): T {
  return ambient.run(given, work);
}

/**
 * Runs long work under the caller's signal and the host's. When `task.signal` aborts, `work` should return what it has.
 * The caller's signal gets that back as the result; the host's turns it into `Interrupted`, so that loops end too.
 * Tasks started inside `work` are not watched, and stop with it.
 */
export async function runTask<T>(
  label: string,
  own: AbortSignal | undefined,
  work: (task: Task) => Promise<T>,
): Promise<T> {
  const host = surroundings();
  if (host.signal?.aborted) throw new Interrupted();
  const signal = AbortSignal.any([own, host.signal].filter((given) => given !== undefined));
  setMaxListeners(0, signal); // Any number of tasks may run side by side inside this one.
  const watcher = host.watch?.(label);
  const task: Task = {
    signal,
    get wantsPartial() {
      return watcher?.wantsPartial ?? false;
    },
    onlyShowsPartial: !watcher?.savesPartial,
    report: (fraction, partial) => watcher?.update({ label, fraction, partial }),
  };
  try {
    const result = await within({ signal }, () => work(task));
    if (host.signal?.aborted) throw new Interrupted(result);
    return result;
  } catch (error) {
    // Work that is torn down by a stop may fail in its own words.
    throw host.signal?.aborted && !(error instanceof Interrupted) ? new Interrupted() : error;
  } finally {
    watcher?.end();
  }
}
