import type { Random } from '../stats/random.js';
import type { Scatterer, Turn } from './materials/scatterer.js';
import { EVERYWHERE, type Ray, Rectangle } from './ray.js';
import type { FlatBounds, FlatSubstance } from './scene.js';

/** The distance to the next particle, from a uniform `u`: the inverse of the distribution 1 − exp(−σt·t). */
export function freeFlight(sigmaT: number, u: number): number {
  return -Math.log(1 - u) / sigmaT;
}

/** The wrapped Cauchy phase function, per radian, at the cosine of the turn: Henyey–Greenstein's twin on a circle. */
export function wrappedCauchy(g: number, cos: number): number {
  return (1 - g * g) / (2 * Math.PI * (1 + g * g - 2 * g * cos));
}

/** A homogeneous scattering substance: the dust in the air, or the inside of milky glass. */
export class Dust implements Scatterer {
  readonly specular = false;
  readonly sigmaT: number = NaN;
  readonly albedo: number = NaN;
  readonly g: number = NaN;
  readonly box: Rectangle;

  constructor({ sigmaT, meanFreePath, albedo, g = 0, bounds }: FlatSubstance & { bounds?: FlatBounds }) {
    this.sigmaT = sigmaT ?? 1 / meanFreePath!;
    this.albedo = albedo;
    this.g = g;
    this.box = bounds ? Rectangle.from(bounds) : EVERYWHERE;
  }

  /** Ends a new ray at its particle, if it meets one before it leaves the dust. */
  fly(ray: Ray, random: Random): void {
    if (!this.box.clip(ray)) return;
    const t = Math.max(ray.enter, 0) + freeFlight(this.sigmaT, random.next());
    if (t < ray.leave) ray.t = t;
  }

  /** The share of light that gets along the whole ray untouched. */
  transmittance(ray: Ray): number {
    if (!this.box.clip(ray)) return 1;
    return Math.exp(-this.sigmaT * (Math.min(ray.leave, ray.t) - Math.max(ray.enter, 0)));
  }

  sample(turn: Turn, random: Random): void {
    // tan(θ / 2) = (1 − g) / (1 + g) × the tangent of a uniform angle, which is y / x for a uniform point of a disc.
    const { g } = this;
    let x, y;
    do {
      x = random.next();
      y = 2 * random.next() - 1;
    } while (x * x + y * y > 1);
    x *= 1 + g;
    y *= 1 - g;
    const scale = 1 / (x * x + y * y);
    const cos = (x * x - y * y) * scale;
    turn.leave(turn.inX, turn.inY, cos, 2 * x * y * scale);
    turn.density = wrappedCauchy(g, cos);
    turn.weight = this.albedo;
  }

  evaluate(turn: Turn): void {
    turn.density = wrappedCauchy(this.g, turn.inX * turn.outX + turn.inY * turn.outY);
    turn.value = this.albedo * turn.density;
  }
}

/** The substance, unless there is none or it stops nothing. */
export function dustOf(substance: FlatSubstance | undefined): Dust | undefined {
  return substance && substance.sigmaT !== 0 ? new Dust(substance) : undefined;
}
