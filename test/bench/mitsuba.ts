// freeflight against Mitsuba 3 (pip install mitsuba) on the same scenes, in one run. docs/benchmarks.md has the method.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { adapter, type Scene } from '../../src/index.js';
import { suggest } from '../../src/support/input.js';
import { packagePath } from '../../src/support/package.js';
import { convert, type Plugin, sensor } from './mitsuba/convert.js';
import { agreement, awayFromLamps, efficiency, medianSeconds, powerOfFour, series } from './mitsuba/measures.js';
import { Renderer, type Shot } from './mitsuba/renderer.js';
import { compared } from './mitsuba/scenes.js';

const flags = {
  scenes: { type: 'string', default: Object.keys(compared).join() },
  sizes: { type: 'string', default: '96x72,1920x1080' },
  /** About how long each measured image takes. */
  seconds: { type: 'string', default: '0.5' },
  /** Default: CUDA beside a GPU, and LLVM and scalar beside a software driver. */
  variants: { type: 'string' },
  samplers: { type: 'string', default: 'multijitter,ldsampler,independent,stratified,orthogonal' },
  /** No further method of Mitsuba's is tried on a scene after this long. */
  'search-seconds': { type: 'string', default: 'Infinity' },
  python: { type: 'string', default: 'python3' },
} as const;

/** The size at which Mitsuba's methods are tried. */
const trial: Size = [96, 72];
/** The samples in the first image of a cold start, which is timed at that size. */
const coldSpp = 16;

type Size = [width: number, height: number];
type Method = { variant: string; integrator: string; sampler: string; rouletteDepth: number };
type Settings = {
  seconds: number;
  searchSeconds: number;
  variants: string[];
  samplers: string[];
  sizes: Size[];
  python: string;
};
type Measured = { shots: Shot[]; coldSeconds: number; memory: string };

const short = (value: number): string => String(Number(value.toPrecision(3)));
const line = (...cells: unknown[]): void => console.log(`| ${cells.join(' | ')} |`);

