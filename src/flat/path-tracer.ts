import { noteWeightSum, type Weigh, weigher, type WeightSum } from '../mis/weights.js';
import { Random } from '../stats/random.js';
import { type Choice, Lights } from './lights.js';
import type { Scatterer } from './materials/scatterer.js';
import type { FlatTechnique, TraceSettings } from './options.js';
import { Ray } from './ray.js';
import { Walk } from './walk.js';
import type { World } from './world.js';

/** The two ways to find a light: a bounce happens to hit it, or a shadow ray is aimed at it. */
export const TECHNIQUES = ['hit', 'connect'] as const;
export const HIT = 0;
export const CONNECT = 1;

/** Told of each step of a path, to draw it or to sort its light. */
export interface Observer {
  /** A leg was travelled. */
  leg?(walk: Walk): void;
  /** A shadow ray was traced, and reached its light or did not. */
  shadow?(ray: Ray, reached: boolean): void;
  /** The last leg or shadow ray found `light`, before its MIS `weight`, by a path of `events` scattering events. */
  found?(technique: number, light: number, weight: number, events: number): void;
}

/** How many samples each technique takes at an event, on average. */
interface Rates {
  hit: number;
  connect: number;
  /** True if an event uses just one technique. */
  exclusive: boolean;
}

const HIT_ONLY: Rates = { hit: 1, connect: 0, exclusive: false };

function ratesOf(technique: FlatTechnique, { model, shares: { hit, connect } }: TraceSettings): Rates {
  if (technique === 'hit') return HIT_ONLY;
  if (technique === 'connect' || hit === 0) return { hit: 0, connect: 1, exclusive: false };
  if (model === 'multi') return { hit: 1, connect: connect / hit, exclusive: false };
  return { hit: hit / (hit + connect), connect: connect / (hit + connect), exclusive: true };
}

/** Traces paths from the eye, and weighs the light that bounces and shadow rays find by multiple importance sampling. */
export class PathTracer {
  readonly random: Random;
  observer: Observer | undefined = undefined;
  /** The radiance that the last path found. */
  radiance = NaN;
  readonly weightSum: WeightSum = { min: 1, max: 1 };
  /** Paths that had to be ended while they were still gathering light. */
  diverging = 0;

  private readonly walk: Walk;
  private readonly shadowRay = new Ray();
  private readonly weigh: Weigh;
  private readonly densities = [NaN, NaN];
  private readonly atSurfaces: Rates;
  private readonly inDust: Rates;
  /** The rates at the event that the current leg left from, and whether bounces were to count there. */
  private rates = HIT_ONLY;
  private hitCounts = true;
  private readonly maxBounces: number;
  private eyeIor = NaN;
  private lastFind = 0;

  constructor(
    private readonly world: World,
    private readonly settings: TraceSettings,
    private readonly lights = new Lights(world),
  ) {
    const { technique } = settings;
    const { surfaces = 'mis', dust = 'mis' } =
      typeof technique === 'string' ? { surfaces: technique, dust: technique } : technique;
    this.maxBounces = settings.maxBounces ?? -1;
    this.atSurfaces = ratesOf(surfaces, settings);
    this.inDust = ratesOf(dust, settings);
    this.weigh = weigher(settings.heuristic, TECHNIQUES, 'options.heuristic');
    this.random = new Random(settings.seed);
    this.walk = new Walk(world, this.random);
  }

  /** Traces one path through a pixel, and leaves what it found in `radiance`. */
  trace(pixel: number): void {
    const { walk, settings } = this;
    const { ray } = walk;
    this.world.camera.shoot(ray, (pixel + (settings.jitter ? this.random.next() : 0.5)) / settings.pixels);
    walk.begin();
    this.eyeIor = walk.filling.ior;
    this.radiance = this.lastFind = 0;
    this.rates = HIT_ONLY;
    for (;;) {
      walk.fly();
      this.observer?.leg?.(walk);
      if (ray.piece) this.hitSurface();
      else if (ray.t === Infinity) return this.escape();
      if (walk.events === this.maxBounces) return;

      const scatterer = walk.arrive();
      if (!scatterer) return;
      this.aimAtLights(scatterer);
      if (!walk.scatter(scatterer)) break;
    }
    if (walk.outstayed && this.lastFind > walk.events / 2) this.diverging++;
  }

