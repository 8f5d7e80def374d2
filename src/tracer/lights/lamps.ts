// Lamps and their tree, as the rows that lamp.wgsl and lamp-tree.wgsl read.
import { cameraAxes } from '../../scene/camera.js';
import { extinction } from '../../scene/check.js';
import type { Material, Scene, Vec3 } from '../../scene/types.js';
import * as v from '../../scene/vector.js';
import { putRow } from '../core/rows.js';
import type { Frame } from '../geometry/frame.js';
import { Kind, type LampShape } from '../geometry/primitives.js';

export interface Lamp extends LampShape {
  area: number;
  ball: v.Ball;
  source: Material;
  /** The share of its light paths that leave its front. */
  frontShare: number;
  /** Luminance times area, over the sides that can be seen. */
  power: number;
  /** Its own image comes from lamp-splats.wgsl. */
  isSplatted: boolean;
}

/** `eye` decides which side of an opaque sphere matters. */
export function describeLamp(shape: LampShape, source: Material, eye: Vec3): Lamp {
  const { kind, origin, first, second } = shape;
  const spanned = v.length(v.cross(first, second));
  const area = [spanned / 2, spanned, Math.PI * spanned, 4 * Math.PI * first[0]! ** 2][kind]!;
  const isRound = kind === Kind.disc || kind === Kind.sphere;
  const ball = isRound
    ? { center: v.rgb(origin), radius: v.length(first) }
    : {
        center: v.add(origin, v.times(v.add(first, second), kind === Kind.triangle ? 1 / 3 : 1 / 2)),
        radius: Math.sqrt(v.dot(first, first) + v.dot(second, second)) / 2,
      };
  const isClosed = kind === Kind.sphere && source.type !== 'glass';
  const frontShare = source.oneSided ? 1 : isClosed ? Number(v.length(v.subtract(eye, origin)) > ball.radius) : 0.5;
  const power = v.luminance(source.emission!) * area * (frontShare === 0.5 ? 2 : 1);
  return {
    kind,
    origin,
    first,
    second,
    material: shape.material,
    area,
    ball,
    source,
    frontShare,
    power,
    isSplatted: false,
  };
}

export function lampTables(
  lamps: Lamp[],
  frame: Frame,
  lightUnit: number,
): { lamps: Float32Array; tree: Float32Array } {
  const power = lamps.reduce((sum, lamp) => sum + lamp.power, 0);
  const rows = new Float32Array(24 * lamps.length);
  const tree = new Float32Array(12 * lamps.length);
  const ranked = lamps.map((_, index) => index);
  const centres = [0, 1, 2].map((axis) => lamps.map(({ ball }) => ball.center[axis]!));

  /** Ranks the lamps from `start` to `end`, and returns their box and share of the power. */
  const build = (start: number, end: number): { box: v.Box; share: number } => {
    if (end - start === 1) {
      const lamp = lamps[ranked[start]!]!;
      const { origin, first, second, source } = lamp;
      const normal = lamp.kind === Kind.sphere ? [0, 0, 1] : v.normalize(v.cross(first, second));
      const at = 24 * ranked[start]!;
      putRow(rows, at, frame.point(origin), lamp.kind);
      putRow(rows, at + 4, v.times(first, 1 / frame.unit), lamp.area / frame.unit ** 2);
      putRow(rows, at + 8, v.times(second, 1 / frame.unit), lamp.material);
      putRow(rows, at + 12, normal, start);
      putRow(rows, at + 16, v.times(v.rgb(source.emission!), 1 / lightUnit), Number(source.oneSided ?? false));
      putRow(rows, at + 20, [lamp.frontShare, lamp.power / power, Number(lamp.isSplatted)], 0);
      tree[12 * start + 10] = ranked[start]!;
      return { box: v.boxAt(lamp.ball.center, lamp.ball.radius / Math.sqrt(3)), share: lamp.power / power };
    }
    const { min, max } = v.boxAround(ranked.slice(start, end).map((index) => lamps[index]!.ball.center));
    const extents = v.subtract(max, min);
    const along = centres[extents.findIndex((extent) => extent >= Math.max(...extents) * (1 - 1e-9))]!;
    const sorted = ranked.slice(start, end).sort((a, b) => along[a]! - along[b]!);
    for (let i = start; i < end; i++) ranked[i] = sorted[i - start]!;
    const split = (start + end) >> 1;
    const halves = [build(start, split), build(split, end)];
    const share = halves[0]!.share + halves[1]!.share;
    halves.forEach((half, side) => {
      const { center, radius } = v.ballAround(half.box);
      putRow(tree, 12 * split + 4 * side, frame.point(center), (radius / frame.unit) ** 2);
      // A share too small for a float would make the choice 0 / 0.
      tree[12 * split + 8 + side] = Math.max(half.share / share, 1e-30);
    });
    return { box: v.union(halves.map(({ box }) => box)), share };
  };

  if (lamps.length > 0) build(0, lamps.length);
  return { lamps: rows, tree };
}

/** Camera samples for each point that lamp-splats.wgsl draws, at most. */
export const SAMPLES_PER_SPLAT = 64;

/** Marks the lamps that would get clearly more splats than camera rays. */
export function markSplattedLamps(
  lamps: Lamp[],
  { camera, medium }: Scene,
  size: { width: number; height: number },
): void {
  const power = lamps.reduce((sum, lamp) => sum + lamp.power, 0);
  const { forward, pixelSize } = cameraAxes(camera, size.height);
  // In clear air camera rays get a lamp's inside exactly, so splats pay only while it is mostly edge.
  const mostPixels = Math.min(
    (size.width * size.height) / (2 * SAMPLES_PER_SPLAT),
    extinction(medium) > 0 ? Infinity : 128,
  );
  for (const lamp of lamps) {
    const offset = v.subtract(lamp.ball.center, camera.position);
    const depth = v.dot(offset, forward);
    const facing =
      lamp.kind === Kind.sphere
        ? 1 / 4
        : Math.abs(v.dot(v.normalize(v.cross(lamp.first, lamp.second)), v.normalize(offset)));
    const pixels = (lamp.area * facing) / (depth * pixelSize) ** 2;
    lamp.isSplatted = depth > 2 * lamp.ball.radius && pixels <= (mostPixels * lamp.power) / power;
  }
}
