import { scenes } from '../../../scene/builtin.js';
import { type Check, forEach, type Lab } from '../lab.js';
import { compareWithPbrt } from '../pbrt.js';

const cases = [
  { name: 'lampInFog', full: { width: 96, height: 72, spp: 8192 }, quick: { width: 48, height: 36, spp: 128 } },
  { name: 'godRays', full: { width: 160, height: 100, spp: 4096 }, quick: { width: 160, height: 100, spp: 16 } },
] as const;

/** These find the light near a lamp only now and then, and a tile needs many finds for its error bar to hold. */
const MORE: Partial<Record<Lab['estimator'], number>> = { naive: 16, path: 8, equiangular: 4 };

export const pbrt: Check = {
  name: 'pbrt',
  about: 'The lamp in fog and the god rays match pbrt-v3, as a whole and in 24 tiles',
  run: (lab) =>
    forEach(cases, async ({ name, full, quick }) => {
      const { spp, ...size } = lab.budget<typeof full | typeof quick>(full, quick);
      const options = { ...size, spp: spp * (MORE[lab.estimator] ?? 1), jitter: true, replicates: 32 };
      return lab.alike(name, compareWithPbrt(await lab.render(scenes[name]({ lambertian: true }), options), name));
    }),
};
