// The few primitives that every ray tests.
import * as v from '../../scene/vector.js';
import { Kind, type Primitives } from './primitives.js';

export function classesOf({ count, details }: Primitives): number[] {
  return Array.from({ length: count }, (_, i) => details[4 * i + 3]! >>> 28);
}

const rowOf = ({ rows }: Primitives, primitive: number, row: number): number[] => [
  ...rows.subarray(12 * primitive + 4 * row, 12 * primitive + 4 * row + 4),
];

/** The one axis that a vector lies along, or −1. */
function axisOf([x, y, z]: number[]): number {
  return [!y && !z, !x && !z, !x && !y].indexOf(true);
}

/** One line a primitive, so that its kind is a constant and its numbers come straight from the uniform buffer. */
export function listCode(listed: Primitives): string {
  const plain = classesOf(listed).filter((shapeClass) => shapeClass >> 1 !== Kind.field);
  const lines = plain.map((shapeClass, i) => {
    const axes = [0, 1, 2].map((row) => axisOf(rowOf(listed, i, row)));
    const given = `hit, listed[${i}], ${shapeClass}u, ${i}u, ray`;
    const isAligned = shapeClass >> 1 === Kind.parallelogram && !axes.includes(-1);
    return `if ((mask & ${2 ** i}u) != 0u) { hit = ${isAligned ? `meetAligned(${given}, vec3u(${axes}))` : `meet(${given})`}; }`;
  });
  if (plain.length < listed.count) {
    lines.push(`for (var i = ${plain.length}u; i < LISTED; i++) { hit = meet(hit, listed[i], 2u * FIELD, i, ray); }`);
  }
  return [
    'fn meetListed(nearest: Hit, ray: Ray, mask: u32) -> Hit {',
    'var hit = nearest;',
    ...lines,
    'return hit;\n}',
  ].join('\n  ');
}

/**
 * Masks of the primitives that can block a connection: between any two vertices, and from a vertex to a light.
 * A wall cannot if all of `reachable`, where vertices can be, is on one side of it; nor can the only lamp block itself.
 */
export function shadowMasks(
  listed: Primitives,
  reachable: v.Box | undefined,
  hasOneLight: boolean,
): { betweenMask: number; towardLightMask: number } {
  let [betweenMask, towardLightMask] = [0, 0];
  classesOf(listed).forEach((shapeClass, i) => {
    const isFlat = shapeClass >> 1 < Kind.sphere;
    const plane = rowOf(listed, i, 0);
    if (isFlat && reachable) {
      const heights = [-1, 1].map(
        (way) =>
          v.dot(
            plane,
            v.vector((axis) => reachable[way * plane[axis]! > 0 ? 'max' : 'min'][axis]!),
          ) - plane[3]!,
      );
      // Less than a vertex's gap from its surface.
      const rounding = 2 ** -22 * (1 + Math.abs(plane[3]!));
      if (heights[0]! > -rounding || heights[1]! < rounding) return;
    }
    betweenMask += 2 ** i;
    if (!(isFlat && hasOneLight && shapeClass & 1)) towardLightMask += 2 ** i;
  });
  return { betweenMask, towardLightMask };
}
