// Efficiency, 1 / (MSE × seconds), of each estimator on the built-in scenes. All are unbiased, so the MSE is the mean
// squared standard error. The pixels round visible lamps are left out.
import { awayFromLamps } from '../../src/experiments/masks.js';
import { adapter, InputError, render, scenes, Table } from '../../src/index.js';

const size = { width: 96, height: 72 };

/** Renders for about `seconds`, after a pilot that also compiles. */
export async function measure(scene, options, mask, seconds) {
  const { software } = await adapter();
  await render(scene, { ...size, spp: 2, ...options });
  let image = await render(scene, { ...size, spp: 16, ...options });
  // Some of the time goes on every render whatever its samples, and that must not be most of it.
  const enough = Math.max(seconds, software ? 0 : 20 * image.seconds);
  while (image.seconds < enough / 2) {
    const spp = 2 ** Math.ceil(Math.log2(image.spp * Math.min((0.6 * enough) / image.seconds, 64)));
    image = await render(scene, { ...size, ...options, spp });
  }
  let [squares, count] = [0, 0];
  image.stderr.forEach((error, i) => mask[Math.floor(i / 3)] && ((squares += error ** 2), count++));
  const paths = (image.width * image.height * image.spp) / image.seconds / 1e6;
  return { efficiency: count / squares / image.seconds, paths, chosen: image.estimator };
}

export async function run() {
  const { name, software } = await adapter();
  const seconds = software ? 2 : 0.25;
  console.log(name);

  const rows = [];
  const matte = () => scenes.lampInFog({ lambertian: true });
  for (const [title, make] of Object.entries({ 'lampInFog, Lambertian': matte, ...scenes })) {
    const scene = make();
    const mask = await awayFromLamps(scene, size);
    const results = {};
    for (const estimator of ['auto', 'naive', 'path', 'equiangular', 'light', 'bidirectional']) {
      if (estimator === 'bidirectional' && results.auto.chosen === estimator) results[estimator] = results.auto;
      results[estimator] ??= await measure(scene, { estimator }, mask, seconds).catch((error) => {
        if (!(error instanceof InputError)) throw error;
      });
    }
    const { auto, ...others } = results;
    const relative = Object.entries(others).map(([key, result]) => [
      key,
      result ? result.efficiency / auto.efficiency : null,
    ]);
    rows.push({
      scene: title,
      auto: auto.chosen,
      efficiency: auto.efficiency,
      'M paths/s': auto.paths,
      ...Object.fromEntries(relative),
    });
  }
  console.log(`Each estimator's efficiency over that of auto\n${new Table(rows)}`);

  const lamps = [];
  for (const count of [1, 10, 100, 1000, 10_000]) {
    const scene = scenes.manyLamps({ count });
    await render(scene, size);
    const { relativeError, seconds: taken, spp } = await render(scene, { ...size, seconds: 1 });
    lamps.push({ lamps: count, 'relative error in 1 s': relativeError, spp, 'seconds taken': taken });
  }
  console.log(`${new Table(lamps)}`);

  const glows = [];
  const caustic = scenes.glowingRing();
  const plain = { ...caustic, shapes: caustic.shapes.filter(({ material }) => material !== 'glass') };
  const sphere = { type: 'sphere', center: [-0.2, 1.35, 0.1], radius: 0.05 } as const;
  const round = {
    ...plain,
    shapes: plain.shapes.map((shape) => (shape.type === 'sdf' ? { ...shape, sdf: sphere } : shape)),
  };
  for (const [title, scene] of Object.entries({
    ring: plain,
    sphere: round,

    'ring, with a caustic': caustic,
  })) {
    const mask = await awayFromLamps(scene, size);
    const unaimed = await measure(scene, { estimator: 'path', glowShare: 0 }, mask, seconds);
    for (const options of [
      { estimator: 'path' },
      { estimator: 'path', glowShare: 0.1 },
      { estimator: 'bidirectional' },
    ]) {
      const { efficiency, paths } = await measure(scene, options, mask, seconds);
      glows.push({
        glow: title,
        ...options,
        sooner: efficiency / unaimed.efficiency,
        'cost a sample': unaimed.paths / paths,
      });
    }
  }
  console.log(`Against not aiming at the glow\n${new Table(glows)}`);
}
