// A checked scene and its settings, made ready for the device: the shader's features, and the buffers that it reads.
import type { Features } from '../gpu/assemble.js';
import type { Gpu, GpuBuffer } from '../gpu/gpu.js';
import { checkUserFunction, type UserFunction, userFunctionText } from '../gpu/user-code.js';
import { heuristicParameters } from '../mis/heuristic.js';
import { cameraAxes } from '../scene/camera.js';
import { extinction, glows } from '../scene/check.js';
import type { Scene } from '../scene/types.js';
import * as v from '../scene/vector.js';
import { packWorld } from './core/uniforms.js';
import type { Strategy } from './estimators.js';
import { layerNames } from './film/layers.js';
import { type Body, type Layout, layOut } from './geometry/geometry.js';
import { Kind } from './geometry/primitives.js';
import { lampTables } from './lights/lamps.js';
import { chancesOf, Light, type Lighting, lightingOf } from './lights/lighting.js';
import type { RenderSettings } from './options.js';
import { isSpecular, materialTables } from './scattering/materials.js';

/** All that decides a render. */
export interface Job {
  scene: Scene;
  settings: RenderSettings;
  strategy: Strategy;
}

const UNLIMITED = 2 ** 31;
export const tuning = (globalThis as any).tuning = { rouletteBounces: 1, rouletteStrength: 0.25, cacheCount: 0.5 };

export class Stage {
  readonly layout: Layout;
  readonly lighting: Lighting;
  readonly features: Features;
  /** What the shader's modules need written for this job. */
  readonly code: string;
  /** Round the glass and mirrors, in the scene's coordinates. */
  readonly specularBall: v.Ball;
  /** The box that the glow grid covers. */
  readonly glowBox: v.Box;
  private readonly own: Record<string, GpuBuffer>;
  private readonly userFunctions: UserFunction[];

  constructor(
    private readonly gpu: Gpu,
    private readonly job: Job,
  ) {
    const { scene, settings, strategy } = job;
    const layout = (this.layout = layOut(gpu, scene, settings.traversal));
    const lighting = (this.lighting = lightingOf(scene, layout));
    this.specularBall = v.ballAround(boxOf(layout.bodies.filter(({ material }) => isSpecular(material))));
    this.glowBox = v.grow(boxOf(lighting.glowing), 0.01 * v.ballAround(boxOf(lighting.glowing)).radius);

    const { materials, solids, features, isMilky } = materialTables(layout.bodies, layout.frame.unit, lighting.unit);
    const { lamps, tree } = lampTables(lighting.lamps, layout.frame, lighting.unit);
    const { rows, details, count } = layout.listed;
    const listed = Array.from({ length: count }, (_, i) => {
      const word = details[4 * i + 3]!;
      return [...rows.subarray(12 * i, 12 * i + 12), word >>> 28, word & 0xfffffff, 0, 0];
    });
    const { tables, starts } = joinTables([listed.flat(), materials, solids, lamps, tree, layout.fields.rows]);
    const [, materialsAt, solidsAt, lampsAt, lampTreeAt, fieldsAt] = starts;

    const connects = strategy.shares[1]! > 0;
    const connectChances = chancesOf(lighting.strengths, strategy.connectsToSky, settings.glowShare);
    const emitChances = chancesOf(lighting.strengths, strategy.estimator === 'light');
    const world = {
      ...{ materialsAt, solidsAt, lampsAt, lampTreeAt, fieldsAt, lampCount: lighting.lamps.length },
      ...{ onlyLamp: lamps.subarray(0, 24), connectChances: connects ? connectChances : [0, 0, 0, 0], emitChances },
      ...this.sceneNumbers(),
      ...this.estimatorNumbers(),
    };
    const listedRows = new Float32Array(12 * 32);
    listedRows.set(rows);
    this.own = { world: gpu.buffer(packWorld(world)), tables: gpu.buffer(tables), listed: gpu.buffer(listedRows) };

    const sceneFeatures = { ...layout.features, ...features, ...this.sceneFeatures(isMilky) };
    this.features = {
      ...sceneFeatures,
      ...this.estimatorFeatures(sceneFeatures, connects, connectChances, emitChances),
    };
    const heuristic = userHeuristic(settings);
    this.userFunctions = [...layout.fields.userFunctions, ...heuristic];
    this.code = [layout.code, ...heuristic.map(userFunctionText)].join('\n');
  }

