import { arc } from './disc.js';
import { tallyCrossings } from './crossings.js';
import { Marched } from './marched.js';
import type { Outline } from './piece.js';
import type { Edge } from './polygon.js';

/** All the points within `radius` of an edge: a bar with round ends. */
export function capsule(spine: Edge, radius: number): Outline {
  const signed = (x: number, y: number): number => spine.distance(x, y) - radius;
  const bounds = spine.bounds.grown(radius);
  const [toX, toY] = [spine.x + spine.spanX, spine.y + spine.spanY];
  const right = Math.atan2(-spine.spanX, spine.spanY);
  const marched = new Marched(spine.shape, bounds.grown(0.01 * radius), signed);
  return {
    pieces: [marched],
    tally: (lines) => tallyCrossings(marched, lines),
    bounds,
    holds: (x, y) => signed(x, y) < 0,
    length: () => 2 * spine.length + 2 * Math.PI * radius,
    reach: (x, y) => Math.max(Math.hypot(spine.x - x, spine.y - y), Math.hypot(toX - x, toY - y)) + radius,
    chains() {
      const chain = [...arc(toX, toY, radius, right, 32), ...arc(spine.x, spine.y, radius, right + Math.PI, 32)];
      return [[...chain, chain[0]!, chain[1]!]];
    },
  };
}
