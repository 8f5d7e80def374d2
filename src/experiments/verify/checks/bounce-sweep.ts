import { subtract } from '../../../stats/difference.js';
import type { Check } from '../lab.js';
import { noiseReach, reading, worstOf } from '../reading.js';
import { CAMERA_IN_DUST, whiteFurnace } from '../scenes.js';

const bounces = [1, 2, 4, 8, 12];
/** From a separate random walk of 32 million paths in double precision, with standard errors of 2.4e-5 or less. */
const expected = [0.46336, 0.64053, 0.85175, 0.97776, 0.99678];

/** A wrong normalisation would stay at a fixed distance from 1, and light counted twice would pass it. */
export const bounceSweep: Check = {
  name: 'bounce-sweep',
  about: 'A denser furnace climbs to 1 with the bounce limit, by known steps, and never passes it',
  skips: { light: CAMERA_IN_DUST },
  async run(lab) {
    const spp = lab.budget(16_384, 256);
    const images = bounces.map((maxBounces, seed) => lab.render(whiteFurnace(lab, 0.6, 0), { spp, maxBounces, seed }));
    const means = (await Promise.all(images)).map((image) => image.region());
    const [last, steps] = [means.at(-1)!, means.slice(1).map((mean, i) => subtract(mean, means[i]!))];
    lab.figures.push({
      kind: 'plot',
      title: 'The furnace by bounce limit',
      x: { label: 'maxBounces' },
      y: { label: 'mean radiance' },
      series: [
        { mark: 'line', name: 'expected', dashed: true, x: bounces, y: expected },
        { mark: 'points', name: 'measured', x: bounces, y: means.map(({ mean }) => mean) },
      ],
    });
    return [
      ...means.map((mean, i) => lab.near(`limit ${bounces[i]}: mean`, mean, expected[i]!, { allowance: 1e-4 })),
      worstOf(steps.map((step) => reading('least step up', step, '≥', 0, lab.isPinned ? 5e-4 : noiseReach(step)))),
      reading('gain from 1 bounce to 12', subtract(last, means[0]!), '≥', 0.02),
      reading('mean at 12 bounces', last, '≤', 1, lab.isPinned ? 5e-4 : noiseReach(last)),
    ];
  },
};
