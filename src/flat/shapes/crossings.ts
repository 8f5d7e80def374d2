// Follows a line right through a shape, from crossing to crossing.
import { Ray, type Rectangle } from '../ray.js';
import type { Lines, Piece } from './piece.js';

type Crossable = Pick<Piece, 'bounds' | 'intersect'>;

/** Sets `ray` along line `i`, from a point before `bounds`. */
export function followLine(ray: Ray, lines: Lines, i: number, bounds: Rectangle): void {
  const [nx, ny, offset] = [lines.normalX[i]!, lines.normalY[i]!, lines.offset[i]!];
  const along = bounds.left * ny - bounds.bottom * nx - 2 * bounds.size;
  ray.moveTo(offset * nx + along * ny, offset * ny - along * nx);
  ray.point(ny, -nx);
}

/** Calls `visit` with the ray ending at each of its crossings of `piece` in turn, then puts its start back. */
export function forEachCrossing(piece: Crossable, ray: Ray, visit: () => void): void {
  const { x, y, dx, dy } = ray;
  const past = 1e-7 * piece.bounds.size;
  let travelled = 0;
  for (piece.intersect(ray); ray.piece; piece.intersect(ray)) {
    visit();
    travelled += ray.t + past + 1e-14 * (travelled + Math.abs(x) + Math.abs(y));
    ray.moveTo(x + travelled * dx, y + travelled * dy);
    ray.point(dx, dy);
  }
  ray.moveTo(x, y);
}

/** The sum of each line's number of crossings, and of its square. */
export function tallyCrossings(piece: Crossable, lines: Lines): [number, number] {
  const ray = new Ray();
  let [sum, squares] = [0, 0];
  for (let i = 0; i < lines.count; i++) {
    let crossings = 0;
    followLine(ray, lines, i, piece.bounds);
    forEachCrossing(piece, ray, () => crossings++);
    sum += crossings;
    squares += crossings * crossings;
  }
  return [sum, squares];
}
