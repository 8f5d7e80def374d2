// Boxes round shapes.
import type { Geometry, Numbers, Sdf, Vec3 } from './types.js';
import * as v from './vector.js';

/** The columns of the matrix that turns about x, then y, then z. */
export function rotation(degrees: Vec3 = [0, 0, 0]): v.Vector[] {
  const turn = (point: v.Vector, axis: number): v.Vector => {
    const [a, b, angle] = [(axis + 1) % 3, (axis + 2) % 3, v.radians(degrees[axis]!)];
    const turned: v.Vector = [...point];
    turned[a] = Math.cos(angle) * point[a]! - Math.sin(angle) * point[b]!;
    turned[b] = Math.sin(angle) * point[a]! + Math.cos(angle) * point[b]!;
    return turned;
  };
  return [0, 1, 2].map((column) =>
    [0, 1, 2].reduce(
      turn,
      v.vector((i) => Number(i === column)),
    ),
  );
}

/** How far a box reaches from the y axis. */
export function reachFromAxis({ min, max }: v.Box): number {
  return Math.hypot(Math.max(-min[0], max[0]), Math.max(-min[2], max[2]));
}

/** The factor by which a field may understate the distance to its box. */
function looseness(sdf: Sdf): number {
  if (!('of' in sdf)) return 1;
  const inner = Math.max(...[sdf.of].flat().map(looseness));
  if (sdf.type === 'twist') return inner * (1 + Math.abs(v.radians(sdf.rateDegrees)) * reachFromAxis(sdfBounds(sdf)));
  return sdf.type === 'intersection' ? 2 * inner : inner;
}

export function sdfBounds(sdf: Sdf): v.Box {
  const center = ('center' in sdf && sdf.center) || [0, 0, 0];
  switch (sdf.type) {
    case 'sphere':
      return v.boxAt(center, sdf.radius);
    case 'box':
      return v.boxAt(center, sdf.halfSize);
    case 'torus': {
      const outer = sdf.majorRadius + sdf.minorRadius;
      return v.boxAt(center, [outer, sdf.minorRadius, outer]);
    }
    case 'capsule':
      return v.grow(v.boxAround([sdf.from, sdf.to]), sdf.radius);
    case 'cylinder':
      return v.boxAt(center, [sdf.radius, sdf.halfHeight, sdf.radius]);
    case 'union':
      return v.union(sdf.of.map(sdfBounds));
    case 'intersection':
      return sdf.of.map(sdfBounds).reduce(v.overlap);
    case 'subtraction':
      return sdfBounds(sdf.of[0]!);
    case 'smoothUnion': {
      const swelling = sdf.blend * Math.min((sdf.of.length - 1) / 4, 1) * looseness(sdf);
      return v.grow(v.union(sdf.of.map(sdfBounds)), swelling);
    }
    case 'transform': {
      const inner = sdfBounds(sdf.of);
      if (v.isEmpty(inner)) return inner;
      const columns = rotation(sdf.rotateDegrees).map((column) => v.times(column, sdf.scale ?? 1));
      const middle = v.ballAround(inner).center;
      const moved = columns.reduce((sum, column, i) => v.add(sum, v.times(column, middle[i]!)), v.rgb(0));
      const half = v.vector((i) =>
        v.dot(
          v.vector((j) => Math.abs(columns[j]![i]!)),
          v.subtract(inner.max, middle),
        ),
      );
      return v.boxAt(v.add(moved, sdf.translate ?? [0, 0, 0]), half);
    }
    case 'twist': {
      const inner = sdfBounds(sdf.of);
      const reach = reachFromAxis(inner);
      return v.isEmpty(inner) ? inner : { min: [-reach, inner.min[1], -reach], max: [reach, inner.max[1], reach] };
    }
    case 'wgsl':
      return v.boxAround([sdf.bounds.min, sdf.bounds.max]);
  }
}

function pointsBounds(positions: Numbers): v.Box {
  const { min, max } = v.boxAround([]);
  for (let axis = 0; axis < 3; axis++) {
    let [low, high] = [Infinity, -Infinity];
    for (let i = axis; i < positions.length; i += 3) {
      if (positions[i]! < low) low = positions[i]!;
      if (positions[i]! > high) high = positions[i]!;
    }
    [min[axis], max[axis]] = [low, high];
  }
  return { min, max };
}

export function shapeBounds(shape: Geometry): v.Box {
  switch (shape.type) {
    case 'quad':
      return v.boxAround(shape.corners);
    case 'sphere':
      return v.boxAt(shape.center, shape.radius);
    case 'disc': {
      const normal = v.normalize(shape.normal);
      return v.boxAt(
        shape.center,
        v.vector((i) => shape.radius * Math.sqrt(Math.max(1 - normal[i]! ** 2, 0))),
      );
    }
    case 'mesh':
      return pointsBounds(shape.positions);
    case 'sdf':
      return sdfBounds(shape.sdf);
  }
}
