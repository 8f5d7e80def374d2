import type { Vec3 } from '../types.js';

type Triple = [number, number, number];

export const add = (a: Vec3, b: Vec3): Triple => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const scale = (a: Vec3, by: number): Triple => [a[0] * by, a[1] * by, a[2] * by];
export const subtract = (a: Vec3, b: Vec3): Triple => add(a, scale(b, -1));
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const normalize = (a: Vec3): Triple => scale(a, 1 / Math.hypot(...a));
export const cross = (a: Vec3, b: Vec3): Triple => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
