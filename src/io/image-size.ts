import { limits } from '../scene/limits.js';
import { InputError } from '../support/input.js';

/** Refuses the size that an image file claims, if it is empty or past the limits. */
export function checkImageSize(width: number, height: number): void {
  if (Math.min(width, height) < 1) throw new InputError('it has no pixels');
  if (Math.max(width, height) > limits.imageSide || width * height > limits.imagePixels) {
    throw new InputError(
      `it is ${width} × ${height}, and the limits are ${limits.imageSide} a side and ${limits.imagePixels} pixels`,
    );
  }
}
