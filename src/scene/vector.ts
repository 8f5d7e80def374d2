// Small vectors on the CPU, for setting scenes up.
import type { Color, Vec3 } from './types.js';

export type Vector = [number, number, number];

export interface Box {
  min: Vector;
  max: Vector;
}

export interface Ball {
  center: Vector;
  radius: number;
}

/** The vector whose component on each axis is `component(axis)`. */
export const vector = (component: (axis: number) => number): Vector => [component(0), component(1), component(2)];
export const add = (a: Vec3, b: Vec3): Vector => [a[0]! + b[0]!, a[1]! + b[1]!, a[2]! + b[2]!];
export const subtract = (a: Vec3, b: Vec3): Vector => [a[0]! - b[0]!, a[1]! - b[1]!, a[2]! - b[2]!];
export const times = (a: Vec3, factor: number): Vector => [a[0]! * factor, a[1]! * factor, a[2]! * factor];
export const dot = (a: Vec3, b: Vec3): number => a[0]! * b[0]! + a[1]! * b[1]! + a[2]! * b[2]!;
export const cross = (a: Vec3, b: Vec3): Vector => [
  a[1]! * b[2]! - a[2]! * b[1]!,
  a[2]! * b[0]! - a[0]! * b[2]!,
  a[0]! * b[1]! - a[1]! * b[0]!,
];
export const length = (a: Vec3): number => Math.sqrt(dot(a, a));
export const normalize = (a: Vec3): Vector => times(a, 1 / length(a));
export const rgb = (color: Color): Vector =>
  typeof color === 'number' ? [color, color, color] : [color[0]!, color[1]!, color[2]!];
export const luminance = (color: Color): number => dot(rgb(color), [0.2126, 0.7152, 0.0722]);
export const radians = (degrees: number): number => (degrees * Math.PI) / 180;

/** Two unit vectors that make a right-handed frame with the unit vector `normal` as its third. */
export function tangents(normal: Vec3): [Vector, Vector] {
  const first = normalize(cross(Math.abs(normal[0]!) < 0.6 ? [1, 0, 0] : [0, 1, 0], normal));
  return [first, cross(normal, first)];
}

/** The box round some points. With none, its `min` is above its `max`. */
export function boxAround(points: readonly Vec3[]): Box {
  const box: Box = { min: rgb(Infinity), max: rgb(-Infinity) };
  for (const point of points) stretch(box, point, point);
  return box;
}

function stretch({ min, max }: Box, low: Vec3, high: Vec3): void {
  for (let i = 0; i < 3; i++) {
    if (low[i]! < min[i]!) min[i] = low[i]!;
    if (high[i]! > max[i]!) max[i] = high[i]!;
  }
}

export function union(boxes: Box[]): Box {
  const whole = boxAround([]);
  for (const box of boxes) if (!isEmpty(box)) stretch(whole, box.min, box.max);
  return whole;
}

export const isEmpty = ({ min, max }: Box): boolean => min[0] > max[0] || min[1] > max[1] || min[2] > max[2];
export const boxAt = (center: Vec3, half: Color): Box => ({
  min: subtract(center, rgb(half)),
  max: add(center, rgb(half)),
});
export const overlap = (a: Box, b: Box): Box => ({
  min: vector((i) => Math.max(a.min[i]!, b.min[i]!)),
  max: vector((i) => Math.min(a.max[i]!, b.max[i]!)),
});
export const grow = ({ min, max }: Box, by: number): Box => ({ min: subtract(min, rgb(by)), max: add(max, rgb(by)) });
export const ballAround = (box: Box): Ball =>
  isEmpty(box)
    ? { center: [0, 0, 0], radius: 0 }
    : { center: times(add(box.min, box.max), 0.5), radius: length(subtract(box.max, box.min)) / 2 };
