import type { GlowRecord } from '../glow/discovery.js';
import type { Scene } from '../scene/types.js';
import type { RenderSettings } from '../tracer/options.js';

/** The device behind a result. */
export interface Adapter {
  name: string;
  /** True when the "GPU" is a driver on the CPU. */
  software: boolean;
}

/** Linear RGB, height × width × 3, with row 0 on top. */
export interface Pixels {
  width: number;
  height: number;
  mean: Float32Array;
  /** The standard error of each value of `mean`. NaN with a single replicate. */
  stderr: Float32Array;
}

/** Each independent replicate's mean over each square tile of an image. Tiles at the far edges may be cut short. */
export interface Replicates {
  /** A tile's side in pixels: 1 while whole replicates fit the memory budget. */
  tile: number;
  /** Samples a pixel in each replicate. */
  samples: number[];
  /** replicates × rows × columns × 3. */
  means: Float32Array;
}

/** Everything that a render produced, as plain data. */
export interface ImageData extends Pixels {
  spp: number;
  /** Wall time, less the time to start the device and compile. */
  seconds: number;
  compileSeconds: number;
  /** The scene as it was rendered, with mesh files read in. */
  scene: Scene;
  /** The settings that it was rendered with, defaults filled in. */
  options: RenderSettings;
  /** The estimator that ran: never `'auto'`. */
  estimator: string;
  adapter: Adapter;
  version: string;
  /** The sample streams used. Results that share one are not independent. */
  streams: number[];
  /** For each stream, the samples a pixel that were asked for and that were taken: enough to trace them again. */
  runs: { planned: number; taken: number }[];
  replicates: Replicates;
  /** `'consistent'`: biased, but less with every pass. `'partial'`: some paths are left out or weighed wrongly. */
  bias: 'unbiased' | 'consistent' | 'partial' | 'non-physical';
  /** True if it was stopped before its last sample. */
  cancelled: boolean;
  /** Samples that were NaN or infinite. They add nothing to the mean. */
  nonFinite: number;
  /** What the reader should know before trusting the numbers. */
  warnings: string[];
  /** Further images by name, such as each technique's share. */
  layers: Record<string, Pixels>;
  /** What discovery found, in a scene with glowing distance fields. */
  glow?: GlowRecord;
}
