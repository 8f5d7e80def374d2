import type { Random } from '../../stats/random.js';
import { Lambert } from './lambert.js';
import type { Scatterer, Turn } from './scatterer.js';

/**
 * A Gaussian lobe G in the angle from the mirror direction, over an optional matte base:
 * f = shine · G / max(cos θ in, cos θ out) + matte / 2.
 * The divisor makes it reciprocal, and keeps what the lobe reflects at or below `shine`.
 */
export class Glossy implements Scatterer {
  readonly specular = false;
  private readonly base = new Lambert(1);
  private readonly lobeChance: number;

  constructor(
    private readonly shine: number,
    private readonly sigma: number,
    private readonly matte = 0,
  ) {
    this.lobeChance = matte > 0 ? Math.max(shine / (shine + matte), 0.25) : 1;
  }

  sample(turn: Turn, random: Random): void {
    turn.weight = 0;
    if (random.next() < this.lobeChance) {
      // Box and Muller's normal deviate.
      const aside = this.sigma * Math.sqrt(-2 * Math.log(random.next())) * Math.cos(2 * Math.PI * random.next());
      const angle = Math.atan2(turn.sinMirror, turn.cosIn) + aside;
      if (Math.abs(angle) >= Math.PI / 2) return;
      turn.leave(turn.normalX, turn.normalY, Math.cos(angle), Math.sin(angle));
    } else {
      this.base.sample(turn, random);
    }
    this.evaluate(turn);
    if (turn.density > 0) turn.weight = turn.value / turn.density;
  }

  evaluate(turn: Turn): void {
    const { cosIn, cosOut, sinMirror } = turn;
    turn.value = turn.density = 0;
    if (cosOut <= 0) return;
    const sinOut = turn.outY * turn.normalX - turn.outX * turn.normalY;
    const aside = Math.atan2(sinOut * cosIn - cosOut * sinMirror, cosOut * cosIn + sinOut * sinMirror);
    const lobe = Math.exp(-0.5 * (aside / this.sigma) ** 2) / (this.sigma * Math.sqrt(2 * Math.PI));
    turn.value = ((this.shine * lobe) / Math.max(cosIn, cosOut) + this.matte / 2) * cosOut;
    turn.density = this.lobeChance * lobe + ((1 - this.lobeChance) * cosOut) / 2;
  }
}
