// Each estimator's efficiency on the built-in scenes, and the default one's error as lamps are added.
import { adapter, awayFromLamps, InputError, render, scenes, Table } from '../../src/index.js';
import { measure, size } from './efficiency.js';

export async function run() {
  console.log((await adapter()).name);

  const rows = [];
  const matte = () => scenes.lampInFog({ lambertian: true });
  for (const [title, make] of Object.entries({ 'lampInFog, Lambertian': matte, ...scenes })) {
    const scene = make();
    const mask = await awayFromLamps(scene, size);
    const results = {};
    for (const estimator of ['auto', 'naive', 'path', 'equiangular', 'light', 'bidirectional']) {
      if (estimator === 'bidirectional' && results.auto.chosen === estimator) results[estimator] = results.auto;
      results[estimator] ??= await measure(scene, { estimator }, mask).catch((error) => {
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
}
