// The numbers of `World` in uniforms.wgsl.
import { heuristicParameters } from '../../mis/heuristic.js';
import { cameraAxes } from '../../scene/camera.js';
import { extinction, glows } from '../../scene/check.js';
import type { Color, Scene } from '../../scene/types.js';
import * as v from '../../scene/vector.js';
import { layerNames } from '../film/layers.js';
import { boxOf, type Layout } from '../geometry/geometry.js';
import { shadowMasks } from '../geometry/list.js';
import type { Job } from '../job.js';
import { Light, type Lighting } from '../lights/lighting.js';
import { isSpecular } from '../scattering/materials.js';

const UNLIMITED = 2 ** 31;
/** Measured best on an H100, for meshes of a thousand to a million triangles. */
const TRIP_PERIOD = 3;

export const specularBall = ({ bodies }: Layout): v.Ball =>
  v.ballAround(boxOf(bodies.filter(({ material }) => isSpecular(material))));

/** True if the box reaches into the box round all the glass. */
export function isNearGlass({ bodies }: Layout, box: v.Box): boolean {
  return !v.isEmpty(v.overlap(box, boxOf(bodies.filter(({ material }) => material.type === 'glass'))));
}

export function sceneNumbers({ scene, settings }: Job, layout: Layout, lighting: Lighting): object {
  const { camera, medium, sun, sky, depthFog } = scene;
  const { width, height } = settings;
  const { frame, bodies, store } = layout;
  const { glowBox, strengths } = lighting;
  const light = (color: Color = 0, by = 1): v.Vector => v.times(v.rgb(color), by / lighting.unit);
  const sunAngle = v.radians(sun?.diameterDegrees ?? 1) / 2;

  const air = extinction(medium) > 0 ? medium : undefined;
  const airBox = v.boxAround(air?.bounds ? [air.bounds.min, air.bounds.max] : []);
  const wholeBox = v.union([boxOf(bodies), airBox]);
  const whole = v.ballAround(wholeBox);
  const focus = [specularBall(layout), v.ballAround(airBox)].find(({ radius }) => radius > 0) ?? whole;
  const roomy = ({ center, radius }: v.Ball): number[] => frame.ball({ center, radius: 1.001 * radius || frame.unit });

  const isOpen = strengths[Light.sun]! + strengths[Light.sky]! > 0 || (air !== undefined && !air.bounds);
  const reachable = v.boxAround([wholeBox.min, wholeBox.max, camera.position].map((point) => frame.point(point)));
  const hasOneLight = lighting.lamps.length === 1 && lighting.connectChances[Light.lamp] === 1;
  const [treeMin, treeMax] = [store?.box.slice(0, 3) ?? [], store?.box.slice(3) ?? []];
  // Waiting for a trip pays only if most rays pass the tree by.
  const isTreeSmall = v.length(v.subtract(treeMax, treeMin)) * frame.unit < whole.radius;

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
    cameraNearGlass: Number(isNearGlass(layout, v.boxAt(camera.position, 0))),
    lampsNearGlass: Number(isNearGlass(layout, boxOf(bodies.filter(({ material }) => glows(material))))),
    ...{ treeMin, treeMax, treeReach2: store?.reach2, tripPeriod: isTreeSmall ? TRIP_PERIOD : 1 },
    ...shadowMasks(layout.listed, isOpen ? undefined : reachable, hasOneLight),
    gridMin: frame.point(glowBox.min),
    gridCellsPerLength: v.subtract(glowBox.max, glowBox.min).map((side) => (16 * frame.unit) / side),
    connectChances: lighting.connectChances,
    emitChances: lighting.emitChances,
    lampCount: lighting.lamps.length,
  };
}

/** A guess at a light path's vertices: a couple, and in fog the steps of a walk to its edge or to absorption. */
function verticesPerLightPath({ medium }: Scene): number {
  if (extinction(medium) === 0) return 2;
  const { bounds, albedo, g = 0 } = medium!;
  const thickness = bounds ? extinction(medium) * Math.min(...v.subtract(bounds.max, bounds.min)) : Infinity;
  return Math.max(Math.min(1 + thickness + (thickness ** 2 * (1 - g)) / 8, 1 / (1 - v.luminance(albedo)), 1000), 2);
}

export function estimatorNumbers(job: Job): object {
  const { heuristic, maxBounces, maxDiffuseBounces, model } = job.settings;
  const { shares, estimator } = job.strategy;
  return {
    maxBounces: maxBounces ?? UNLIMITED,
    maxDiffuseBounces: maxDiffuseBounces ?? UNLIMITED,
    // A few bounces are cheap to follow to their end, and then add no noise of their own.
    rouletteBounces: maxBounces === undefined ? 1 : 8,
    // Under 1, so that a path that has lost nothing is left alone.
    rouletteStrength: 0.85,
    oldAge: maxBounces === undefined ? 1024 : UNLIMITED,
    shares,
    shareStarts: shares.map((_, i) => (model === 'one' ? shares.slice(0, i).reduce((a, b) => a + b, 0) : 0)),
    // A camera vertex joins one cached vertex, of the several that a light path has.
    counts: shares.map((share, place) =>
      place === 2 && estimator === 'bidirectional' ? share / verticesPerLightPath(job.scene) : share,
    ),
    ...(typeof heuristic === 'object' && 'wgsl' in heuristic ? {} : heuristicParameters(heuristic)),
    layers: 1 + layerNames(job).length,
  };
}