  get buffers(): Record<string, GpuBuffer> {
    return { ...this.own, ...this.layout.store?.buffers };
  }

  async checkUserCode(): Promise<void> {
    for (const given of this.userFunctions) await checkUserFunction(this.gpu, given);
  }

  release(): void {
    this.gpu.release(Object.values(this.own));
    if (this.layout.store) this.layout.store.users--;
  }

  private sceneFeatures(isMilky: boolean): Features {
    const { scene, settings } = this.job;
    const { lamps, strengths } = this.lighting;
    const hasLamp = (kind: number): boolean => lamps.some((lamp) => lamp.kind === kind);
    const isDusty = extinction(scene.medium) > 0;
    return {
      MEDIUM: isDusty || isMilky,
      BOUNDED_AIR: isDusty && scene.medium!.bounds !== undefined,
      SINGLE_SCATTERING: isDusty && settings.singleScattering === true,
      DEPTH_FOG: (scene.depthFog?.density ?? 0) > 0,
      LAMPS: lamps.length > 0,
      MANY_LAMPS: lamps.length > 1,
      TRIANGLE_LAMPS: hasLamp(Kind.triangle),
      DISC_LAMPS: hasLamp(Kind.disc),
      SPHERE_LAMPS: hasLamp(Kind.sphere),
      SUN: strengths[Light.sun]! > 0,
      SKY: strengths[Light.sky]! > 0,
      GLOW: strengths[Light.glow]! > 0,
    };
  }

  private estimatorFeatures(
    has: Features,
    connects: boolean,
    connectChances: number[],
    emitChances: number[],
  ): Features {
    const { settings, strategy } = this.job;
    const { estimator, shares, techniques } = strategy;
    const { heuristic } = settings;
    const usesLights = estimator === 'light' || estimator === 'photon' || estimator === 'bidirectional';
    const lightPaths = usesLights && emitChances.some((chance) => chance > 0);
    const chances = [...(connects ? [connectChances] : []), ...(lightPaths ? [emitChances] : [])];
    const isUser = userHeuristic(settings).length > 0;
    return {
      SOBOL: settings.sampler === 'sobol',
      JITTER: settings.jitter,
      DIFFUSE_LIMIT: settings.maxDiffuseBounces !== undefined,
      CONES: settings.lampSampling !== 'area',
      SPHERICAL_TRIANGLES: settings.lampSampling === 'solidAngle',
      CAMERA_SCATTERS: estimator !== 'light',
      CONNECTS: connects && connectChances.some((chance) => chance > 0),
      EQUIANGULAR: estimator === 'equiangular' && has.LAMPS! && has.MEDIUM!,
      LIGHT_PATHS: lightPaths,
      SPLATS: lightPaths && techniques[3] !== undefined,
      BIDIRECTIONAL: lightPaths && estimator === 'bidirectional',
      PHOTONS: lightPaths && estimator === 'photon',
      DISCOVERY: chances.some((each) => each[Light.glow]! > 0),
      ONLY_LAMPS: has.LAMPS! && chances.every((each) => each[Light.lamp] === 1),
      MIS: estimator !== 'naive' && estimator !== 'light',
      BALANCE: heuristic === 'balance',
      SQUARES: heuristic === 'power',
      ANY_POWER: heuristic !== 'balance' && heuristic !== 'power' && !isUser,
      USER_HEURISTIC: isUser,
      SHARES: shares.some((share, place) => techniques[place] !== undefined && share < 1),
      TECHNIQUE_LAYERS: settings.layers === 'techniques',
      LENGTH_LAYERS: settings.layers === 'lengths',
      RECORD: false,
    };
  }

