// The flat world: Crofton lines beside NumPy, paths a second, scaling over cores, and memory.
import { execFileSync } from 'node:child_process';
import { flat, Table } from '../../src/index.js';
import { packagePath } from '../../src/support/package.js';
import { pythonProgram } from '../support/tools.js';

const shapes = flat.scenes.croftonShapes();
const room = flat.scenes.beamRoom();

/** The median wall time of several runs, after one to warm up. */
async function seconds(work: () => Promise<unknown>, runs = 5): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run <= runs; run++) {
    const began = performance.now();
    await work();
    if (run > 0) times.push((performance.now() - began) / 1000);
  }
  return times.sort((a, b) => a - b)[runs >> 1]!;
}

export async function run(): Promise<void> {
  const lines = 2 ** 24;
  const numpy = Number(
    execFileSync(pythonProgram('python'), [packagePath('test', 'bench', 'crofton.py'), String(lines)]),
  );
  const ours = lines / (await seconds(() => flat.crofton({ radius: 2, shapes, lines, workers: 1 })));

  const spp = 100_000;
  const pathRate = async (workers: number): Promise<number> =>
    (48 * spp) / (await seconds(() => flat.render(room, { spp, workers }), 3));
  const [one, two] = [await pathRate(1), await pathRate(2)];

  const before = process.memoryUsage.rss();
  let peak = before;
  const onProgress = (): number => (peak = Math.max(peak, process.memoryUsage.rss()));
  const billion = await flat.crofton({ radius: 2, shapes, lines: 1e9, onProgress });

  const rows = [
    { measure: 'Crofton, one core (M lines/s)', value: ours / 1e6, target: '' },
    { measure: 'NumPy, one core (M lines/s)', value: numpy / 1e6, target: '' },
    { measure: 'Crofton / NumPy', value: ours / numpy, target: '≥ 2' },
    { measure: 'beam room, one core (M paths/s)', value: one / 1e6, target: '≥ 2' },
    { measure: 'two cores / one core', value: two / one, target: '≥ 1.7' },
    { measure: '10⁹ lines, all cores (s)', value: billion.seconds, target: '' },
    { measure: '10⁹ lines, growth in memory (MB)', value: (peak - before) / 1e6, target: 'level' },
  ];
  console.log(String(new Table(rows)));
}
