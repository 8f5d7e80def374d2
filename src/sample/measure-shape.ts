// What plain geometry says of a 3D shape, to set beside Crofton's count.
import { shapeBounds } from '../scene/bounds.js';
import type { Geometry, Sdf, Vec3 } from '../scene/types.js';
import * as v from '../scene/vector.js';

const triangleArea = (a: Vec3, b: Vec3, c: Vec3): number => v.length(v.cross(v.subtract(b, a), v.subtract(c, a))) / 2;

function fieldArea(sdf: Sdf): number {
  switch (sdf.type) {
    case 'sphere':
      return 4 * Math.PI * sdf.radius ** 2;
    case 'box':
      return 8 * v.dot(sdf.halfSize, [...sdf.halfSize.slice(1), sdf.halfSize[0]!]);
    case 'torus':
      return sdf.minorRadius <= sdf.majorRadius ? 4 * Math.PI ** 2 * sdf.majorRadius * sdf.minorRadius : NaN;
    case 'capsule':
      return 2 * Math.PI * sdf.radius * (v.length(v.subtract(sdf.to, sdf.from)) + 2 * sdf.radius);
    case 'cylinder':
      return 2 * Math.PI * sdf.radius * (2 * sdf.halfHeight + sdf.radius);
    case 'transform':
      return fieldArea(sdf.of) * (sdf.scale ?? 1) ** 2;
    default:
      return NaN;
  }
}

/** The shape's area, or NaN if no formula gives it, and its reach from `center`: for a field, that of its bounds. */
export function measureShape(shape: Geometry, center: Vec3): { area: number; reach: number } {
  const away = (point: Vec3): number => v.length(v.subtract(point, center));
  switch (shape.type) {
    case 'sphere':
      return { area: fieldArea(shape), reach: away(shape.center) + shape.radius };
    case 'disc': {
      const [normal, offset] = [v.normalize(shape.normal), v.subtract(shape.center, center)];
      const reach = Math.hypot(v.dot(offset, normal), v.length(v.cross(offset, normal)) + shape.radius);
      return { area: Math.PI * shape.radius ** 2, reach };
    }
    case 'quad': {
      const [a, b, c, d] = shape.corners as [Vec3, Vec3, Vec3, Vec3];
      return { area: triangleArea(a, b, c) + triangleArea(a, c, d), reach: Math.max(...shape.corners.map(away)) };
    }
    case 'mesh': {
      let [area, reach] = [0, 0];
      for (let i = 0; i < shape.indices.length; i += 3) {
        const [a, b, c] = [0, 1, 2].map((k) => v.vector((axis) => shape.positions[3 * shape.indices[i + k]! + axis]!));
        area += triangleArea(a!, b!, c!);
        reach = Math.max(reach, away(a!), away(b!), away(c!));
      }
      return { area, reach };
    }
    case 'sdf': {
      const bounds = v.ballAround(shapeBounds(shape));
      return { area: fieldArea(shape.sdf), reach: away(bounds.center) + bounds.radius };
    }
  }
}