export async function run(): Promise<void> {
  const { values } = parseArgs({ options: flags, allowPositionals: true });
  const names = values.scenes.split(',') as (keyof typeof compared)[];
  for (const name of names)
    if (!compared[name]) throw new Error(`No scene "${name}". ${suggest(name, Object.keys(compared))}`);
  const device = await adapter();
  const settings: Settings = {
    seconds: Number(values.seconds),
    variants: values.variants?.split(',') ?? (device.software ? ['llvm_ad_rgb', 'scalar_rgb'] : ['cuda_ad_rgb']),
    searchSeconds: Number(values['search-seconds']),
    samplers: values.samplers.split(','),
    sizes: values.sizes.split(',').map((size) => size.split('x').map(Number) as Size),
    python: values.python,
  };
  console.log(`freeflight on ${device.name}, then Mitsuba 3, in each cell. Ratios are freeflight's over Mitsuba's.\n`);
  const columns = ['Scene', 'Size', 'Methods', 'spp', 'M paths/s', 'Efficiency', 'Ratio', 'Ratio with lamps'];
  columns.push('Mean ratio', 'Worst tile', 'Compile s', 'Cold start s', 'Peak MB');
  line(...columns);
  line(...columns.map(() => '---'));
  for (const name of names) {
    const folder = mkdtempSync(join(tmpdir(), 'freeflight-bench-'));
    try {
      await compare(name, folder, settings);
    } catch (error) {
      line(name, `failed: ${(error as Error).message}`);
      process.exitCode = 1;
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
}

async function inProcess<T>(command: string[], folder: string, work: (renderer: Renderer) => Promise<T>): Promise<T> {
  const renderer = new Renderer(command, folder);
  return work(renderer).finally(() => renderer.close());
}

async function compare(name: keyof typeof compared, folder: string, settings: Settings): Promise<void> {
  const scene = compared[name]();
  const plugins = convert(scene, folder);
  const ours = [process.execPath, packagePath('dist', 'bench-renderer.js')];
  const theirs = [settings.python, packagePath('test', 'bench', 'mitsuba', 'driver.py')];
  const ourSetup = ([width, height]: Size, more = {}): object => ({ scene: name, options: { width, height, ...more } });

  // The first process of each side compiles into empty caches. Later ones start from those caches, as a user's would.
  const { compileSeconds, masks } = await inProcess(ours, folder, async (renderer) => {
    const [first, again] = [await renderer.render(4, 0, ourSetup(trial)), await renderer.render(4, 0)];
    const compileSeconds = first.compileSeconds + Math.max(first.seconds - again.seconds, 0);
    const sky = Math.max(...[scene.sky ?? 0].flat());
    const masks: Uint8Array[] = [];
    for (const size of settings.sizes) {
      const spp = size[0] * size[1] > 100_000 ? 1 : 256;
      const { pixels } = await renderer.render(spp, 0, ourSetup(size, { maxBounces: 0, estimator: 'path' }));
      masks.push(awayFromLamps(pixels, size[0], sky));
    }
    return { compileSeconds, masks };
  });
  const best = await inProcess(theirs, folder, (renderer) => search(renderer, scene, plugins, settings));
  const cuda = best.method.variant.startsWith('cuda');

  for (const [index, size] of settings.sizes.entries()) {
    const pixels = size[0] * size[1];
    // Millions of pixels give a good variance from two images. A small image needs more, and so does a test of means.
    const [count, seconds] = pixels > 100_000 ? [2, 8 * settings.seconds] : [16, settings.seconds];
    const measure = (command: string[], setup: object): Promise<Measured> => {
      const idle = gpuMegabytes(cuda);
      const start = performance.now();
      return inProcess(command, folder, async (renderer) => {
        const first = await renderer.render(pixels > 100_000 ? 1 : coldSpp, 0, setup);
        const coldSeconds = (performance.now() - start) / 1000;
        const shots = await series(renderer, first, seconds, count);
        const onGpu = cuda ? ` + ${gpuMegabytes(cuda) - idle} GPU` : '';
        return { shots, coldSeconds, memory: `${Math.round(renderer.peakBytes() / 2 ** 20)}${onGpu}` };
      });
    };
    const a = await measure(ours, ourSetup(size));
    const b = await measure(theirs, theirSetup(scene, plugins, size, best.method));
    const keep = masks[index]!;
    const both = (value: (side: Measured) => number | string): string =>
      [value(a), value(b)].map((cell) => (typeof cell === 'number' ? short(cell) : cell)).join(' / ');
    const same = agreement(a.shots, b.shots, size[0], keep);
    // Twelve tiles, each a t statistic with at least 15 degrees of freedom: chance passes 5 once in 500 runs.
    const differs = count > 2 && Math.max(same.worstTile, Math.abs(same.ratio - 1) / same.error) > 5;
    if (differs) process.exitCode = 1;
    line(
      name,
      size.join('×'),
      `${a.shots[0]!.about} / ${Object.values(best.method).join(' ')}`,
      both(({ shots }) => String(shots[0]!.spp)),
      both(({ shots }) => (pixels * shots[0]!.spp) / medianSeconds(shots) / 1e6),
      both(({ shots }) => efficiency(shots, keep)),
      short(efficiency(a.shots, keep) / efficiency(b.shots, keep)),
      short(efficiency(a.shots) / efficiency(b.shots)),
      count > 2 ? `${same.ratio.toFixed(4)} ± ${same.error.toFixed(4)}` : same.ratio.toFixed(4),
      count > 2 ? `${same.worstTile.toFixed(1)} σ${differs ? ' DIFFERENT' : ''}` : '',
      `${short(compileSeconds)} / ${short(best.compileSeconds)}`,
      size.join() === trial.join() ? both(({ coldSeconds }) => coldSeconds) : '',
      both(({ memory }) => memory),
    );
  }
}

function theirSetup(scene: Scene, plugins: Record<string, Plugin>, size: Size, method: Method): object {
  const integrator = { type: method.integrator, max_depth: -1, rr_depth: method.rouletteDepth };
  const description = { type: 'scene', ...plugins, integrator, sensor: sensor(scene, ...size, method.sampler) };
  return { variant: method.variant, scene: JSON.stringify(description) };
}

/** Finds Mitsuba's most efficient method for a scene, one choice at a time. */
async function search(
  renderer: Renderer,
  scene: Scene,
  plugins: Record<string, Plugin>,
  { variants, samplers, seconds, searchSeconds }: Settings,
): Promise<{ method: Method; compileSeconds: number }> {
  const text = JSON.stringify(plugins);
  // Its particle tracer has no media, and cannot see through glass.
  const surfaces = /dielectric|conductor/.test(text) ? ['path'] : ['path', 'ptracer'];
  const integrators = text.includes('homogeneous') ? ['volpath', 'volpathmis'] : surfaces;
  const deadline = performance.now() + 1000 * searchSeconds;
  let spp = coldSpp; // Each change of it costs a compilation, so a trial starts from the last one's.
  const score = async (method: Method): Promise<{ method: Method; compileSeconds: number; efficiency: number }> => {
    const first = await renderer.render(spp, 0, theirSetup(scene, plugins, trial, method));
    const shots = await series(renderer, first, seconds / 2, 4);
    spp = powerOfFour(shots[0]!.spp);
    // A few bright pixels would otherwise decide so short a trial by chance.
    return { method, compileSeconds: first.compileSeconds, efficiency: efficiency(shots, undefined, 0.02) };
  };
  let best = await score({
    variant: variants[0]!,
    integrator: integrators[0]!,
    sampler: samplers[0]!,
    rouletteDepth: 5,
  });
  const changes: Partial<Method>[] = [
    ...integrators.slice(1).map((integrator) => ({ integrator })),
    ...samplers.slice(1).map((sampler) => ({ sampler })),
    { rouletteDepth: text.includes('homogeneous') ? 200 : 12 },
    ...variants.slice(1).map((variant) => ({ variant })),
  ];
  for (const change of changes) {
    if (performance.now() > deadline) break;
    const tried = await score({ ...best.method, ...change });
    if (tried.efficiency > best.efficiency) best = tried;
  }
  await renderer.render(coldSpp, 0, theirSetup(scene, plugins, trial, best.method)); // Fills the cache for a cold start.
  return best;
}

function gpuMegabytes(cuda: boolean): number {
  const query = ['--query-gpu=memory.used', '--format=csv,noheader,nounits'];
  return cuda ? parseInt(execFileSync('nvidia-smi', query, { encoding: 'utf8' })) : 0;
}
