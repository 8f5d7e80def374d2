import type { Random } from '../../stats/random.js';
import type { Scatterer, Turn } from './scatterer.js';

/** A matte surface. In the plane f = albedo / 2, because cos θ integrates to 2 over a half circle. */
export class Lambert implements Scatterer {
  readonly specular = false;

  constructor(private readonly albedo: number) {}

  sample(turn: Turn, random: Random): void {
    // A uniform sine gives the density cos θ / 2.
    const sin = 2 * random.next() - 1;
    const cos = Math.sqrt(1 - sin * sin);
    turn.leave(turn.normalX, turn.normalY, cos, sin);
    turn.density = cos / 2;
    turn.weight = this.albedo;
  }

  evaluate(turn: Turn): void {
    turn.density = Math.max(turn.cosOut, 0) / 2;
    turn.value = this.albedo * turn.density;
  }
}
