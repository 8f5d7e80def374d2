// The image on the device, while it is being rendered. Its memory depends on its size, never on its samples.
import { floats, type Gpu, type GpuBuffer } from '../../gpu/gpu.js';
import { structPacker } from '../../gpu/layout.js';
import { replicateTile } from '../../image/replicates.js';
import type { Pixels, Replicates } from '../../image/types.js';
import type { RenderSettings } from '../options.js';
import type { Pass } from '../schedule.js';
import filmShader from './film.wgsl';

export { filmShader };

const packFilm = structPacker(filmShader, 'Film');
/** Pixels times layers that one pass can hold: its splats then fit the smallest binding. */
export const MOST_VALUES = 4_000_000;
/** The replicates that are being added to fit in this. */
const MEANS_BYTES = 2 ** 27;

/** Whole rows that are rendered together. Only a very large image has more than one. */
export interface Band {
  firstPixel: number;
  pixels: number;
  means: GpuBuffer;
  /** The image of the replicates whose slots have been reused. */
  earlier?: GpuBuffer;
}

export class Film {
  readonly bands: Band[] = [];
  /** Replicates that are held at once. */
  readonly slots: number;
  /** Samples in each replicate so far. */
  private readonly samples: number[] = [];
  private readonly tile: number;
  /** The tile means of the replicates whose slots have been reused. */
  private earlierTiles = new Float32Array(0);
  private earlierCount = 0;
  private readonly uniform: GpuBuffer;
  private readonly unused: GpuBuffer[];

  constructor(
    private readonly gpu: Gpu,
    private readonly program: number,
    private readonly settings: RenderSettings,
    private readonly layers: number,
    private readonly lightUnit: number,
  ) {
    const { width, height, replicates, spp } = settings;
    this.tile = replicateTile(width, height, replicates);
    const mostRows = Math.max(Math.floor(MOST_VALUES / (layers * width)), 1);
    const rows = height <= mostRows ? height : Math.max(Math.floor(mostRows / this.tile), 1) * this.tile;
    const slotBytes = 12 * layers * width * rows;
    this.slots = Math.max(Math.min(replicates, spp, Math.floor(MEANS_BYTES / slotBytes)), 1);
    for (let top = 0; top < height; top += rows) {
      const pixels = width * Math.min(rows, height - top);
      this.bands.push({ firstPixel: top * width, pixels, means: gpu.buffer(12 * layers * pixels * this.slots) });
    }
    this.uniform = gpu.buffer(packFilm({}));
    this.unused = [gpu.buffer(0), gpu.buffer(0), gpu.buffer(0)];
  }

  /** Samples a pixel in the passes that are whole. */
  get spp(): number {
    return this.samples.reduce((sum, samples) => sum + samples, 0);
  }

  /** Queues the adding of a band's pass to its replicates. */
  collect(band: Band, pass: Pass, sums: GpuBuffer, splats?: GpuBuffer): void {
    const { chunks, samples, replicates: slots } = pass;
    const firstSlot = pass.firstReplicate - this.earlierCount;
    const numbers = { firstSlot, slots, chunks, samples, total: pass.firstSample + samples, hasSplats: splats ? 1 : 0 };
    this.dispatch('collect', band, numbers, { sums, ...(splats && { splats }) }, slots * this.layers * band.pixels);
  }

  /** Counts a pass, once every band has collected it. */
  finish({ firstReplicate, replicates, firstSample, samples }: Pass): void {
    for (let i = 0; i < replicates; i++) this.samples[firstReplicate + i] = firstSample + samples;
  }

  /** Folds the held replicates away if `pass` needs their slots. */
  async makeRoom(pass: Pass): Promise<void> {
    if (pass.firstReplicate < this.earlierCount + this.slots) return;
    const tiles = this.emptyTiles();
    for (const band of this.bands) {
      const resolved = this.resolve(band);
      if (band.earlier) this.gpu.release([band.earlier]);
      band.earlier = resolved;
      await this.readTiles(band, tiles, []);
    }
    [this.earlierTiles, this.earlierCount] = [tiles, this.samples.length];
  }

