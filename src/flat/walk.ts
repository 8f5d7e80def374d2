import type { Random } from '../stats/random.js';
import { type Scatterer, Turn } from './materials/scatterer.js';
import { Ray } from './ray.js';
import type { Filling, World } from './world.js';

/** A path whose throughput falls below this plays Russian roulette, and goes on with this much if it wins. */
const ROULETTE = 0.6;
/** The most and the fewest events after which a path that loses no light plays roulette too. */
const PATIENCE = { most: 65_536, least: 64 };

/** A random walk through a world. Paths from the eye and photons from the lights both move by it. */
export class Walk {
  /** The leg that is being travelled. */
  readonly ray = new Ray();
  readonly turn = new Turn();
  /** What the leg runs through. */
  filling: Filling;
  /** The product of the weights so far. */
  throughput = NaN;
  /** Scattering events so far. */
  events = 0;
  /** True if the walk was ended because it would not end by itself. */
  outstayed = false;
  private beyond: Filling;
  private patience = PATIENCE.most;
  private nextTrial = 0;

  constructor(
    private readonly world: World,
    private readonly random: Random,
  ) {
    this.filling = this.beyond = world.air;
  }

  /** Begins a walk along `ray` as it now stands. */
  begin(): void {
    this.filling = this.world.fillingAt(this.ray.x, this.ray.y);
    this.throughput = 1;
    this.events = 0;
    this.outstayed = false;
    this.nextTrial = this.patience;
  }

  /** Travels the leg. It ends on a surface if `ray.piece` is set, else at a particle, or never if `ray.t` is infinite. */
  fly(): void {
    const { ray } = this;
    // The particle's distance is drawn as the leg starts. A surface before it ends the leg first.
    this.filling.dust?.fly(ray, this.random);
    this.world.surfaces.intersect(ray);
    ray.piece?.findNormal(ray);
  }

  /** Moves to the end of the leg, and returns what scatters there, if anything does. */
  arrive(): Scatterer | undefined {
    const { ray, turn, world } = this;
    const { endX, endY } = ray;
    turn.inX = ray.dx;
    turn.inY = ray.dy;
    if (!ray.piece) {
      ray.moveTo(endX, endY);
      return this.filling.dust;
    }
    const side = ray.cosine < 0 ? 1 : -1;
    turn.normalX = side * ray.normalX;
    turn.normalY = side * ray.normalY;
    const offX = world.nudge * turn.normalX;
    const offY = world.nudge * turn.normalY;
    ray.moveTo(endX + offX, endY + offY);
    const body = world.bodies[ray.piece.shape]!;
    if (body.inside) {
      this.beyond = world.fillingAt(endX - offX, endY - offY);
      turn.eta = this.beyond.ior / this.filling.ior;
    }
    return body.scatterer;
  }

  /** Draws the next leg. False if the walk ends here. */
  scatter(scatterer: Scatterer): boolean {
    const { ray, turn, random } = this;
    scatterer.sample(turn, random);
    this.throughput *= turn.weight;
    if (this.throughput < ROULETTE) {
      if (random.next() * ROULETTE >= this.throughput) return false;
      this.throughput = ROULETTE;
    }
    if (++this.events === this.nextTrial && !this.survivesTrial()) return false;
    if (scatterer.specular && turn.cosOut < 0) {
      ray.moveTo(ray.x - 2 * this.world.nudge * turn.normalX, ray.y - 2 * this.world.nudge * turn.normalY);
      this.filling = this.beyond;
    }
    ray.point(turn.outX, turn.outY);
    return true;
  }

  /**
   * A closed white room never lowers the throughput, so very long walks face a roulette of their own each time that
   * their length doubles. Each loss makes later walks face it sooner. That depends only on the past, so adds no bias.
   */
  private survivesTrial(): boolean {
    this.nextTrial *= 2;
    this.throughput *= 4;
    if (this.random.next() < 1 / 4) return true;
    this.patience = Math.max(this.patience / 2, PATIENCE.least);
    this.outstayed = true;
    return false;
  }
}
