// The image on the device, while it is being rendered. Its memory depends on its size, never on its samples.
import type { Gpu, GpuBuffer } from '../../gpu/gpu.js';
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
  /** The replicates whose slots have been reused, and their tile means. */
  private earlierCount = 0;
  private readonly earlierTiles: Float32Array[] = [];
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
      this.bands.push({ firstPixel: top * width, pixels, means: gpu.scratch(12 * layers * pixels * this.slots) });
    }
    this.unused = [gpu.scratch(0), gpu.scratch(0), gpu.scratch(0)];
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
  makeRoom(pass: Pass): void {
    if (pass.firstReplicate < this.earlierCount + this.slots) return;
    this.earlierTiles.push(this.readTiles(new Float32Array(this.slots * this.tileValues())));
    for (const band of this.bands) {
      const resolved = this.resolve(band);
      if (band.earlier) this.gpu.release([band.earlier]);
      band.earlier = resolved;
    }
    this.earlierCount = this.samples.length;
  }

  /** The whole image, then each further layer. `extra` buffers are read in the same trip. */
  async read(
    withTiles: boolean,
    extra: GpuBuffer[],
  ): Promise<{ layers: Pixels[]; replicates: Replicates; extra: Uint32Array[] }> {
    const { gpu, samples, tile } = this;
    const { width, height } = this.settings;
    const values = (): Float32Array => new Float32Array(3 * width * height);
    const layers = Array.from({ length: this.layers }, () => ({ width, height, mean: values(), stderr: values() }));
    const means = new Float32Array(withTiles ? samples.length * this.tileValues() : 0);
    if (withTiles) this.readTiles(means.subarray(this.earlierCount * this.tileValues()));
    let extras: Uint32Array[] = [];
    for (const band of this.bands) {
      const resolved = this.resolve(band);
      [...layers.map(({ mean }) => mean), ...layers.map(({ stderr }) => stderr)].forEach((image, i) =>
        gpu.read(
          resolved,
          image.subarray(3 * band.firstPixel, 3 * (band.firstPixel + band.pixels)),
          12 * band.pixels * i,
        ),
      );
      gpu.release([resolved]);
      extras = await gpu.submit(extra);
    }
    if (withTiles) this.earlierTiles.forEach((tiles, group) => means.set(tiles, group * tiles.length));
    if (samples.length === 1) for (const { stderr } of layers) stderr.fill(NaN);
    return { layers, replicates: { tile, samples: [...samples], means }, extra: extras };
  }

  release(): void {
    const kept = this.bands.flatMap(({ means, earlier }) => (earlier ? [means, earlier] : [means]));
    this.gpu.release([...this.unused, ...kept]);
  }

  /** The numbers in one replicate's tiles: over the whole image, or over so many pixels of whole rows. */
  private tileValues(pixels = this.settings.width * this.settings.height): number {
    const [{ width }, tile] = [this.settings, this.tile];
    return 3 * Math.ceil(width / tile) * Math.ceil(pixels / width / tile);
  }

  /** Queues the reading of the held replicates' tile means. */
  private readTiles(into: Float32Array): Float32Array {
    const { gpu, tile } = this;
    const tileValues = this.tileValues();
    const slots = into.length / tileValues;
    for (const band of this.bands) {
      const size = this.tileValues(band.pixels);
      const output = gpu.scratch(4 * size * slots);
      this.dispatch('averageTiles', band, { slots, tile }, { output }, (size / 3) * slots);
      if (size === tileValues) gpu.read(output, into);
      for (let slot = 0; size < tileValues && slot < slots; slot++) {
        const at = slot * tileValues + this.tileValues(band.firstPixel);
        gpu.read(output, into.subarray(at, at + size), 4 * slot * size);
      }
      gpu.release([output]);
    }
    return into;
  }

  private resolve(band: Band): GpuBuffer {
    const counts = this.samples.slice(this.earlierCount);
    const earlierSamples = this.spp - counts.reduce((sum, count) => sum + count, 0);
    const numbers = { slots: counts.length, counts, earlierReplicates: this.earlierCount, earlierSamples };
    const output = this.gpu.scratch(24 * this.layers * band.pixels);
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
    const { layers, lightUnit } = this;
    const [read, splats, output] = this.unused as [GpuBuffer, GpuBuffer, GpuBuffer];
    const film = packFilm({ width: this.settings.width, pixels: band.pixels, layers, lightUnit, ...numbers });
    const buffers = { film, means: band.means, sums: read, earlier: read, splats, output, ...bound };
    this.gpu.dispatch(this.program, entry, buffers, threads);
  }
}