  /** The whole image, then each further layer. `extra` buffers are read in the same trip. */
  async read(extra: GpuBuffer[]): Promise<{ layers: Pixels[]; replicates: Replicates; extra: Uint32Array[] }> {
    const { width, height } = this.settings;
    const values = (): Float32Array => new Float32Array(3 * width * height);
    const layers = Array.from({ length: this.layers }, () => ({ width, height, mean: values(), stderr: values() }));
    const means = this.emptyTiles();
    let extras: Uint32Array[] = [];
    for (const band of this.bands) {
      const resolved = this.resolve(band);
      const [words, ...rest] = await this.readTiles(band, means, [resolved, ...extra]).finally(() =>
        this.gpu.release([resolved]),
      );
      const part = (i: number): Float32Array => floats(words!).subarray(3 * band.pixels * i, 3 * band.pixels * (i + 1));
      layers.forEach(({ mean, stderr }, i) => {
        mean.set(part(i), 3 * band.firstPixel);
        if (this.samples.length > 1) stderr.set(part(this.layers + i), 3 * band.firstPixel);
        else stderr.fill(NaN);
      });
      extras = rest;
    }
    return { layers, replicates: { tile: this.tile, samples: [...this.samples], means }, extra: extras };
  }

  release(): void {
    const kept = this.bands.flatMap(({ means, earlier }) => (earlier ? [means, earlier] : [means]));
    this.gpu.release([this.uniform, ...this.unused, ...kept]);
  }

  private tilesIn(pixels: number): number {
    const { width } = this.settings;
    return Math.ceil(width / this.tile) * Math.ceil(pixels / width / this.tile);
  }

  /** Room for every replicate so far, with the earlier ones filled in. */
  private emptyTiles(): Float32Array<ArrayBuffer> {
    const tiles = new Float32Array(3 * this.samples.length * this.tilesIn(this.settings.width * this.settings.height));
    tiles.set(this.earlierTiles);
    return tiles;
  }

  private async readTiles(band: Band, into: Float32Array, others: GpuBuffer[]): Promise<Uint32Array[]> {
    const slots = this.samples.length - this.earlierCount;
    const size = 3 * this.tilesIn(band.pixels);
    const output = this.gpu.buffer(4 * size * slots);
    this.dispatch('averageTiles', band, { slots, tile: this.tile }, { output }, (size / 3) * slots);
    const [words, ...rest] = await this.gpu.submit([output, ...others]).finally(() => this.gpu.release([output]));
    for (let slot = 0; slot < slots; slot++) {
      const at = ((this.earlierCount + slot) * into.length) / this.samples.length + 3 * this.tilesIn(band.firstPixel);
      into.set(floats(words!).subarray(slot * size, (slot + 1) * size), at);
    }
    return rest;
  }

  private resolve(band: Band): GpuBuffer {
    const counts = this.samples.slice(this.earlierCount);
    const earlierSamples = this.spp - counts.reduce((sum, count) => sum + count, 0);
    const numbers = { slots: counts.length, counts, earlierReplicates: this.earlierCount, earlierSamples };
    const output = this.gpu.buffer(24 * this.layers * band.pixels);
    this.dispatch(
      'resolve',
      band,
      numbers,
      { output, ...(band.earlier && { earlier: band.earlier }) },
      this.layers * band.pixels,
    );
    return output;
  }

  private dispatch(
    entry: string,
    band: Band,
    numbers: object,
    bound: Record<string, GpuBuffer>,
    threads: number,
  ): void {
    const { layers, lightUnit, uniform } = this;
    const [read, splats, output] = this.unused as [GpuBuffer, GpuBuffer, GpuBuffer];
    this.gpu.write(
      uniform,
      packFilm({ width: this.settings.width, pixels: band.pixels, layers, lightUnit, ...numbers }),
    );
    const buffers = { film: uniform, means: band.means, sums: read, earlier: read, splats, output, ...bound };
    this.gpu.dispatch(this.program, entry, buffers, threads);
  }
}
