import { compareImages } from '../../../stats/compare-images.js';
import { type Check, forEach } from '../lab.js';
import { reading } from '../reading.js';
import { glowingPlane } from '../scenes.js';
import { dimmedPlane, worstValue } from './absorption.js';

/** Depth fog has no noise at pixel centres, so this also proves that the closed form's rays are the shader's. */
export const depthFog: Check = {
  name: 'depth-fog',
  about: 'Depth fog gives the same closed form, to the precision of a float',
  run: (lab) =>
    forEach([0.25, 0.9], async (density) => {
      const film = { ...lab.film, jitter: lab.estimator === 'light' };
      const image = await lab.render({ ...glowingPlane, depthFog: { density } }, { ...film, spp: 256, maxBounces: 1 });
      const reference = dimmedPlane(film, density, 3);
      return film.jitter
        ? lab.alike(`density ${density}`, compareImages(image, reference))
        : reading(`density ${density}: worst value`, worstValue(image, reference), '=', 0, 1e-5);
    }),
};
