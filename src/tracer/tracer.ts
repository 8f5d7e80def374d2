// One render on the device, from compiling to reading the image.
import { Discovery } from '../glow/discovery.js';
import { type Gpu, type GpuBuffer, ShaderError } from '../gpu/gpu.js';
import { withSkewWarning } from '../image/skew.js';
import type { ImageData, Pixels } from '../image/types.js';
import { InputError } from '../support/input.js';
import { version } from '../support/package.js';
import { readTally } from './core/tally.js';
import { packBatch } from './core/uniforms.js';
import { specularBall } from './core/world.js';
import { type Band, Film, filmShader, MOST_VALUES } from './film/film.js';
import { layerNames } from './film/layers.js';
import type { Job } from './job.js';
import { SAMPLES_PER_SPLAT } from './lights/lamps.js';
import type { RenderSettings } from './options.js';
import { Pacer } from './pacer.js';
import type { Recorder } from './paths/recorder.js';
import { type Appetite, appetites, type Pass, schedule } from './schedule.js';
import { editShader, tracerShader } from './shader.js';
import type { Stage } from './stage.js';

/** A photon's number must fit beside its priority in photons.wgsl. */
const MOST_PHOTONS = 2 ** 18;

/** The tracer's shader for a stage, with the user's edits, and a warning about them. */
export function shaderOf(
  stage: Stage,
  { shaderEdits }: RenderSettings,
  records = false,
): { code: string; warnings: string[] } {
  return editShader(`${tracerShader({ ...stage.features, RECORD: records })}\n${stage.code}\n`, shaderEdits);
}

export interface Compiled {
  tracer: number;
  film: number;
  warnings: string[];
}

export async function compile(gpu: Gpu, stage: Stage, settings: RenderSettings, records = false): Promise<Compiled> {
  await stage.checkUserCode();
  const { code, warnings } = shaderOf(stage, settings, records);
  try {
    const [tracer, film] = await Promise.all([gpu.compile(code), gpu.compile(filmShader)]);
    return { tracer, film, warnings };
  } catch (error) {
    if (error instanceof ShaderError && settings.shaderEdits)
      throw new InputError(`options.shaderEdits: ${error.message}`);
    throw error;
  }
}

export class Tracer {
  private readonly film: Film;
  private readonly pacer: Pacer;
  private readonly layers: (string | undefined)[];
  private readonly appetite: Appetite;
  private readonly discovery?: Discovery;
  private readonly buffers: Record<string, GpuBuffer>;
  private passes = 0;

  /** `stream` picks the samples. `stopped` is asked before each dispatch. */
  constructor(
    private readonly gpu: Gpu,
    private readonly job: Job,
    private readonly stage: Stage,
    private readonly compiled: Compiled,
    private readonly stream: number,
    stopped: () => boolean,
    private readonly recorder?: Recorder,
  ) {
    this.layers = layerNames(job);
    this.film = new Film(gpu, compiled.film, job.settings, 1 + this.layers.length, stage.lighting.unit);
    this.pacer = new Pacer(gpu, stopped);
    this.appetite = gpu.adapter.software ? appetites.software : appetites.hardware;
    this.buffers = { tally: gpu.buffer(0) };
    if (stage.features.DISCOVERY) this.discovery = new Discovery(gpu, stage);
  }

  /** Samples a pixel so far. */
  get spp(): number {
    return this.film.spp;
  }

  /** Traces until it is done or stopped. `afterPass` may read the image. */
  async run(afterPass: () => Promise<void>): Promise<void> {
    const { film, discovery } = this;
    const { spp, replicates } = this.job.settings;
    const { PHOTONS } = this.stage.features;
    const { pixels } = film.bands[0]!;
    if (discovery && !(await this.scout(discovery))) return;
    // Too few samples to scout with: learn from each one.
    const learnsAsItGoes = discovery !== undefined && discovery.history.length === 0;
    const mostThreads = learnsAsItGoes ? pixels : PHOTONS ? 4 * MOST_PHOTONS : MOST_VALUES / (1 + this.layers.length);
    const demand = { spp, replicates, slots: film.slots, pixels, mostThreads, mostSamples: PHOTONS ? 1 : Infinity };
    let learntAt = 0;
    for (const pass of schedule(demand, this.appetite)) {
      film.makeRoom(pass);
      if (!(await this.trace(pass, true))) return;
      film.finish(pass);
      if (discovery?.isSettled === false && this.spp >= 2 * learntAt && this.spp < spp)
        await this.learn(discovery, (learntAt = this.spp));
      await afterPass();
    }
  }

  /** Runs what is queued, and times it. */
  async drain(): Promise<void> {
    await this.pacer.send();
  }

  /** The image so far, at half the cost of `read`. */
  async glimpse(): Promise<Pixels> {
    const { layers } = await this.film.read(false, []);
    this.pacer.sent();
    return layers[0]!;
  }

  async read(): Promise<Omit<ImageData, 'seconds' | 'compileSeconds'>> {
    const { job, stage, discovery, spp } = this;
    const { layers, replicates, extra } = await this.film.read(true, [
      this.buffers.tally!,
      ...(discovery ? [discovery.grid] : []),
    ]);
    this.pacer.sent();
    const [whole, ...rest] = layers as [Pixels, ...Pixels[]];
    const isLit = (): boolean => whole.mean.some((value) => value > 0);
    const { nonFinite, warnings, wrongWeights } = readTally(extra[0]!, job, stage.features, spp, isLit);
    const isPartial = job.strategy.isPartial || wrongWeights;
    return {
      ...whole,
      spp,
      scene: job.scene,
      options: job.settings,
      estimator: job.strategy.estimator,
      adapter: { ...this.gpu.adapter },
      version,
      streams: [this.stream],
      runs: [{ planned: job.settings.spp, taken: spp }],
      replicates,
      bias: isPartial
        ? 'partial'
        : stage.features.DEPTH_FOG
          ? 'non-physical'
          : job.strategy.estimator === 'photon'
            ? 'consistent'
            : 'unbiased',
      cancelled: false,
      nonFinite,
      warnings: withSkewWarning([...this.compiled.warnings, ...warnings], whole, replicates),
      layers: Object.fromEntries(this.layers.flatMap((name, i) => (name ? [[name, rest[i]!]] : []))),
      ...(discovery && { glow: discovery.record(extra[1]!) }),
    };
  }

