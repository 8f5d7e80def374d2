// Finds the outline of a distance function by looking at it on grids: to bound it, to draw it and to measure it.
import { Rectangle } from '../ray.js';
import type { DistanceFunction } from '../scene.js';

/** The cells of an n × n division of `area` that the outline may pass through. */
function cellsNearOutline(signed: DistanceFunction, area: Rectangle, n: number): Rectangle[] {
  const [width, height] = [area.width / n, area.height / n];
  const diagonal = Math.hypot(width, height);
  const values = new Float64Array((n + 1) ** 2);
  for (let row = 0, i = 0; row <= n; row++) {
    for (let column = 0; column <= n; column++) {
      values[i++] = signed(area.left + column * width, area.bottom + row * height);
    }
  }
  const cells: Rectangle[] = [];
  for (let row = 0; row < n; row++) {
    for (let column = 0; column < n; column++) {
      const i = row * (n + 1) + column;
      const [a, b, c, d] = [values[i]!, values[i + 1]!, values[i + n + 1]!, values[i + n + 2]!];
      // A function steeper than a true distance shows it by how much it changes across the cell.
      const change = Math.max(a, b, c, d) - Math.min(a, b, c, d);
      if (
        Math.min(Math.abs(a), Math.abs(b), Math.abs(c), Math.abs(d)) <=
        Math.max(diagonal / 2, change < Infinity ? change : 0)
      ) {
        const { left, bottom } = area;
        cells.push(
          new Rectangle(
            left + column * width,
            bottom + row * height,
            left + (column + 1) * width,
            bottom + (row + 1) * height,
          ),
        );
      }
    }
  }
  return cells;
}

/** Shrinks `area` round the outline. Undefined if there is none in it. */
export function tighten(signed: DistanceFunction, area: Rectangle): Rectangle | undefined {
  for (let round = 0; round < 12; round++) {
    const cells = cellsNearOutline(signed, area, 64);
    if (cells.length === 0) return undefined;
    const before = area.size;
    area = Rectangle.around(cells);
    if (area.size > 0.9 * before) break;
  }
  return area;
}

/** The outline as short strokes [x, y, x, y] with the inside on their left, by marching squares on 64 × 4^levels cells a side. */
export function strokes(signed: DistanceFunction, area: Rectangle, levels: number): number[][] {
  let cells = cellsNearOutline(signed, area, 64);
  for (let level = 0; level < levels && cells.length < 50_000; level++) {
    cells = cells.flatMap((cell) => cellsNearOutline(signed, cell, 4));
  }
  const found: number[][] = [];
  for (const { left, bottom, right, top } of cells) {
    const xs = [left, right, right, left];
    const ys = [bottom, bottom, top, top];
    const values = xs.map((x, i) => signed(x, ys[i]!));
    const crossings: { leaves: boolean; point: number[] }[] = [];
    values.forEach((value, i) => {
      const j = (i + 1) % 4;
      if (value < 0 === values[j]! < 0) return;
      const along = value / (value - values[j]!);
      const point = [xs[i]! + along * (xs[j]! - xs[i]!), ys[i]! + along * (ys[j]! - ys[i]!)];
      crossings.push({ leaves: value < 0, point });
    });
    crossings.forEach(({ leaves, point }, i) => {
      if (leaves) found.push([...point, ...crossings[(i + 1) % crossings.length]!.point]);
    });
  }
  return found;
}

/** Joins strokes end to start into chains. Points nearer than about `tolerance` are the same. */
export function joinStrokes(all: number[][], tolerance: number): number[][] {
  const key = (x: number, y: number): string => `${Math.round(x / tolerance)} ${Math.round(y / tolerance)}`;
  const real = all.filter(([x, y, toX, toY]) => key(x!, y!) !== key(toX!, toY!));
  const byStart = new Map(real.map((stroke) => [key(stroke[0]!, stroke[1]!), stroke]));
  const ends = new Set(real.map((stroke) => key(stroke[2]!, stroke[3]!)));
  // Open chains are followed from their first stroke; what is left is closed.
  const starts = [...[...byStart.keys()].filter((start) => !ends.has(start)), ...byStart.keys()];
  const chains: number[][] = [];
  for (let at of starts) {
    const chain = byStart.get(at)?.slice(0, 2);
    if (!chain) continue;
    for (let stroke = byStart.get(at); stroke; stroke = byStart.get(at)) {
      byStart.delete(at);
      chain.push(stroke[2]!, stroke[3]!);
      at = key(stroke[2]!, stroke[3]!);
    }
    chains.push(chain);
  }
  return chains;
}
