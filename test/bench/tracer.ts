// Paths a second and waiting times, through `render`, beside their targets.
import { execFileSync } from 'node:child_process';
import { packagePath } from '../../src/support/package.js';
import { pathToFileURL } from 'node:url';
import { adapter, render, scenes, sweep, Table } from '../../src/index.js';

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Million paths a second, by the caller's clock: the median of three warm renders. */
async function speed(scene, size, spp) {
  const options = { ...size, estimator: 'path', maxBounces: 6 } as const;
  await render(scene, { ...options, spp: 16 });
  const times = [];
  for (const seed of [1, 2, 3]) times.push(await secondsOf(() => render(scene, { ...options, spp, seed })));
  return (size.width * size.height * spp) / median(times) / 1e6;
}

function coldStart() {
  const program = `import { render, scenes } from ${JSON.stringify(pathToFileURL(packagePath('dist', 'index.js')))};
    await render(scenes.lampInFog(), { width: 96, height: 72, spp: 16 });`;
  return secondsOf(() => execFileSync(process.execPath, ['--input-type=module', '-e', program]));
}

export async function run() {
  const { name, software } = await adapter();
  const small = { width: 96, height: 72 };
  const large = software ? { width: 480, height: 270 } : { width: 1920, height: 1080 };
  const rows = [];
  const note = (measure, value, onHardware, onSoftware = '') =>
    rows.push({ measure, value, target: software ? onSoftware : onHardware });
  const matte = scenes.lampInFog({ lambertian: true });
  const at = `${large.width}×${large.height}, M paths/s`;

  const waits = {
    'Lambertian lamp, path': [matte, 'path'],
    'Lambertian lamp, auto': [matte, 'auto'],
    'lampInFog(), auto': [scenes.lampInFog(), 'auto'],
  };
  for (const [title, [scene, estimator]] of Object.entries(waits)) {
    const warm = [];
    for (let seed = 0; seed < (software ? 3 : 201); seed++)
      warm.push(await secondsOf(() => render(scene, { ...small, spp: 256, seed, estimator })));
    note(`warm 96×72 at 256 spp, ${title}, ms`, 1000 * median(warm), '< 5');
  }
  if (!software) {
    const steps = (count, from, to) => Array.from({ length: count }, (_, i) => from + ((to - from) * i) / (count - 1));

    for (const [title, [scene, estimator]] of Object.entries(waits)) {
      const point = async (fog) =>
        (await render({ ...scene, medium: { ...scene.medium, ...fog } }, { ...small, spp: 256, estimator })).region();
      note(
        `1,000-point sweep, ${title}, s`,
        await secondsOf(() => sweep({ g: steps(40, -0.9, 0.9), sigmaT: steps(25, 0.02, 0.5) }, point)),
        '< 5',
      );
    }
  }

  const full = await speed(matte, large, software ? 128 : 8192);
  note(`Lambertian lamp, ${at}`, full, '≥ 9000', '≥ 3');
  note('the same at 96×72, as a share', (await speed(matte, small, software ? 2048 : 65_536)) / full, '≥ 0.75');
  note(`lampInFog(), ${at}`, await speed(scenes.lampInFog(), large, software ? 32 : 4096), '≥ 2500');
  const [tenth, million] = [1e5, 1e6].map((triangles) => scenes.meshInFog({ triangles }));
  const meshSpeed = await speed(million, large, software ? 32 : 2048);
  note(`a million triangles, ${at}`, meshSpeed, '≥ 1000');
  note(
    'cost of a path, 1 M over 100 k triangles',
    (await speed(tenth, large, software ? 32 : 2048)) / meshSpeed,
    '≤ 1.6',
    '≤ 1.6',
  );

  const starts = [await coldStart(), await coldStart(), await coldStart()];
  note('cold process to first image, s', median(starts), '< 1', '< 2');
  note('the slowest of those three, s', Math.max(...starts), '');
  console.log(`${name}\n${new Table(rows)}`);
}
