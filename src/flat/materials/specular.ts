import type { Random } from '../../stats/random.js';
import type { Scatterer, Turn } from './scatterer.js';

/** A smooth surface: a mirror, or glass, which reflects the Fresnel share and refracts the rest. */
export class Specular implements Scatterer {
  readonly specular = true;

  constructor(
    private readonly color: number,
    private readonly refracts: boolean,
  ) {}

  sample(turn: Turn, random: Random): void {
    const { cosIn, sinMirror, eta } = turn;
    turn.weight = this.color;
    // Snell's law. Past the critical angle there is no refracted ray.
    const sinFar = sinMirror / eta;
    if (this.refracts && Math.abs(sinFar) < 1) {
      const cosFar = Math.sqrt(1 - sinFar * sinFar);
      if (random.next() >= fresnel(cosIn, cosFar, eta)) return turn.leave(turn.normalX, turn.normalY, -cosFar, sinFar);
    }
    turn.leave(turn.normalX, turn.normalY, cosIn, sinMirror);
  }

  evaluate(turn: Turn): void {
    turn.value = turn.density = 0;
  }
}

/** The share of unpolarised light that is reflected. */
function fresnel(cosNear: number, cosFar: number, eta: number): number {
  const across = (cosNear - eta * cosFar) / (cosNear + eta * cosFar);
  const along = (eta * cosNear - cosFar) / (eta * cosNear + cosFar);
  return (across * across + along * along) / 2;
}
