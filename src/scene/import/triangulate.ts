import earcut from 'earcut';

/**
 * Splits a polygon into triangles that keep its winding. `corners` holds `count` vertex numbers, and `emit` gets
 * places in `corners`. A convex polygon becomes a fan from its first corner.
 */
export function triangulate(
  positions: ArrayLike<number>,
  corners: ArrayLike<number>,
  count: number,
  emit: (a: number, b: number, c: number) => void,
): void {
  if (count === 3) return emit(0, 1, 2);
  const at = (corner: number, axis: number): number =>
    positions[3 * corners[corner % count]! + axis]! - positions[3 * corners[0]! + axis]!;
  /** Twice the signed area of a triangle, as seen along `axis`. */
  const area = (a: number, b: number, c: number, axis: number): number => {
    const u = (axis + 1) % 3;
    const v = (axis + 2) % 3;
    return (at(b, u) - at(a, u)) * (at(c, v) - at(a, v)) - (at(b, v) - at(a, v)) * (at(c, u) - at(a, u));
  };

  let [view, facing] = [0, 0];
  for (let axis = 0; axis < 3; axis++) {
    let sum = 0;
    for (let i = 2; i < count; i++) sum += area(0, i - 1, i, axis);
    if (Math.abs(sum) > Math.abs(facing)) [view, facing] = [axis, sum];
  }
  let fans = true;
  for (let i = 2; i < count && fans; i++) fans = area(0, i - 1, i, view) * facing >= 0;
  if (fans) {
    for (let i = 2; i < count; i++) emit(0, i - 1, i);
    return;
  }

  const ears = earcut(Array.from({ length: 2 * count }, (_, i) => at(i >> 1, (view + 1 + (i & 1)) % 3)));
  for (let i = 0; i < ears.length; i += 3) {
    const [a, b, c] = [ears[i]!, ears[i + 1]!, ears[i + 2]!];
    if (area(a, b, c, view) * facing >= 0) emit(a, b, c);
    else emit(a, c, b);
  }
}
