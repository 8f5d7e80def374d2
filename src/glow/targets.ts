// Turns the cells where glow was seen into a few balls to aim at.
import * as v from '../scene/vector.js';

export const MOST_TARGETS = 64;

export interface GlowCell {
  /** Round the hits in the cell. */
  box: v.Box;
  brightness: number;
}

export interface Target extends v.Ball {
  /** Brightness times size squared. */
  score: number;
}

interface Cluster {
  target: Target;
  halves?: [Cluster, Cluster];
  /** The least sum of scores that splitting this cluster, to any depth, can reach. Each ball has a price. */
  cost: number;
}

/**
 * Neighbouring cells share a ball unless smaller ones would waste clearly fewer rays, as every ray pays for every ball.
 * Each ball is larger than its hits by `margin`, so that rays find the rest of the glow.
 */
export function chooseTargets(cells: GlowCell[], margin: number): Target[] {
  if (cells.length === 0) return [];
  const root = cluster(cells, margin, 0);
  const chosen = [root];
  while (chosen.length < MOST_TARGETS) {
    const gain = ({ target, cost }: Cluster): number => target.score - cost;
    const best = chosen.reduce((a, b) => (gain(b) > gain(a) ? b : a));
    const total = chosen.reduce((sum, { target }) => sum + target.score, 0);
    if (!best.halves || gain(best) < 0.2 * best.target.score || gain(best) < 0.005 * total) break;
    chosen.splice(chosen.indexOf(best), 1, ...best.halves);
  }
  return chosen.map(({ target }) => target).sort((a, b) => b.score - a.score);
}

function cluster(cells: GlowCell[], margin: number, depth: number): Cluster {
  const { min, max } = v.union(cells.map(({ box }) => box));
  const brightness = cells.reduce((most, cell) => Math.max(most, cell.brightness), 0);
  const { center } = v.ballAround({ min, max });
  let reach2 = 0;
  for (const { box } of cells) {
    let farthest = 0;
    for (let i = 0; i < 3; i++) farthest += Math.max(center[i]! - box.min[i]!, box.max[i]! - center[i]!) ** 2;
    reach2 = Math.max(reach2, farthest);
  }
  const radius = Math.sqrt(reach2) + margin;
  const target = { center, radius, score: brightness * radius ** 2 };
  if (cells.length === 1 || depth === 10) return { target, cost: target.score };

  const sides = v.subtract(max, min);
  const axis = sides.indexOf(Math.max(...sides));
  const isLow = ({ box }: GlowCell): boolean => box.min[axis]! + box.max[axis]! < 2 * center[axis]!;
  const parts = [cells.filter(isLow), cells.filter((cell) => !isLow(cell))];
  if (parts.some((part) => part.length === 0)) return { target, cost: target.score };
  const halves = parts.map((part) => cluster(part, margin, depth + 1)) as [Cluster, Cluster];
  return { target, halves, cost: Math.min(target.score, 1.1 * (halves[0].cost + halves[1].cost)) };
}
