import type { Watcher } from '../../src/work/task.js';
import type { ProgressState } from './protocol.js';

/** Work that ends sooner than this, in milliseconds, shows nothing. */
const quietFor = 150;
const reportEvery = 50;

/** Where progress is shown. */
export interface ProgressSink {
  /** `partial` is given only when it is new. */
  showProgress(bars: ProgressState[], partial?: unknown): void;
}

/** Follows tasks, which may overlap, and tells `sink` of them at a pace that a page can draw. */
export function watchFor(sink: ProgressSink): (label: string) => Watcher {
  const tasks = new Set<() => ProgressState>();
  let fresh: unknown;
  let timer: NodeJS.Timeout | undefined;
  let due: number | undefined;
  let shown = false;
  const report = (): void => {
    clearTimeout(timer);
    const partial = fresh;
    [timer, fresh, shown, due] = [undefined, undefined, tasks.size > 0, performance.now() + reportEvery];
    sink.showProgress(
      [...tasks].slice(0, 8).map((state) => state()),
      partial,
    );
  };

  return (label) => {
    const start = performance.now();
    // The pace is taken from the first report on, as starting up costs time that will not come again.
    let first: { time: number; fraction: number } | undefined;
    let [fraction, time] = [0, start];
    const state = (): ProgressState => {
      const from = first && fraction > first.fraction ? first : { time: start, fraction: 0 };
      const secondsLeft =
        fraction > 0 ? ((1 - fraction) * (time - from.time)) / (fraction - from.fraction) / 1000 : null;
      return { label, fraction, secondsLeft };
    };
    if (tasks.size === 0) [due, timer] = [start + quietFor, setTimeout(report, quietFor)];
    tasks.add(state);
    return {
      wantsPartial: true,
      update(progress) {
        if (!tasks.has(state)) return;
        [fraction, time] = [Math.min(1, progress.fraction), performance.now()];
        if (fraction > 0) first ??= { time, fraction };
        // Of overlapping tasks only the oldest is drawn, or their pictures would alternate.
        if (tasks.values().next().value === state) fresh = progress.partial ?? fresh;
        if (time >= due!) report();
        else timer ??= setTimeout(report, due! - time);
      },
      end() {
        tasks.delete(state);
        fresh = undefined;
        if (shown) report();
        else if (tasks.size === 0) clearTimeout(timer);
      },
    };
  };
}
