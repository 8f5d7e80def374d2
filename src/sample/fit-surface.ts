// Chi-square tests in two dimensions: of points in a rectangle, and of directions on the sphere.
import { length, normalize, tangents, type Vector } from '../scene/vector.js';
import { firstAbove } from '../stats/discrete.js';
import { chiSquareTest } from '../stats/fit-tests.js';
import { type BatchDensity, cellMasses, type Chart } from './cell-masses.js';
import { evenEdges, type Fit, histogramOf, within } from './fit.js';

/** `us` and `vs` are the coordinates of the draws that are in the domain, of `given` that gave a value. */
async function fitChart(
  chart: Chart,
  us: number[],
  vs: number[],
  given: number,
  count: number,
  density: BatchDensity,
): Promise<Fit> {
  const { columns, rows } = chart;
  const across = columns.length - 1;
  const drawsIn = Array.from({ length: across * (rows.length - 1) }, (): number[] => []);
  const bin = (edges: Float64Array, value: number): number => Math.max(firstAbove(edges, value) - 1, 0);
  us.forEach((u, i) => drawsIn[bin(rows, vs[i]!) * across + bin(columns, u)]!.push(u, vs[i]!));
  const counts = Float64Array.from(drawsIn, (draws) => draws.length / 2);
  const masses = await cellMasses(chart, density, drawsIn, count);
  const expected = masses.map((mass) => mass * count);

  const byColumn = (cells: Float64Array): Float64Array => {
    const sums = new Float64Array(across);
    cells.forEach((value, cell) => (sums[cell % across]! += value));
    return sums;
  };
  const centres = (edges: Float64Array): Float64Array => edges.slice(1).map((edge, i) => (edge + edges[i]!) / 2);
  return {
    count,
    rejected: count - given,
    strays: given - us.length,
    mass: masses.reduce((sum, mass) => sum + mass),
    chiSquare: chiSquareTest(counts, expected, given === count),
    ks: undefined,
    histogram: histogramOf(columns, byColumn(counts), byColumn(expected), count),
    curve: { x: centres(columns), y: byColumn(masses).map((mass, i) => mass / (columns[i + 1]! - columns[i]!)) },
    cells: { rows: rows.length - 1, residuals: histogramOf(columns, counts, expected, count).residuals },
  };
}

/** Cells along each coordinate: at most 64. */
function cellsFor(count: number, asked?: number): number {
  return Math.min(asked ?? Math.min(Math.max(Math.round(count ** 0.25), 3), 24), 64);
}

/** Tests x, y pairs against a density per area in a rectangle. */
export function fitRectangle(
  points: Float64Array,
  count: number,
  density: BatchDensity,
  { min, max }: { min: readonly number[]; max: readonly number[] },
  bins?: number,
): Promise<Fit> {
  const [xs, ys]: [number[], number[]] = [[], []];
  for (let i = 0; i < points.length; i += 2) {
    if (!within(points[i]!, min[0]!, max[0]!) || !within(points[i + 1]!, min[1]!, max[1]!)) continue;
    xs.push(points[i]!);
    ys.push(points[i + 1]!);
  }
  const chart: Chart = {
    columns: crowdedEdges(xs, evenEdges(min[0]!, max[0]!, cellsFor(count, bins))),
    rows: crowdedEdges(ys, evenEdges(min[1]!, max[1]!, cellsFor(count, bins))),
    size: 2,
    place(x, y, placed, at) {
      placed[at] = x;
      placed[at + 1] = y;
      return 1;
    },
  };
  return fitChart(chart, xs, ys, points.length / 2, count, density);
}

/** Halves each bin that holds far more than its share of the values, so that a sharp peak is looked into. */
function crowdedEdges(values: number[], edges: Float64Array): Float64Array {
  const sorted = Float64Array.from(values).sort();
  const most = Math.max((2.5 * sorted.length) / (edges.length - 1), 20);
  const split = (from: number, to: number, depth: number): number[] =>
    depth < 20 && firstAbove(sorted, to) - firstAbove(sorted, from) > most
      ? [...split(from, (from + to) / 2, depth + 1), ...split((from + to) / 2, to, depth + 1)]
      : [to];
  return Float64Array.from([edges[0]!, ...[...edges.slice(1)].flatMap((to, i) => split(edges[i]!, to, 0))]);
}

/** The axis as a unit vector, and two more at right angles to it and to each other. */
function frameAbout(axis: readonly number[]): [Vector, Vector, Vector] {
  const unit = normalize(length(axis) > 0 ? axis : [0, 0, 1]);
  return [unit, ...tangents(unit)];
}

/** Each unit vector's angle θ from `axis`, and its angle φ round it. Other vectors give NaN. */
export function anglesAbout(
  axis: readonly number[],
  directions: Float64Array,
): [thetas: Float64Array, phis: Float64Array] {
  const [w, u, v] = frameAbout(axis);
  const [thetas, phis] = [new Float64Array(directions.length / 3), new Float64Array(directions.length / 3)];
  const along = (unit: Vector, at: number): number =>
    unit[0] * directions[at]! + unit[1] * directions[at + 1]! + unit[2] * directions[at + 2]!;
  for (let i = 0; i < thetas.length; i++) {
    const [x, y, z] = [along(u, 3 * i), along(v, 3 * i), along(w, 3 * i)];
    thetas[i] = Math.abs(x * x + y * y + z * z - 1) < 1e-3 ? Math.atan2(Math.sqrt(x * x + y * y), z) : NaN;
    phis[i] = Math.atan2(y, x);
  }
  return [thetas, phis];
}

/** The sum of the finite directions: where they point on the whole. */
function meanDirection(directions: Float64Array): Vector {
  const sum: Vector = [0, 0, 0];
  directions.forEach((value, i) => (sum[i % 3]! += Number.isFinite(value) ? value : 0));
  return sum;
}

/** Tests unit vectors against a density per solid angle, in rings round `axis`. A peak is best seen if it is on the axis. */
export function fitSphere(
  directions: Float64Array,
  count: number,
  density: BatchDensity,
  axis: readonly number[] = meanDirection(directions),
  bins?: number,
): Promise<Fit> {
  const [allThetas, allPhis] = anglesAbout(axis, directions);
  const thetas = [...allThetas.filter((theta) => theta >= 0)];
  const phis = [...allPhis.filter((_, i) => allThetas[i]! >= 0)];
  // Even rings out to the farthest draw, then ever wider ones, where the density should have nothing.
  const farthest = thetas.reduce((most, theta) => Math.max(most, theta), 1e-9);
  const rings = [...evenEdges(0, Math.min(1.01 * farthest, Math.PI), cellsFor(count, bins))];
  for (let width = rings[1]!; rings.at(-1)! < Math.PI; width *= 3) rings.push(Math.min(rings.at(-1)! + width, Math.PI));
  const [w, u, v] = frameAbout(axis);
  const chart: Chart = {
    columns: crowdedEdges(thetas, Float64Array.from(rings)),
    rows: crowdedEdges(phis, evenEdges(-Math.PI, Math.PI, cellsFor(count, bins))),
    size: 3,
    place(theta, phi, points, at) {
      const sin = Math.sin(theta);
      const [x, y, z] = [sin * Math.cos(phi), sin * Math.sin(phi), Math.cos(theta)];
      for (let k = 0; k < 3; k++) points[at + k] = x * u[k]! + y * v[k]! + z * w[k]!;
      return sin;
    },
  };
  return fitChart(chart, thetas, phis, directions.length / 3, count, density);
}
