import * as exact from '../../../exact/index.js';
import type { Scene } from '../../../scene/types.js';
import * as v from '../../../scene/vector.js';
import { compareImages } from '../../../stats/compare-images.js';
import type { Check } from '../lab.js';
import { glowing, matte, rectangle } from '../scenes.js';

const [CENTER, RADIUS, RADIANCE, ALBEDO] = [[1.5, 0, 1.5], 0.5, 10, 0.5];

const scene: Scene = {
  camera: { position: [0, 0, 3], target: [0, 0, 0], fovDegrees: 30 },
  shapes: [
    rectangle([0, 0, 0], [3, 3, 0], matte(ALBEDO)),
    { type: 'sdf', sdf: { type: 'sphere', center: CENTER, radius: RADIUS }, material: glowing(RADIANCE) },
  ],
};

/** A ball lights a wall as a point at its centre would. */
function wallRadiance(direction: v.Vector): number {
  const point = v.add(scene.camera.position, v.times(direction, 3 / -direction[2]));
  return (ALBEDO * RADIANCE * RADIUS ** 2 * CENTER[2]!) / v.length(v.subtract(CENTER, point)) ** 3;
}

export const glow: Check = {
  name: 'glow',
  about: 'A glowing distance field, which the tracer has to find, lights a wall as the closed form says',
  async run(lab) {
    const image = await lab.render(scene, { spp: lab.budget(4096, 512) });
    const comparison = compareImages(image, exact.image(scene.camera, lab.film, wallRadiance));
    // A march stops a hair short of the surface.
    return lab.alike('wall', comparison, { allowance: 1e-4 });
  },
};