  release(): void {
    this.film.release();
    this.discovery?.release();
    this.gpu.release(Object.values(this.buffers));
  }

  /**
   * Looks for the glow with passes that are thrown away, until the targets settle or an eighth as many samples as the
   * render's are spent. Kept, their noise would outweigh all the later samples'. False if it was stopped.
   */
  private async scout(discovery: Discovery): Promise<boolean> {
    const { pixels } = this.film.bands[0]!;
    const most = this.job.settings.spp / 8;
    let samples = Math.max(Math.min(Math.floor(2 ** 14 / pixels), Math.floor(most / 7)), 1);
    for (let spent = samples; spent <= most && most >= 2; spent += samples) {
      const chunks = Math.min(Math.ceil(samples / 16), Math.max(Math.floor(2 ** 18 / pixels), 1));
      const pass = { firstReplicate: 0, replicates: 1, firstSample: 2 ** 31 + spent, samples, chunks };
      if (!(await this.trace(pass, false))) return false;
      if (await this.learn(discovery, 0)) break;
      if (samples < 1024 && spent + 2 * samples <= most) samples *= 2;
    }
    this.gpu.clear(this.buffers.tally!);
    return true;
  }

  private async learn(discovery: Discovery, spp: number): Promise<boolean> {
    const [grid] = await this.gpu.submit([discovery.grid]);
    this.pacer.sent();
    return discovery.learn(grid!, spp);
  }

  /** False if it was stopped. */
  private async trace(pass: Pass, keep: boolean): Promise<boolean> {
    this.passes++;
    const hasSplats = this.stage.features.SPLATS || this.stage.splatsLamps;
    for (const band of this.film.bands) {
      do if (!(await this.traceBand(pass, band))) return false;
      while (await this.recorder?.overflowed(keep));
      if (keep) this.film.collect(band, pass, this.buffers.sums!, hasSplats ? this.buffers.splats : undefined);
    }
    return true;
  }

  private async traceBand(pass: Pass, { firstPixel, pixels }: Band): Promise<boolean> {
    const { gpu, stream } = this;
    const { LIGHT_PATHS, SPLATS, BIDIRECTIONAL, PHOTONS } = this.stage.features;
    const { splatsLamps } = this.stage;
    const layers = 1 + this.layers.length;
    const threads = pass.replicates * pass.chunks * pixels;
    const keepers = Math.min(
      pass.chunks * pixels,
      PHOTONS ? MOST_PHOTONS : Math.ceil(this.appetite.keepers / pass.replicates),
    );
    this.reserve('sums', 16 * layers * threads);
    gpu.clear(this.reserve('splats', SPLATS || splatsLamps ? 24 * layers * pixels * pass.replicates : 0));
    if (BIDIRECTIONAL || PHOTONS) this.reserve('cache', 64 * keepers * pass.replicates);
    if (PHOTONS) gpu.clear(this.reserve('photonCells', 8 * keepers * pass.replicates));

    const numbers = {
      ...{ ...pass, firstPixel, pixels, keepers, ...this.recorder?.numbers },
      stream: [stream % 2 ** 32, Math.floor(stream / 2 ** 32)],
      // The targets depend on earlier samples. Later points of the same scramble would too, which is a bias.
      cameraScramble: this.discovery ? this.passes : 0,
      notesGlow: Number(this.discovery?.isSettled === false),
      photonRadius: PHOTONS ? this.photonRadius(pass.firstSample) : 0,
    };
    const bound = { ...this.stage.buffers, ...this.buffers, ...this.discovery?.buffers, ...this.recorder?.buffers };
    const spread = (entry: string, chunks: number, paths: number): Promise<boolean> =>
      this.pacer.spread(pass.replicates * chunks * pixels, paths, (firstItem, endItem) => {
        const batch = packBatch({ ...numbers, chunks, firstItem, endItem });
        gpu.dispatch(this.compiled.tracer, entry, { ...bound, batch }, endItem - firstItem);
      });
    const run = pass.samples / pass.chunks;
    return (
      (!splatsLamps || (await spread('splatLamps', Math.ceil(pass.samples / SAMPLES_PER_SPLAT), 1))) &&
      (!LIGHT_PATHS || (await spread('traceFromLights', pass.chunks, run))) &&
      spread('traceFromCamera', pass.chunks, run)
    );
  }

  /** Shrinks slowly enough that the noise of a ball, as well as of a disc, still vanishes. In the tracer's lengths. */
  private photonRadius(sample: number): number {
    const { unit } = this.stage.layout.frame;
    const first = this.job.settings.photonRadius ?? (specularBall(this.stage.layout).radius / 40 || unit);
    return (first / unit) * (1 + (sample % 2 ** 31)) ** (-1 / 6);
  }

  private reserve(name: string, bytes: number): GpuBuffer {
    const old = this.buffers[name];
    if (old && old.bytes >= bytes) return old;
    if (old) this.gpu.release([old]);
    return (this.buffers[name] = this.gpu.scratch(bytes));
  }
}
