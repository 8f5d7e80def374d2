import { InputError } from '../../support/input.js';
import { mistakeIn } from '../../support/user-function.js';
import { Rectangle } from '../ray.js';
import type { DistanceFunction, FlatBounds } from '../scene.js';
import { joinStrokes, strokes, tighten } from './contour.js';
import { tallyCrossings } from './crossings.js';
import { Marched } from './marched.js';
import { farthest, type Outline } from './piece.js';

/** Where an outline is looked for when its bounds are not given. */
export const SEARCHED = new Rectangle(-1000, -1000, 1000, 1000);

/** The shape of the user's own distance function. `name` is the field that mistakes are reported under. */
export function sdf(shape: number, own: DistanceFunction, given: FlatBounds | undefined, name: string): Outline {
  const signed: DistanceFunction = (x, y) => {
    const distance = own(x, y);
    // A smooth union by exponentials overflows far from its shapes.
    if (Number.isFinite(distance) || distance === Infinity) return distance;
    throw mistakeIn(`${name}.distance`, own, [x, y], `returned ${distance}, but must return a number`);
  };
  const tight = tighten(signed, given ? Rectangle.from(given) : SEARCHED);
  // The margin keeps an outline that lies exactly on the given bounds.
  const bounds = tight?.grown(0.0013 * tight.size);
  let outline = bounds ? strokes(signed, bounds, 1) : [];
  if (bounds && outline.length === 0) outline = strokes(signed, bounds, 3);
  if (!bounds || outline.length === 0) {
    throw new InputError(
      `${name}.distance: no outline was found ${given ? 'within its bounds' : 'within 1,000 of the origin'}. ` +
        'The function must be negative inside the shape, so subtract a thickness from the distance to a curve. ' +
        'Give close bounds to a shape that is tiny or far away.',
    );
  }
  const marched = new Marched(shape, bounds, signed, steepness(signed, bounds, outline));
  return {
    pieces: [marched],
    tally: (lines) => tallyCrossings(marched, lines),
    bounds,
    holds: (x, y) => signed(x, y) < 0,
    length: () =>
      strokes(signed, bounds, 3).reduce((sum, [x, y, toX, toY]) => sum + Math.hypot(toX! - x!, toY! - y!), 0),
    reach: (x, y) => farthest(outline, x, y),
    chains: () => joinStrokes(outline, 1e-7 * Math.PI * bounds.size),
  };
}

/** How many times the function overstates the distance to its outline, so that the march can shorten its steps. */
function steepness(signed: DistanceFunction, bounds: Rectangle, outline: number[][]): number {
  const step = 1e-6 * bounds.size;
  const every = Math.ceil(outline.length / 1000);
  const points = outline.filter((_, i) => i % every === 0);
  let steepest = 1;
  for (const [x, y] of points as [number, number][]) {
    const slopeX = signed(x + step, y) - signed(x - step, y);
    const slopeY = signed(x, y + step) - signed(x, y - step);
    steepest = Math.max(steepest, Math.hypot(slopeX, slopeY) / (2 * step));
  }
  const n = 24;
  for (let i = 0; i < n * n; i++) {
    const x = bounds.left + (bounds.width * (i % n)) / (n - 1);
    const y = bounds.bottom + (bounds.height * Math.floor(i / n)) / (n - 1);
    let nearest = Infinity;
    for (const point of points) nearest = Math.min(nearest, (point[0]! - x) ** 2 + (point[1]! - y) ** 2);
    const ratio = Math.abs(signed(x, y)) / (Math.sqrt(nearest) + bounds.size / 256);
    if (ratio < Infinity) steepest = Math.max(steepest, ratio);
  }
  return steepest > 1.001 ? 1.25 * steepest : 1;
}
