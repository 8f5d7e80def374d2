// Writes the WGSL for distance fields. Their numbers go in a table, so fields of the same build share one function.
import { type UserFunction, userFunctionText } from '../../gpu/user-code.js';
import { reachFromAxis, rotation, sdfBounds } from '../../scene/bounds.js';
import type { Sdf, Vec3 } from '../../scene/types.js';
import * as v from '../../scene/vector.js';

export interface Field {
  /** A little larger than the solid. */
  box: v.Box;
  /** The march's smallest step: thinner parts can be missed. */
  step: number;
  functionIndex: number;
  firstRow: number;
}

/** The thinnest measure that a field names. */
function finest(sdf: Sdf): number {
  if ('of' in sdf) return Math.min(...[sdf.of].flat().map(finest)) * (sdf.type === 'transform' ? (sdf.scale ?? 1) : 1);
  if (sdf.type === 'wgsl') return v.ballAround(sdfBounds(sdf)).radius / 100;
  if (sdf.type === 'box') return Math.min(...sdf.halfSize);
  if (sdf.type === 'torus') return sdf.minorRadius;
  return Math.min(sdf.radius, sdf.type === 'cylinder' ? sdf.halfHeight : Infinity);
}

export class Fields {
  /** Four numbers a row. */
  readonly rows: number[] = [];
  readonly userFunctions: UserFunction[] = [];
  private readonly bodies: string[] = [];
  private lines: string[] = [];
  private firstRow = 0;
  private name = '';

  /** `unit` is the length that is 1 in the tracer. */
  constructor(private readonly unit: number) {}

  /** `name` is the scene's field, for errors. */
  add(sdf: Sdf, name: string): Field {
    const tight = sdfBounds(sdf);
    const { center, radius } = v.ballAround(tight);
    const step = Math.max(Math.min(0.05 * finest(sdf), 2e-3 * radius), 4e-5 * radius);
    [this.lines, this.firstRow, this.name] = [[], this.rows.length / 4, name];
    const result = this.distance(sdf, 'p', center);
    const body = [...this.lines, `return ${result};`].join('\n  ');
    if (!this.bodies.includes(body)) this.bodies.push(body);
    return { box: v.grow(tight, 2 * step), step, functionIndex: this.bodies.indexOf(body), firstRow: this.firstRow };
  }

  code(): string {
    if (this.bodies.length === 0) return '';
    const cases = this.bodies.map((_, i) => `${i ? `case ${i}u` : 'default'}: { return field${i}(at, p); }`);
    return [
      ...this.userFunctions.map(userFunctionText),
      ...this.bodies.map((body, i) => `fn field${i}(at: u32, p: vec3f) -> f32 {\n  ${body}\n}`),
      `fn field(which: u32, at: u32, p: vec3f) -> f32 {\n  switch (which) {\n    ${cases.join('\n    ')}\n  }\n}`,
    ].join('\n');
  }

  private bind(expression: string): string {
    return `v${this.lines.push(`let v${this.lines.length + 1} = ${expression};`)}`;
  }

  private row(...values: number[]): string {
    this.rows.push(...[...values, 0, 0, 0].slice(0, 4));
    return this.bind(`fieldRow(at + ${this.rows.length / 4 - 1 - this.firstRow}u)`);
  }

  private lengths(...values: number[]): string {
    return this.row(...values.map((value) => value / this.unit));
  }

  /** `p` is measured from `origin`, which is near the solid. That keeps the digits of one that stands far away. */
  private distance(sdf: Sdf, p: string, origin: Vec3): string {
    const from = (point: Vec3 = [0, 0, 0]): string => `${p} - ${this.lengths(...v.subtract(point, origin))}.xyz`;
    const fold = (of: Sdf[], join: (a: string, b: string) => string): string =>
      of.map((part) => this.bind(this.distance(part, p, origin))).reduce((a, b) => this.bind(join(a, b)));
    switch (sdf.type) {
      case 'sphere': {
        const ball = this.lengths(...v.subtract(sdf.center ?? [0, 0, 0], origin), sdf.radius);
        return `length(${p} - ${ball}.xyz) - ${ball}.w`;
      }
      case 'box':
        return `boxDistance(${from(sdf.center)}, ${this.lengths(...sdf.halfSize)}.xyz)`;
      case 'torus':
        return `torusDistance(${from(sdf.center)}, ${this.lengths(sdf.majorRadius, sdf.minorRadius)}.xy)`;
      case 'capsule':
        return `capsuleDistance(${from(sdf.from)}, ${this.lengths(...v.subtract(sdf.to, sdf.from), sdf.radius)})`;
      case 'cylinder':
        return `cylinderDistance(${from(sdf.center)}, ${this.lengths(sdf.radius, sdf.halfHeight)}.xy)`;
      case 'union':
        return fold(sdf.of, (a, b) => `min(${a}, ${b})`);
      case 'intersection':
        return fold(sdf.of, (a, b) => `max(${a}, ${b})`);
      case 'subtraction':
        return fold(sdf.of, (a, b) => `max(${a}, -${b})`);
      case 'smoothUnion': {
        const blend = this.lengths(sdf.blend);
        return fold(sdf.of, (a, b) => `smoothMinimum(${a}, ${b}, ${blend}.x)`);
      }
      case 'transform': {
        const scale = sdf.scale ?? 1;
        const undo = rotation(sdf.rotateDegrees).map((column) => v.times(column, 1 / scale));
        const rows = undo.map((row) => this.row(...row, scale));
        const inner = this.bind(`vec3f(${rows.map((row) => `dot(${row}.xyz, ${p})`).join(', ')})`);
        const moved = v.subtract(origin, sdf.translate ?? [0, 0, 0]);
        return `${rows[0]}.w * (${this.distance(
          sdf.of,
          inner,
          v.vector((i) => v.dot(undo[i]!, moved)),
        )})`;
      }
      case 'twist': {
        const twist = this.row((sdf.rateDegrees / 360) * this.unit, reachFromAxis(sdfBounds(sdf.of)) / this.unit);
        const straight = this.bind(`untwist(${from()}, ${twist}.x)`);
        // Twisting stretches space by at most this, so dividing by it keeps every step safe.
        const shear = this.bind(`PI * ${twist}.x * max(length(${straight}.xz), ${twist}.y)`);
        return `(${this.distance(sdf.of, straight, [0, 0, 0])}) / (abs(${shear}) + sqrt(1.0 + ${shear} * ${shear}))`;
      }
      case 'wgsl': {
        const known = this.userFunctions.findIndex(({ code }) => code === sdf.code);
        const name = `userField${known < 0 ? this.userFunctions.length : known}`;
        const signature = `fn ${name}(p: vec3f) -> f32`;
        if (known < 0) this.userFunctions.push({ field: `${this.name}.code`, signature, code: sdf.code });
        const place = this.row(...origin, this.unit);
        const { center } = v.ballAround(sdfBounds(sdf));
        const box = `boxDistance(${from(center)}, ${this.lengths(...v.subtract(sdf.bounds.max, center))}.xyz)`;
        return `max(${name}(${p} * ${place}.w + ${place}.xyz) / ${place}.w, ${box})`;
      }
    }
  }
}
