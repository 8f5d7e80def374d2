// What aiming at a glowing distance field, and tracing photons from it, gain and cost.
import { adapter, awayFromLamps, scenes, Table } from '../../src/index.js';
import { measure, size } from './efficiency.js';

export async function run() {
  console.log((await adapter()).name);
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
    const unaimed = await measure(scene, { estimator: 'path', glowShare: 0 }, mask);
    for (const options of [
      { estimator: 'path' },
      { estimator: 'path', glowShare: 0.1 },
      { estimator: 'bidirectional' },
    ]) {
      const { efficiency, paths } = await measure(scene, options, mask);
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
