import type { Camera, Vec3 } from './types.js';
import * as v from './vector.js';

/** A pinhole camera's unit axes, and a pixel's side on a film at distance 1. */
export function cameraAxes(
  { position, target, up = [0, 1, 0], fovDegrees }: Camera,
  height: number,
): { forward: v.Vector; right: v.Vector; up: v.Vector; pixelSize: number } {
  const forward = v.normalize(v.subtract(target, position));
  const right = v.normalize(v.cross(forward, up));
  return { forward, right, up: v.cross(right, forward), pixelSize: (2 * Math.tan(v.radians(fovDegrees) / 2)) / height };
}

/** Where a point appears, in pixels with y down, and the pixels that a unit length spans there. NaN behind the camera. */
export function project(
  camera: Camera,
  { width, height }: { width: number; height: number },
  point: Vec3,
): { x: number; y: number; scale: number } {
  const { forward, right, up, pixelSize } = cameraAxes(camera, height);
  const offset = v.subtract(point, camera.position);
  const scale = v.dot(offset, forward) > 0 ? 1 / (v.dot(offset, forward) * pixelSize) : NaN;
  return { x: width / 2 + v.dot(offset, right) * scale, y: height / 2 - v.dot(offset, up) * scale, scale };
}
