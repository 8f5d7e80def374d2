// Integrates a density over the cells of a chi-square test in two dimensions. The draws say where to look closely: a
// fixed grid would miss a small lamp, and fail a sampler that is right.
import { Rectangle } from '../flat/ray.js';
import { chiSquareTest } from '../stats/fit-tests.js';

/** The density at many points at once, so that it may be worked out on the GPU. */
export type BatchDensity = (points: Float64Array) => Promise<ArrayLike<number>>;

/** Two coordinates on a domain, and the cells that they are cut into. */
export interface Chart {
  columns: Float64Array;
  rows: Float64Array;
  /** Numbers in a point. */
  size: number;
  /** Writes the point with coordinates (u, v), and returns the domain's area for each unit of u × v there. */
  place(u: number, v: number, points: Float64Array, at: number): number;
}

/** Two consecutive ones make a lattice that lines up with no edge in a density. */
const FIBONACCI = Array.from({ length: 20 }, (_, i) => Math.round(((1 + Math.sqrt(5)) / 2) ** (i + 9) / Math.sqrt(5)));

/** The points spent on each closer look. */
const CLOSER_POINTS = 1.5e6;

/** A part of a cell, and about how many points it is integrated with. */
interface Patch {
  cell: number;
  area: Rectangle;
  points: number;
}

/** Quarters `area` until its draws, given as u, v pairs, are few and not huddled in a corner of it, in at most `budget` patches. */
function patchesOf(area: Rectangle, draws: number[], most: number, budget: number): Rectangle[] {
  const count = draws.length / 2;
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; count <= most && i < draws.length; i += 2) {
    [left, right] = [Math.min(left, draws[i]!), Math.max(right, draws[i]!)];
    [bottom, top] = [Math.min(bottom, draws[i + 1]!), Math.max(top, draws[i + 1]!)];
  }
  const huddled = count > 1 && (right - left) * (top - bottom) < (area.width * area.height) / (count > 4 ? 4 : 50);
  if (budget < 4 || (count <= most && !huddled)) return [area];
  const { x, y } = area.circle;
  const quarters: number[][] = [[], [], [], []];
  for (let i = 0; i < draws.length; i += 2) {
    quarters[Number(draws[i]! > x) + 2 * Number(draws[i + 1]! > y)]!.push(draws[i]!, draws[i + 1]!);
  }
  return quarters.flatMap((inside, k) => {
    const corner = Rectangle.atPoint(k % 2 ? area.right : area.left, k > 1 ? area.top : area.bottom);
    return patchesOf(
      Rectangle.around([corner, Rectangle.atPoint(x, y)]),
      inside,
      most,
      ((budget - 4) * inside.length) / draws.length,
    );
  });
}

/** Sets the masses of the patches' cells. */
async function integrate(
  { size, place }: Chart,
  density: BatchDensity,
  patches: Patch[],
  masses: Float64Array,
): Promise<void> {
  const ranks = patches.map(({ points }) =>
    Math.max(
      FIBONACCI.findLastIndex((n) => n <= points),
      1,
    ),
  );
  const areas = new Float64Array(ranks.reduce((sum, rank) => sum + FIBONACCI[rank]!, 0));
  const points = new Float64Array(areas.length * size);
  let i = 0;
  patches.forEach(({ cell, area: { left, bottom, width, height } }, patch) => {
    const [n, stride] = [FIBONACCI[ranks[patch]!]!, FIBONACCI[ranks[patch]! - 1]!];
    masses[cell] = 0;
    for (let k = 0; k < n; k++, i++) {
      const u = left + (width * (k + 0.5)) / n;
      const v = bottom + (height * (((k * stride) % n) + 0.5)) / n;
      areas[i] = (place(u, v, points, i * size) * width * height) / n;
    }
  });
  const values = await density(points);
  i = 0;
  patches.forEach(({ cell }, patch) => {
    for (let k = FIBONACCI[ranks[patch]!]!; k > 0; k--, i++) masses[cell]! += values[i]! * areas[i]!;
  });
}

/** The density's integral over each cell, row by row, given the draws in each, of `count` in all. */
export async function cellMasses(
  chart: Chart,
  density: BatchDensity,
  drawsIn: number[][],
  count: number,
): Promise<Float64Array> {
  const { columns, rows } = chart;
  const across = columns.length - 1;
  const pointsACell = Math.max((2 * count) / drawsIn.length, 300);
  const patches = drawsIn.map((draws, cell) => {
    const [column, row] = [cell % across, Math.floor(cell / across)];
    const whole = new Rectangle(columns[column]!, rows[row]!, columns[column + 1]!, rows[row + 1]!);
    const budget = 64 + (draws.length / 2) * Math.min(16, 100_000 / count);
    return patchesOf(whole, draws, Math.max(8, count / 3000), budget).map((area): Patch => {
      const share = (area.width * area.height) / (whole.width * whole.height);
      return { cell, area, points: Math.max(pointsACell * share, FIBONACCI[1]!) };
    });
  });
  const masses = new Float64Array(drawsIn.length);
  await integrate(chart, density, patches.flat(), masses);

  // A misfit may be the fault of this quadrature, so the worst cells get a far closer look before it is believed.
  const counts = drawsIn.map((draws) => draws.length / 2);
  const misfit = (cell: number): number => (counts[cell]! - count * masses[cell]!) ** 2 / (1 + count * masses[cell]!);
  const fits = (): boolean =>
    !(
      chiSquareTest(
        counts,
        masses.map((mass) => mass * count),
      ).pValue < 0.02
    );
  const unchecked = [...counts.keys()];
  for (let round = 0; round < 3 && !fits(); round++) {
    const worst = unchecked.sort((a, b) => misfit(b) - misfit(a)).splice(0, 8 + counts.length / 50);
    const closer = worst.flatMap((cell) => patches[cell]!);
    const boost = CLOSER_POINTS / closer.reduce((sum, { points }) => sum + points, 0);
    if (boost < 2) break;
    await integrate(
      chart,
      density,
      closer.map((patch) => ({ ...patch, points: patch.points * boost })),
      masses,
    );
  }
  return masses;
}
