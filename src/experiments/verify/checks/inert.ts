import type { Check } from '../lab.js';
import { reading } from '../reading.js';
import { builtIn, cube } from '../scenes.js';

export const inert: Check = {
  name: 'inert',
  about: 'A medium of zero extinction changes no bit, whatever its albedo, g and bounds',
  async run(lab) {
    const scene = { ...builtIn(lab, 'lampInFog'), sky: 0.05 };
    const conspicuous = { sigmaT: 0, albedo: [0.2, 0.5, 0.9], g: 0.8, bounds: cube(3) };
    const options = { spp: lab.budget(96, 32), maxBounces: 4 };
    const [off, on] = await Promise.all([
      lab.render({ ...scene, medium: undefined }, options),
      lab.render({ ...scene, medium: conspicuous }, options),
    ]);
    return [reading('values that differ', on.mean.filter((value, i) => value !== off.mean[i]).length, '=', 0)];
  },
};
