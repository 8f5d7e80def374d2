import type { Random } from '../../stats/random.js';

/** One turn of a path, at a surface or at a particle. It is reused from event to event. */
export class Turn {
  /** The direction of travel before the turn. */
  inX = NaN;
  inY = NaN;
  /** At a surface, the unit normal on the side that the path came from. */
  normalX = NaN;
  normalY = NaN;
  /** At glass, the index on the far side over the index on this side. */
  eta = NaN;
  /** The direction of travel after the turn. */
  outX = NaN;
  outY = NaN;
  /** The light turned into that direction, per radian: f·cos θ at a surface, albedo × phase function at a particle. */
  value = NaN;
  /** The density with which `sample` draws that direction, per radian. */
  density = NaN;
  /** value / density for a drawn direction, or 0 if the path ends. */
  weight = NaN;

  /** The cosine of the new direction from the normal. */
  get cosOut(): number {
    return this.outX * this.normalX + this.outY * this.normalY;
  }

  /** The cosine of the way back from the normal. */
  get cosIn(): number {
    return -(this.inX * this.normalX + this.inY * this.normalY);
  }

  /** The sine of the mirror direction, anticlockwise from the normal. */
  get sinMirror(): number {
    return this.inY * this.normalX - this.inX * this.normalY;
  }

  /** Sets the new direction by its cosine and sine, anticlockwise from the unit vector (x, y). */
  leave(x: number, y: number, cos: number, sin: number): void {
    this.outX = x * cos - y * sin;
    this.outY = y * cos + x * sin;
  }
}

/** A material or a phase function. */
export interface Scatterer {
  /** True if it sends light in single directions only, so that aiming at a light is of no use. */
  readonly specular: boolean;
  /** Draws the new direction, and sets `weight` and, unless specular, `density`. */
  sample(turn: Turn, random: Random): void;
  /** Sets `value` and `density` for the new direction that `turn` holds. */
  evaluate(turn: Turn): void;
}
