// The things that a shadow ray can be aimed at. All densities are per radian.
import { Discrete } from '../stats/discrete.js';
import type { Random } from '../stats/random.js';
import type { Circle, Ray } from './ray.js';
import type { FlatScene } from './scene.js';
import { Disc } from './shapes/disc.js';
import type { Piece } from './shapes/piece.js';
import { Edge } from './shapes/polygon.js';
import type { World } from './world.js';

export interface Light {
  /** Points the ray, from where it starts, in a direction drawn towards the light. */
  aim(ray: Ray, random: Random): void;
  /** The density with which `aim` draws the direction of a ray that reaches this light, and ends there. */
  density(ray: Ray): number;
}

/** Points the ray along the unit vector (x, y), turned by less than a right angle whose sine is given. */
function aimAside(ray: Ray, x: number, y: number, sin: number): void {
  const cos = Math.sqrt(1 - sin * sin);
  ray.point(x * cos - y * sin, y * cos + x * sin);
}

export class Sun implements Light {
  readonly x: number;
  readonly y: number;
  readonly halfAngle: number;
  readonly radiance: number;
  private readonly sinHalfAngle: number;

  constructor({ direction, diameterDegrees, irradiance }: NonNullable<FlatScene['sun']>) {
    const [x, y] = direction as [number, number];
    this.x = x / Math.hypot(x, y);
    this.y = y / Math.hypot(x, y);
    this.halfAngle = (diameterDegrees * Math.PI) / 360;
    this.sinHalfAngle = Math.sin(this.halfAngle);
    this.radiance = irradiance / (2 * this.sinHalfAngle);
  }

  /** Whether the ray points into the sun. */
  covers(ray: Ray): boolean {
    return Math.abs(ray.dx * this.y - ray.dy * this.x) <= this.sinHalfAngle && ray.dx * this.x + ray.dy * this.y > 0;
  }

  aim(ray: Ray, random: Random): void {
    // A uniform sine needs no trigonometry, and gives a density in proportion to the cosine.
    aimAside(ray, this.x, this.y, this.sinHalfAngle * (2 * random.next() - 1));
  }

  density(ray: Ray): number {
    return (ray.dx * this.x + ray.dy * this.y) / (2 * this.sinHalfAngle);
  }
}

/** Whatever glows inside a circle: aims uniformly into the fan that the circle fills, or anywhere from within it. */
export class CircleLight implements Light {
  constructor(private readonly circle: Circle) {}

  aim(ray: Ray, random: Random): void {
    const toX = this.circle.x - ray.x;
    const toY = this.circle.y - ray.y;
    const distance = Math.sqrt(toX * toX + toY * toY);
    if (distance > this.circle.radius) {
      const angle = Math.asin(this.circle.radius / distance) * (2 * random.next() - 1);
      aimAside(ray, toX / distance, toY / distance, Math.sin(angle));
    } else {
      const angle = 2 * Math.PI * random.next();
      ray.point(Math.cos(angle), Math.sin(angle));
    }
  }

  density(ray: Ray): number {
    const { radius } = this.circle;
    const toX = this.circle.x - ray.x;
    const toY = this.circle.y - ray.y;
    const distance = Math.sqrt(toX * toX + toY * toY);
    if (distance <= radius) return 1 / (2 * Math.PI);
    const inFan = Math.abs(toX * ray.dy - toY * ray.dx) <= radius && toX * ray.dx + toY * ray.dy > 0;
    return inFan ? 1 / (2 * Math.asin(radius / distance)) : 0;
  }
}

/** A glowing edge: aims at a uniform point of it. */
class EdgeLight implements Light {
  constructor(readonly edge: Edge) {}

  aim(ray: Ray, random: Random): void {
    const u = random.next();
    const toX = this.edge.x + u * this.edge.spanX - ray.x;
    const toY = this.edge.y + u * this.edge.spanY - ray.y;
    const scale = 1 / Math.sqrt(toX * toX + toY * toY);
    ray.point(toX * scale, toY * scale);
  }

  density(ray: Ray): number {
    // From per length to per radian: a length dl at distance t fills an angle dl·|cos θ| / t.
    return ray.t / (this.edge.length * Math.abs(ray.cosine));
  }
}

/** The lamp for a piece that glows. */
export function lampOf(piece: Piece): Light {
  if (piece instanceof Edge) return new EdgeLight(piece);
  return new CircleLight(piece instanceof Disc ? piece : piece.bounds.circle);
}

/** A light and the chance that a shadow ray picks it. */
export interface Choice {
  light: Light;
  chance: number;
}

/**
 * The lights of a world. Lamps are picked by their power, and the sun half of the time if there are lamps too.
 * The sky is never aimed at: it is the same everywhere, so a bounce already samples it perfectly.
 */
export class Lights {
  readonly choices: Choice[];
  readonly sun: Choice | undefined;
  private readonly byPiece = new Map<Piece, Choice>();
  private readonly picker: Discrete;

  /** With `found`, the glowing shapes are not known: the one light in it, if any, stands for them all. */
  constructor(world: World, found?: [Light] | []) {
    const glowing = world.bodies.filter(({ emission }) => emission > 0);
    const pieces = glowing.flatMap(({ outline }) => outline.pieces);
    const lamps = found ?? pieces.map(lampOf);
    const power = (piece: Piece): number =>
      world.bodies[piece.shape]!.emission * (piece instanceof Edge ? piece.length : Math.PI * piece.bounds.size);
    const scores = found ? found.map(() => 1) : pieces.map(power);
    if (world.sun) scores.push(scores.reduce((sum, score) => sum + score, 0) || 1);
    this.picker = new Discrete(scores);
    const lights = world.sun ? [...lamps, world.sun] : lamps;
    this.choices = lights.map((light, i) => ({ light, chance: this.picker.chances[i]! }));
    this.sun = world.sun && this.choices.at(-1);
    if (lamps.length > 0) pieces.forEach((piece, i) => this.byPiece.set(piece, this.choices[found ? 0 : i]!));
  }

  pick(random: Random): Choice {
    return this.choices[this.choices.length === 1 ? 0 : this.picker.pick(random.next())]!;
  }

  /** The density of all the lights together for the ray's direction, whatever may be in the way. */
  densityAlong(ray: Ray): number {
    let sum = 0;
    for (const { light, chance } of this.choices) {
      ray.point(ray.dx, ray.dy);
      if (light instanceof EdgeLight) {
        light.edge.intersect(ray);
        if (!ray.piece) continue;
        light.edge.findNormal(ray);
      }
      if (!(light instanceof Sun) || light.covers(ray)) sum += chance * light.density(ray);
    }
    return sum;
  }

  /** The lamp that a piece belongs to, if shadow rays are aimed at it. */
  lampAt(piece: Piece): Choice | undefined {
    return this.byPiece.get(piece);
  }
}