  private sceneNumbers(): object {
    const { camera, medium, sun, sky, depthFog } = this.job.scene;
    const { width, height } = this.job.settings;
    const { frame, bodies } = this.layout;
    const light = (color: number | readonly number[] = 0, by = 1): v.Vector =>
      v.times(v.rgb(color), by / this.lighting.unit);
    const air = extinction(medium) > 0 ? medium : undefined;
    const airBox = v.boxAround(air?.bounds ? [air.bounds.min, air.bounds.max] : []);
    const whole = v.ballAround(v.union([boxOf(bodies), airBox]));
    const focus = [this.specularBall, v.ballAround(airBox), whole].find(({ radius }) => radius > 0) ?? whole;
    const roomy = ({ center, radius }: v.Ball): number[] =>
      frame.ball({ center, radius: 1.001 * radius || frame.unit });
    const glass = boxOf(bodies.filter(({ material }) => material.type === 'glass'));
    const nearGlass = (box: v.Box): boolean => !v.isEmpty(v.overlap(box, glass));
    const sunAngle = v.radians(sun?.diameterDegrees ?? 1) / 2;
    return {
      ...{ ...cameraAxes(camera, height), eye: frame.point(camera.position), width, height },
      airAlbedo: v.rgb(air?.albedo ?? 0),
      airExtinction: extinction(air) * frame.unit,
      airG: air?.g ?? 0,
      ...(air?.bounds && { airMin: frame.point(airBox.min), airMax: frame.point(airBox.max) }),
      fogDensity: (depthFog?.density ?? 0) * frame.unit,
      fogColor: light(depthFog?.color),
      sky: light(sky),
      sunDirection: v.normalize(sun?.direction ?? [0, 1, 0]),
      sunVersine: 2 * Math.sin(sunAngle / 2) ** 2,
      sunRadiance: light(sun?.irradiance, 1 / (Math.PI * Math.sin(sunAngle) ** 2)),
      wholeBall: roomy(whole),
      focusBall: roomy(focus),
      cameraNearGlass: Number(nearGlass(v.boxAt(camera.position, 0))),
      lampsNearGlass: Number(bodies.some(({ material, box }) => glows(material) && nearGlass(box))),
      gridMin: frame.point(this.glowBox.min),
      gridCellsPerLength: v.subtract(this.glowBox.max, this.glowBox.min).map((side) => (16 * frame.unit) / side),
    };
  }

  private estimatorNumbers(): object {
    const { settings, strategy } = this.job;
    const { shares, estimator } = strategy;
    const { heuristic, maxBounces } = settings;
    return {
      maxBounces: maxBounces ?? UNLIMITED,
      maxDiffuseBounces: settings.maxDiffuseBounces ?? UNLIMITED,
      rouletteBounces: maxBounces === undefined ? tuning.rouletteBounces : 8,
      rouletteStrength: tuning.rouletteStrength,
      oldAge: maxBounces === undefined ? 1024 : UNLIMITED,
      shares,
      shareStarts: shares.map((_, i) => (settings.model === 'one' ? shares.slice(0, i).reduce((a, b) => a + b, 0) : 0)),
      // A camera vertex joins one of the cache's vertices, where a light path has a few.
      counts: shares.map((share, place) =>
        place === 2 && estimator === 'bidirectional' ? tuning.cacheCount * share : share,
      ),
      ...(typeof heuristic === 'object' && 'wgsl' in heuristic ? {} : heuristicParameters(heuristic)),
      layers: 1 + layerNames(this.job).length,
    };
  }
}

const boxOf = (bodies: Body[]): v.Box => v.union(bodies.map(({ box }) => box));

function userHeuristic({ heuristic }: RenderSettings): UserFunction[] {
  if (typeof heuristic === 'string' || !('wgsl' in heuristic)) return [];
  const signature = 'fn userHeuristic(own: f32, other: f32, densities: vec4f, technique: u32) -> f32';
  return [{ field: 'options.heuristic.wgsl', signature, code: heuristic.wgsl }];
}

/** `starts` are in rows of four numbers. */
function joinTables(parts: ArrayLike<number>[]): { tables: Float32Array; starts: number[] } {
  const tables = new Float32Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  const starts = parts.map((part) => {
    tables.set(part, at);
    return ((at += part.length) - part.length) / 4;
  });
  return { tables, starts };
}
