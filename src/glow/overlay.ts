import type { Mark } from '../figures/figure.js';
import type { ImageData } from '../image/types.js';
import { project } from '../scene/camera.js';
import { boxAround, vector } from '../scene/vector.js';
import { InputError } from '../support/input.js';

/** Each cell's box as the rectangle that it covers in the picture, and each target of one list as a dashed circle. */
export function glowOverlay(image: ImageData, step?: number): { overlay: Mark[]; caption: string } {
  const { glow, scene } = image;
  if (!glow)
    throw new InputError(
      'This image has no glow grid: it needs a glowing sdf shape, and an estimator that aims at it.',
    );
  const targets = step === undefined ? glow.targets : glow.history[step];
  if (!targets)
    throw new InputError(
      `step: must be a whole number below ${glow.history.length}, the number of lists made; got ${step}`,
    );

  const seen = [...glow.codes.keys()].filter((cell) => glow.codes[cell]! > 0);
  const points = seen.flatMap((cell) => {
    const corners = Array.from({ length: 8 }, (_, corner) => {
      const { x, y } = project(
        scene.camera,
        image,
        vector((axis) => glow.boxes[6 * cell + axis + 3 * ((corner >> axis) & 1)]!),
      );
      return [x, y, 0];
    });
    const { min, max } = boxAround(corners);
    return [min[0], min[1], max[0], min[1], max[0], max[1], min[0], max[1], min[0], min[1], NaN, NaN];
  });
  const circles = [...targets.radii].flatMap((radius, i): Mark[] => {
    const { x, y, scale } = project(scene.camera, image, [...targets.centers.subarray(3 * i, 3 * i + 3)]);
    return scale > 0 ? [{ shape: 'circle', center: [x, y], radius: radius * scale, color: 1, dashed: true }] : [];
  });
  return {
    overlay: [{ shape: 'path', points, color: 0, size: 0.5, opacity: 0.6 }, ...circles],
    caption: `Glow was seen in ${seen.length} cells by the end. Targets, dashed: ${targets.radii.length}, listed ${targets.spp > 0 ? `after ${targets.spp} spp` : 'while scouting'}.`,
  };
}
