// Gathers the brightest of the paths that record.wgsl writes down.
import { floats, type Gpu, type GpuBuffer } from '../../gpu/gpu.js';
import { luminance, times, type Vector } from '../../scene/vector.js';
import type { Strategy } from '../estimators.js';
import type { Technique } from '../options.js';
import { materialKinds } from '../scattering/materials.js';
import type { Stage } from '../stage.js';

// The layout of `Records`, in floats.
const MOST_VERTICES = 48;
const MOST_RECORDS = 512;
const VERTEX = 20;
const HEADER = 8;
const RECORD = HEADER + MOST_VERTICES * VERTEX;

const vertexKinds = [...materialKinds, 'particle', 'start', 'escape'] as const;

/** One sample's walk. Arrays have an entry, or three, for each vertex. */
export interface TracedPath {
  /** Where it started. A light path is listed if it connects to the pixel. */
  from: 'camera' | 'light';
  replicate: number;
  sample: number;
  /** The luminance that it adds to the pixel's sum. Divide by spp for its share of the mean. */
  luminance: number;
  /** `'escape'` is a point far along a ray that left the scene. */
  kinds: (typeof vertexKinds)[number][];
  /** x, y, z. */
  vertices: Float32Array;
  /** The length of the leg that ends at the vertex. */
  distances: Float32Array;
  /** Of that leg's direction, per solid angle. 0 at the start and after a mirror or glass. */
  densities: Float32Array;
  /** On arrival, in RGB. */
  throughputs: Float32Array;
  /** What the vertex adds to the pixel, in RGB, with its weights. */
  contributions: Float32Array;
  /** Each technique's MIS weight at the vertex, or NaN where it found nothing. */
  weights: Partial<Record<Technique, Float32Array>>;
  /** x, y, z of the far end of the vertex's brightest connection, or NaN. */
  connections: Float32Array;
  /** Vertices left out before the last one: 48 are kept. */
  skipped: number;
}

export class Recorder {
  /** Brightest first. */
  paths: TracedPath[] = [];
  readonly buffers: { records: GpuBuffer };
  private above = -1;

  constructor(
    private readonly gpu: Gpu,
    private readonly stage: Stage,
    private readonly techniques: Strategy['techniques'],
    private readonly pixel: number,
    private readonly count: number,
  ) {
    this.buffers = { records: gpu.buffer(4 * (4 + MOST_RECORDS * RECORD)) };
  }

  get numbers(): object {
    return { recordedPixel: this.pixel, recordedAbove: this.above };
  }

  /** Takes in a pass's records. True if they did not all fit, and the pass should be traced again for brighter ones. */
  async overflowed(keep: boolean): Promise<boolean> {
    const [words] = await this.gpu.submit([this.buffers.records]);
    this.gpu.clear(this.buffers.records);
    if (!keep) return false;
    const found = Array.from({ length: Math.min(words![0]!, MOST_RECORDS) }, (_, i) =>
      this.decode(floats(words!).subarray(4 + i * RECORD, 4 + (i + 1) * RECORD)),
    );
    const unique = new Map(
      [...this.paths, ...found].map((path) => [`${path.replicate} ${path.sample} ${path.vertices}`, path]),
    );
    this.paths = [...unique.values()]
      .sort((a, b) => b.luminance - a.luminance || a.replicate - b.replicate || a.sample - b.sample)
      .slice(0, this.count);
    // A hair more, so that rounding cannot let the same equal paths overflow again.
    if (this.paths.length === this.count)
      this.above = (this.paths.at(-1)!.luminance / this.stage.lighting.unit) * (1 + 1e-6);
    return words![0]! > MOST_RECORDS;
  }

  release(): void {
    this.gpu.release([this.buffers.records]);
  }

  private decode(record: Float32Array): TracedPath {
    const { frame } = this.stage.layout;
    const { unit } = this.stage.lighting;
    const [, , , fromLight, replicate, sample, vertexCount] = record;
    const vertices = Array.from({ length: Math.min(vertexCount!, MOST_VERTICES) }, (_, i) =>
      record.subarray(HEADER + i * VERTEX, HEADER + (i + 1) * VERTEX),
    );
    const column = (of: (vertex: Float32Array) => number | number[]): Float32Array =>
      Float32Array.from(vertices.flatMap(of));
    const scaled = (vertex: Float32Array, at: number, by: number): Vector =>
      times([...vertex.subarray(at, at + 3)], by);
    const weight = (place: number): Float32Array =>
      column((vertex) => (vertex[12 + place] === -1 ? NaN : vertex[12 + place]!));
    return {
      from: fromLight ? 'light' : 'camera',
      replicate: replicate!,
      sample: sample!,
      luminance: luminance(scaled(record, 0, unit)),
      kinds: vertices.map((vertex) => vertexKinds[vertex[3]!]!),
      vertices: column((vertex) => frame.toScene(vertex)),
      distances: column((vertex) => (vertexKinds[vertex[3]!] === 'escape' ? Infinity : vertex[7]! * frame.unit)),
      densities: column((vertex) => vertex[11]!),
      throughputs: column((vertex) => scaled(vertex, 4, fromLight ? unit * frame.unit ** 2 : 1)),
      contributions: column((vertex) => scaled(vertex, 8, unit)),
      weights: Object.fromEntries(this.techniques.flatMap((name, place) => (name ? [[name, weight(place)]] : []))),
      connections: column((vertex) => (vertex[19]! > 0 ? frame.toScene(vertex.subarray(16)) : [NaN, NaN, NaN])),
      skipped: vertexCount! - vertices.length,
    };
  }
}
