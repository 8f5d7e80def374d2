import type { Scene } from '../../../scene/types.js';
import type { Estimate } from '../../../stats/estimate.js';
import { type Check, forEach, type Lab } from '../lab.js';
import { reading } from '../reading.js';
import { cube, dustFurnace } from '../scenes.js';

const cases: { label: string; scene: Scene; estimator?: Lab['estimator']; isControl?: true }[] = [
  { label: 'no box', scene: { ...dustFurnace(), medium: undefined } },
  // Inside the ball, so that the medium's code runs and no ray meets any dust.
  { label: 'hidden box', scene: dustFurnace({ bounds: cube(0.5) }) },
  { label: 'no light sampling', scene: dustFurnace(), estimator: 'naive' },
  ...[0.6, 0, -0.5].map((g) => ({ label: `g ${g}`, scene: dustFurnace({ g }) })),
  // A camera that saw only sky would pass all of the above. These must read well under the sky.
  { label: 'control, black ball', scene: dustFurnace({}, 0), isControl: true },
  { label: 'control, albedo 0.5', scene: dustFurnace({ albedo: 0.5 }), isControl: true },
];

export const dust: Check = {
  name: 'dust-furnace',
  about: 'A white ball in white dust reads as the sky does, and two controls do not',
  run: (lab) =>
    forEach(cases, async ({ label, scene, estimator = lab.estimator, isControl }, seed) => {
      const budget = lab.budget({ width: 819, height: 1031, spp: 32 }, { width: 24, height: 30, spp: 128 });
      const { mean, stderr, dof } = (await lab.render(scene, { ...budget, estimator, seed })).region();
      const share: Estimate = { mean: mean / 1000, stderr: stderr / 1000, dof };
      const quantity = `${label}: share of the sky`;
      return isControl ? reading(quantity, share, '≤', 0.75) : lab.near(quantity, share, 1);
    }),
};