  private hitSurface(): void {
    const { ray } = this.walk;
    const glow = this.world.glowAt(ray);
    if (glow > 0) this.countHit(glow, this.lights.lampAt(ray.piece!));
  }

  private escape(): void {
    const { sky, sun } = this.world;
    if (sky > 0) this.countHit(sky, undefined);
    if (sun?.covers(this.walk.ray)) this.countHit(sun.radiance, this.lights.sun);
  }

  /** Counts light that the leg ran into. If a shadow ray could have found it too, the two share it. */
  private countHit(emitted: number, rival: Choice | undefined): void {
    const { walk, rates } = this;
    const aimed = rival && rates.connect > 0 ? rates.connect * rival.chance * rival.light.density(walk.ray) : 0;
    if (aimed === 0) this.add(HIT, emitted, 1);
    else if (this.hitCounts) this.add(HIT, emitted / rates.hit, this.weight(HIT, rates.hit * walk.turn.density, aimed));
  }

  /** Sends this event's shadow rays. A fractional rate is met on average. */
  private aimAtLights(scatterer: Scatterer): void {
    const canAim = !scatterer.specular && this.lights.choices.length > 0;
    const rates = !canAim ? HIT_ONLY : this.walk.ray.piece ? this.atSurfaces : this.inDust;
    const count = rates.connect === 1 ? 1 : Math.floor(rates.connect + this.random.next());
    this.rates = rates;
    this.hitCounts = rates.hit > 0 && !(rates.exclusive && count > 0);
    for (let i = 0; i < count; i++) this.connect(scatterer);
  }

  private connect(scatterer: Scatterer): void {
    const { walk, world, lights, rates, shadowRay: ray } = this;
    const { turn } = walk;
    const choice = lights.pick(this.random);
    ray.moveTo(walk.ray.x, walk.ray.y);
    choice.light.aim(ray, this.random);
    turn.outX = ray.dx;
    turn.outY = ray.dy;
    scatterer.evaluate(turn);
    if (!(turn.value > 0)) return;

    const toSun = choice === lights.sun;
    world.surfaces.intersect(ray, toSun && !this.observer);
    const reached = toSun ? !ray.piece : ray.piece !== undefined && lights.lampAt(ray.piece) === choice;
    this.observer?.shadow?.(ray, reached);
    if (!reached) return;

    ray.piece?.findNormal(ray);
    const arriving = (toSun ? world.sun!.radiance : world.glowAt(ray)) * (walk.filling.dust?.transmittance(ray) ?? 1);
    const aimed = rates.connect * choice.chance * choice.light.density(ray);
    if (arriving === 0 || aimed === 0) return;
    const weight = rates.hit > 0 ? this.weight(CONNECT, rates.hit * turn.density, aimed) : 1;
    this.add(CONNECT, (turn.value * arriving) / aimed, weight);
  }

  private weight(technique: number, bounced: number, aimed: number): number {
    const { densities } = this;
    densities[HIT] = bounced;
    densities[CONNECT] = aimed;
    if (typeof this.settings.heuristic === 'function') noteWeightSum(this.weightSum, this.weigh, densities);
    return this.weigh(technique, densities);
  }

  private add(technique: number, found: number, weight: number): void {
    const { walk } = this;
    // In the plane it is radiance / index that stays the same through a refraction.
    const light = found * walk.throughput * (this.eyeIor / walk.filling.ior);
    this.radiance += light * weight;
    this.lastFind = walk.events;
    this.observer?.found?.(technique, light, weight, walk.events + (technique === CONNECT ? 1 : 0));
  }
}
