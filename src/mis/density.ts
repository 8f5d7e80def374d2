import { Discrete } from '../stats/discrete.js';
import { panels } from '../stats/quadrature.js';
import type { Random } from '../stats/random.js';
import { guarded, mistakeIn } from '../support/user-function.js';

/** A sampling technique on an interval, made from nothing but the shape of its density. */
export interface Density {
  /** Normalised. */
  at(x: number): number;
  draw(random: Random): number;
}

/** Normalises `shape`, and samples it by picking a panel of its quadrature, then by rejection within that. */
export function densityOf(own: (x: number) => number, [from, to]: readonly number[], name: string): Density {
  const shape = guarded(name, own, 'a number that is at least 0', (value) => typeof value === 'number' && value >= 0);
  const { edges, integrals, total } = panels(shape, from!, to!, 512);
  if (!(total > 0 && total < Infinity)) {
    throw mistakeIn(name, own, [], `integrates to ${total} over the domain, so it cannot be a density`);
  }
  const picker = new Discrete(integrals);
  // The function is smooth on each panel, so a few values bound it.
  const ceilings = integrals.map((integral, i) => {
    const width = edges[i + 1]! - edges[i]!;
    const values = [1e-3, 0.25, 0.5, 0.75, 1 - 1e-3].map((along) => shape(edges[i]! + along * width));
    return 1.1 * Math.max(integral / width, ...values.filter(Number.isFinite));
  });
  return {
    at: (x) => shape(x) / total,
    draw(random) {
      const i = picker.pick(random.next());
      for (;;) {
        const x = edges[i]! + random.next() * (edges[i + 1]! - edges[i]!);
        if (random.next() * ceilings[i]! < shape(x)) return x;
      }
    },
  };
}
