// The rows of four numbers in the shader's `tables`.
import type { Vec3 } from '../../scene/types.js';

export function putRow(table: Float32Array, at: number, xyz: Vec3, w: number): void {
  table[at] = xyz[0]!;
  table[at + 1] = xyz[1]!;
  table[at + 2] = xyz[2]!;
  table[at + 3] = w;
}

/** `starts` are in rows of four numbers. */
export function joinTables(parts: ArrayLike<number>[]): { tables: Float32Array; starts: number[] } {
  const tables = new Float32Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  const starts = parts.map((part) => {
    tables.set(part, at);
    return ((at += part.length) - part.length) / 4;
  });
  return { tables, starts };
}
