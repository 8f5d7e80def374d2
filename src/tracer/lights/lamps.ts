// Lamps and their tree, as the rows that lamp.wgsl and lamp-tree.wgsl read.
import { cameraAxes } from '../../scene/camera.js';
import { extinction } from '../../scene/check.js';
import type { Material, Scene, Vec3 } from '../../scene/types.js';
import * as v from '../../scene/vector.js';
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
  isSplatted?: boolean;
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
  return { ...shape, area, ball, source, frontShare, power };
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

  /** Ranks the lamps from `start` to `end`, and returns their box and share of the power. */
  const build = (start: number, end: number): { box: v.Box; share: number } => {
    if (end - start === 1) {
      const lamp = lamps[ranked[start]!]!;
      const { origin, first, second, source } = lamp;
      const normal = lamp.kind === Kind.sphere ? [0, 0, 1] : v.normalize(v.cross(first, second));
      const row = [
        ...[...frame.point(origin), lamp.kind],
        ...[...v.times(first, 1 / frame.unit), lamp.area / frame.unit ** 2],
        ...[...v.times(second, 1 / frame.unit), lamp.material],
        ...[...normal, start],
        ...[...v.times(v.rgb(source.emission!), 1 / lightUnit), Number(source.oneSided ?? false)],
        ...[lamp.frontShare, lamp.power / power, Number(lamp.isSplatted ?? false)],
      ];
      rows.set(row, 24 * ranked[start]!);
      tree[12 * start + 10] = ranked[start]!;
      return { box: v.boxAt(lamp.ball.center, lamp.ball.radius / Math.sqrt(3)), share: lamp.power / power };
    }
    const centreOf = (index: number): v.Vector => lamps[index]!.ball.center;
    const some = ranked.slice(start, end);
    const { min, max } = v.boxAround(some.map(centreOf));
    const extents = v.subtract(max, min);
    const axis = extents.findIndex((extent) => extent >= Math.max(...extents) * (1 - 1e-9));
    some.sort((a, b) => centreOf(a)[axis]! - centreOf(b)[axis]!).forEach((index, i) => (ranked[start + i] = index));
    const split = (start + end) >> 1;
    const halves = [build(start, split), build(split, end)];
    const balls = halves.map(({ box }) => frame.ball(v.ballAround(box)));
    // A share too small for a float would make its lamps impossible, and the choice 0 / 0.
    const shares = halves.map(({ share }) => Math.max(share / (halves[0]!.share + halves[1]!.share), 1e-30));
    tree.set([...balls.flatMap(([x, y, z, radius]) => [x!, y!, z!, radius! ** 2]), ...shares], 12 * split);
    return { box: v.union(halves.map(({ box }) => box)), share: halves[0]!.share + halves[1]!.share };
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
