import { type Gpu, MOST_THREADS, WORKGROUP } from '../gpu/gpu.js';

/** Short enough for a desktop's watchdog, a Stop button and a live picture. */
const TRIP_SECONDS = 0.06;

/** Sends work to the device in trips of about `TRIP_SECONDS`. How work is cut changes no result. */
export class Pacer {
  private pathsPerTrip: number;
  private readonly leastThreads: number;
  /** A dispatch costs about as much as this many paths, however small it is. */
  private readonly overhead: number;
  private queued = 0;

  /** `stopped` is asked after each trip. */
  constructor(
    private readonly gpu: Gpu,
    private readonly stopped: () => boolean,
  ) {
    [this.pathsPerTrip, this.leastThreads, this.overhead] = gpu.adapter.software
      ? [2 ** 16, 4 * WORKGROUP, 2 ** 9]
      : [2 ** 25, 2 ** 15, 2 ** 17];
  }

  /** Calls `dispatch` for ranges that cover the threads, each of which traces `paths`. False if it was stopped. */
  async spread(threads: number, paths: number, dispatch: (first: number, end: number) => void): Promise<boolean> {
    for (let first = 0; first < threads;) {
      if (this.queued > 0 && this.queued + (threads - first) * paths > this.pathsPerTrip) await this.send();
      if (this.stopped()) return false;
      const most = Math.min(Math.max(this.pathsPerTrip / paths, this.leastThreads), MOST_THREADS);
      const even = (threads - first) / Math.ceil((threads - first) / most);
      const end = Math.min(first + WORKGROUP * Math.ceil(even / WORKGROUP), threads);
      dispatch(first, end);
      this.queued += (end - first) * paths + this.overhead;
      first = end;
    }
    return true;
  }

  /** Runs what is queued, and learns the device's speed from it. */
  async send(): Promise<void> {
    if (this.queued === 0) return;
    const start = performance.now();
    await this.gpu.submit();
    const fitting = (this.queued * TRIP_SECONDS * 1000) / (performance.now() - start);
    this.pathsPerTrip = Math.min(fitting, 8 * this.pathsPerTrip);
    this.queued = 0;
  }

  /** Says that what was queued has gone with a read. */
  sent(): void {
    this.queued = 0;
  }
}
