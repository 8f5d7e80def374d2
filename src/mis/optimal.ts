// Optimal MIS weights: Kondapaneni, Vévoda, Grittmann, Skřivan, Slusallek and Křivánek, 2019. They may be negative.
import { integrate } from '../stats/quadrature.js';
import type { Point, Problem, Split } from './problem.js';

/** Solves a symmetric positive semi-definite system. An unknown that repeats the others is set to 0. */
function solve(matrix: number[][], right: number[]): number[] {
  const rows = matrix.map((row, i) => [...row, right[i]!]);
  const independent = rows.map((pivot, i) => {
    if (pivot[i]! <= 1e-8 * matrix[i]![i]!) return false;
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[i]! / pivot[i]!;
      pivot.forEach((value, k) => (row[k]! -= factor * value));
    }
    return true;
  });
  return rows.map((row, i) => (independent[i] ? row.at(-1)! / row[i]! : 0));
}

/** The split of the integrand that has the least variance in the multi-sample model. */
export function optimalSplit({ at, domain: [from, to], names }: Problem): Split {
  const mixture = ({ densities }: Point): number => densities.reduce((sum, density) => sum + density);
  const moment = (term: (point: Point) => number): number =>
    integrate(
      (x) => {
        const point = at(x);
        return mixture(point) > 0 ? term(point) / mixture(point) : 0;
      },
      from,
      to,
    );
  // The paper's technique matrix and contribution vector, for densities that already include their shares.
  const matrix = names.map((_, i) => names.map((_, k) => moment(({ densities }) => densities[i]! * densities[k]!)));
  const alpha = solve(
    matrix,
    names.map((_, i) => moment(({ value, densities }) => value * densities[i]!)),
  );
  // Each density is a control variate, and the balance heuristic shares out what they leave.
  return (i, point) => {
    const rest = point.densities.reduce((left, density, k) => left - alpha[k]! * density, point.value);
    return point.densities[i]! * (alpha[i]! + rest / mixture(point));
  };
}
