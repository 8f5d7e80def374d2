// Cuts a render into passes. The cut depends on the job and the kind of adapter, never on timing, so neither do the bits.

/** Some samples of every pixel, for some replicates. */
export interface Pass {
  firstReplicate: number;
  replicates: number;
  firstSample: number;
  samples: number;
  /** Threads that share a pixel's samples in one replicate. */
  chunks: number;
}

/** What suits a kind of adapter. */
export interface Appetite {
  /** Paths in the first pass, which doubles up to `mostPaths`. */
  firstPaths: number;
  mostPaths: number;
  /** Threads that keep it busy. */
  threads: number;
  /** A thread's samples. More of them hide the difference between short and long paths. */
  leastRun: number;
  mostRun: number;
  /** Light vertices in the cache. */
  keepers: number;
}

export const appetites = {
  hardware: { firstPaths: 2 ** 25, mostPaths: 2 ** 28, threads: 2 ** 20, leastRun: 8, mostRun: 128, keepers: 2 ** 18 },
  software: { firstPaths: 2 ** 17, mostPaths: 2 ** 18, threads: 2 ** 12, leastRun: 1, mostRun: 64, keepers: 2 ** 14 },
} satisfies Record<string, Appetite>;

export interface Demand {
  spp: number;
  replicates: number;
  /** Replicates that the film holds at once. */
  slots: number;
  /** In the largest band. */
  pixels: number;
  /** Threads that the film has room for. */
  mostThreads: number;
  /** A replicate's samples in one pass, at most. */
  mostSamples: number;
}

const MOST_CHUNKS = 1024;
const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(Math.floor(value), low), high);

/** The held replicates advance together, so that a render stopped early has error bars. */
export function* schedule(demand: Demand, appetite: Appetite): Generator<Pass> {
  const { spp, pixels, mostSamples } = demand;
  const replicates = Math.min(demand.replicates, spp);
  const each = Math.floor(spp / replicates);
  let paths = appetite.firstPaths;

  function* round(first: number, slots: number, firstSample: number, left: number): Generator<Pass, number> {
    const most = Math.min(left, mostSamples);
    const wanted = Math.min(paths, most * slots * pixels);
    // An image too large to follow live may as well have long runs, once it has a first picture.
    const leastRun = pixels > 2 * appetite.mostPaths && (first > 0 || firstSample > 0) ? 16 : appetite.leastRun;
    const run = Math.min(clamp(wanted / Math.max(pixels, appetite.threads), leastRun, appetite.mostRun), most);
    const threadsEach = clamp(wanted / (run * pixels), 1, Math.max(Math.floor(demand.mostThreads / pixels), 1));
    const together = Math.ceil(slots / Math.ceil(slots / threadsEach));
    const samples = Math.min(run * clamp(threadsEach / together, 1, MOST_CHUNKS), most);
    for (let slot = 0; slot < slots; slot += together) {
      const some = Math.min(together, slots - slot);
      yield { firstReplicate: first + slot, replicates: some, firstSample, samples, chunks: Math.ceil(samples / run) };
    }
    paths = Math.min(2 * paths, appetite.mostPaths);
    return samples;
  }

  for (let first = 0; first < replicates; first += demand.slots) {
    const slots = Math.min(demand.slots, replicates - first);
    for (let done = 0; done < each;) done += yield* round(first, slots, done, each - done);
    const withOneMore = Math.min((spp % replicates) - first, slots);
    if (withOneMore > 0) yield* round(first, withOneMore, each, 1);
  }
}
