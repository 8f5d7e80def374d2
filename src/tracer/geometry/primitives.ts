// Breaks shapes into the primitives of primitives.wgsl.
import { limits } from '../../scene/limits.js';
import type { Geometry, MeshData, Vec3 } from '../../scene/types.js';
import * as v from '../../scene/vector.js';
import { InputError } from '../../support/input.js';
import type { Field } from './field.js';
import type { Frame } from './frame.js';

export const Kind = { triangle: 0, parallelogram: 1, disc: 2, sphere: 3, field: 4 } as const;

/** A shape, with all about its material that changes its primitives. */
export interface Piece {
  geometry: Exclude<Geometry, { type: 'sdf' }> | ({ type: 'field' } & Field);
  glows: boolean;
  /** Its front must be its outside. */
  isGlass: boolean;
}

/** A glowing primitive, in the scene's coordinates. See `Lamp` in lamp.wgsl. */
export interface LampShape {
  kind: number;
  origin: Vec3;
  first: Vec3;
  second: Vec3;
  material: number;
}

/** The most primitives that a shape can become. */
export function primitiveCount(geometry: Piece['geometry'] | Geometry): number {
  if (geometry.type === 'mesh') return geometry.indices.length / 3;
  return geometry.type === 'quad' && !isParallelogram(geometry.corners) ? 2 : 1;
}

function isParallelogram([a, b, c, d]: readonly Vec3[]): boolean {
  return v.length(v.subtract(v.add(a!, c!), v.add(b!, d!))) <= 1e-9 * v.length(v.subtract(a!, c!));
}

/** As `packDirection` in common.wgsl. Never 0, which marks a flat-shaded triangle. */
function packDirection(x: number, y: number, z: number): number {
  const size = Math.abs(x) + Math.abs(y) + Math.abs(z);
  if (!(size > 0)) return 0;
  const a = z < 0 ? (1 - Math.abs(y) / size) * (x < 0 ? -1 : 1) : x / size;
  const b = z < 0 ? (1 - Math.abs(x) / size) * (y < 0 ? -1 : 1) : y / size;
  return ((Math.round(a * 32767) & 0xffff) | (Math.round(b * 32767) << 16)) >>> 0 || 1;
}

/** True if the mesh encloses a volume, with its triangles' fronts on the inside. */
function isInsideOut({ positions: p, indices }: MeshData): boolean {
  const at = (corner: number): v.Vector => v.vector((i) => p[3 * indices[corner]! + i]! - p[3 * indices[0]! + i]!);
  let [volume, area, facing] = [0, 0, v.rgb(0)];
  for (let i = 0; i < indices.length; i += 3) {
    const a = at(i);
    const normal = v.cross(v.subtract(at(i + 1), a), v.subtract(at(i + 2), a));
    volume += v.dot(a, normal);
    area += v.length(normal);
    facing = v.add(facing, normal);
  }
  return volume < 0 && v.length(facing) < 1e-3 * area;
}

/** A vast sphere that passes near the origin, such as a ground, is measured from there: its centre is too far for floats. */
function sphereRows(center: v.Vector, radius: number): number[] {
  const away = v.length(center);
  if (radius < 64 || Math.abs(away - radius) > radius / 16) return [...center, radius];
  return [...center, radius, ...v.times(center, 1 - radius / away), 1, ...v.times(center, -1 / away)];
}

export class Primitives {
  count = 0;
  /** Twelve numbers each: `Primitive`. */
  readonly rows: Float32Array;
  /** Four words each: `details`. */
  readonly details: Uint32Array;
  /** Six numbers each: the low corner, then the high. */
  readonly boxes: Float32Array;
  readonly lamps: LampShape[] = [];
  smooth = false;
  private material: number;
  private glows = false;

  /** Each piece has a material of its own. Materials and lamps are numbered on from the given ones. */
  constructor(
    pieces: Piece[],
    private readonly frame: Frame,
    firstMaterial = 0,
    private readonly firstLamp = 0,
  ) {
    const count = (some: Piece[]): number => some.reduce((sum, { geometry }) => sum + primitiveCount(geometry), 0);
    const lamps = firstLamp + count(pieces.filter(({ glows }) => glows));
    if (lamps > limits.lamps) {
      throw new InputError(`scene.shapes: ${lamps} glowing primitives are past the limit of ${limits.lamps}`);
    }
    const most = count(pieces);
    this.rows = new Float32Array(12 * most);
    this.details = new Uint32Array(4 * most);
    this.boxes = new Float32Array(6 * most);
    this.material = firstMaterial;
    for (const piece of pieces) {
      this.add(piece);
      this.material++;
    }
  }

  private add({ geometry: shape, glows, isGlass }: Piece): void {
    const { frame } = this;
    this.glows = glows;
    if (shape.type === 'mesh') this.addMesh(shape, isGlass && isInsideOut(shape));
    else if (shape.type === 'quad' && !isParallelogram(shape.corners)) {
      this.addMesh({ positions: shape.corners.flat(), indices: [0, 1, 2, 0, 2, 3] }, false);
    } else if (shape.type === 'quad') {
      const [origin, b, c, d] = shape.corners as [Vec3, Vec3, Vec3, Vec3];
      const [first, second] = [v.subtract(b, origin), v.subtract(d, origin)];
      if (this.addCentred(v.times(v.add(origin, c), 0.5), v.times(first, 0.5), v.times(second, 0.5))) {
        this.finish(Kind.parallelogram, { origin, first, second });
      }
    } else if (shape.type === 'disc') {
      const [first, second] = v.tangents(v.normalize(shape.normal)).map((axis) => v.times(axis, shape.radius));
      this.addCentred(shape.center, first!, second!);
      this.finish(Kind.disc, { origin: shape.center, first: first!, second: second! });
    } else if (shape.type === 'sphere') {
      this.rows.set(sphereRows(frame.point(shape.center), shape.radius / frame.unit), 12 * this.count);
      this.setBox(v.boxAt(shape.center, shape.radius * (1 + 1e-5)));
      this.finish(Kind.sphere, { origin: shape.center, first: [shape.radius, 0, 0], second: [0, 0, 0] });
    } else if (!v.isEmpty(shape.box) && shape.step > 0) {
      const { center } = v.ballAround(shape.box);
      const half = v.times(v.subtract(shape.box.max, center), 1 / frame.unit);
      const row = [...frame.point(center), shape.functionIndex, ...half, shape.firstRow, shape.step / frame.unit];
      this.rows.set(row, 12 * this.count);
      this.setBox(shape.box);
      this.finish(Kind.field);
    }
  }

  private setBox({ min, max }: v.Box): void {
    this.boxes.set([...this.frame.point(min), ...this.frame.point(max)], 6 * this.count);
  }

  private finish(kind: number, lamp?: Pick<LampShape, 'origin' | 'first' | 'second'>): void {
    const isLamp = this.glows && lamp;
    const owner = isLamp ? this.firstLamp + this.lamps.length : this.material;
    if (isLamp) this.lamps.push({ kind, material: this.material, ...lamp });
    this.details[4 * this.count++ + 3] = ((2 * kind + Number(this.glows)) << 28) | owner;
  }

  private addCentred(center: Vec3, first: Vec3, second: Vec3): boolean {
    const { frame } = this;
    const flat = [center, v.add(center, first), v.add(center, second)].flatMap((point) => frame.point(point));
    if (!this.addFlat(Float64Array.from(flat), false)) return false;
    this.setBox(
      v.boxAt(
        center,
        v.vector((i) => (1 + 1e-5) * (Math.abs(first[i]!) + Math.abs(second[i]!))),
      ),
    );
    return true;
  }

  private addMesh({ positions, indices, normals }: MeshData, flip: boolean): void {
    const { origin, unit } = this.frame;
    const corners = new Float64Array(9);
    const packed = new Uint32Array(normals ? normals.length / 3 : 0);
    for (let i = 0; i < packed.length; i++) {
      packed[i] = packDirection(normals![3 * i]!, normals![3 * i + 1]!, normals![3 * i + 2]!);
    }
    this.smooth ||= packed.length > 0;
    for (let i = 0; i < indices.length; i += 3) {
      const [a, b, c] = [indices[i]!, indices[flip ? i + 2 : i + 1]!, indices[flip ? i + 1 : i + 2]!];
      for (let axis = 0; axis < 3; axis++) {
        corners[axis] = (positions[3 * a + axis]! - origin[axis]!) / unit;
        corners[3 + axis] = (positions[3 * b + axis]! - origin[axis]!) / unit;
        corners[6 + axis] = (positions[3 * c + axis]! - origin[axis]!) / unit;
      }
      if (!this.addFlat(corners, true)) continue;
      if (normals && packed[a] && packed[b] && packed[c]) {
        this.details[4 * this.count] = packed[a];
        this.details[4 * this.count + 1] = packed[b];
        this.details[4 * this.count + 2] = packed[c];
      }
      this.finish(Kind.triangle, this.glows ? lampTriangle(positions, a, b, c) : undefined);
    }
  }

  /**
   * Writes the rows and box of the flat primitive whose coordinates are 0, 0 at the first point and 1 at each other.
   * It is grown by a few roundings, so that no ray slips between neighbours. False if it has no area.
   */
  private addFlat(p: Float64Array, isTriangle: boolean): boolean {
    const [x, y, z] = [p[0]!, p[1]!, p[2]!];
    const [ax, ay, az] = [p[3]! - x, p[4]! - y, p[5]! - z];
    const [bx, by, bz] = [p[6]! - x, p[7]! - y, p[8]! - z];
    const [nx, ny, nz] = [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
    const [a2, b2, n2] = [ax * ax + ay * ay + az * az, bx * bx + by * by + bz * bz, nx * nx + ny * ny + nz * nz];
    if (!(n2 > 1e-24 * a2 * b2 && n2 > 1e-60)) return false;
    const inverse = 1 / Math.sqrt(n2);
    let reach = 0;
    for (let i = 0; i < 9; i++) reach = Math.max(reach, Math.abs(p[i]!));
    const rounding = 2 ** -21 * (1 + reach);

    // A lamp's area must stay the one that it is sampled with.
    const most = this.glows ? 1e-5 : 2e-3;
    const growU = Math.min(rounding * Math.sqrt(b2) * inverse, most);
    const growV = Math.min(rounding * Math.sqrt(a2) * inverse, most);
    const growW = Math.min(rounding * Math.sqrt(Math.abs(a2 + b2 - 2 * (ax * bx + ay * by + az * bz))) * inverse, most);
    const shrinkU = 1 / (1 + growU + (isTriangle ? growV + growW : 0));
    const shrinkV = isTriangle ? shrinkU : 1 / (1 + growV);
    const [ux, uy, uz] = [(by * nz - bz * ny) / n2, (bz * nx - bx * nz) / n2, (bx * ny - by * nx) / n2];
    const [vx, vy, vz] = [(ny * az - nz * ay) / n2, (nz * ax - nx * az) / n2, (nx * ay - ny * ax) / n2];

    const { rows, boxes } = this;
    let at = 12 * this.count;
    rows[at++] = nx * inverse;
    rows[at++] = ny * inverse;
    rows[at++] = nz * inverse;
    rows[at++] = (nx * x + ny * y + nz * z) * inverse;
    rows[at++] = ux * shrinkU;
    rows[at++] = uy * shrinkU;
    rows[at++] = uz * shrinkU;
    rows[at++] = ((isTriangle ? growU : 0) - ux * x - uy * y - uz * z) * shrinkU;
    rows[at++] = vx * shrinkV;
    rows[at++] = vy * shrinkV;
    rows[at++] = vz * shrinkV;
    rows[at] = ((isTriangle ? growV : 0) - vx * x - vy * y - vz * z) * shrinkV;
    for (let axis = 0; axis < 3; axis++) {
      boxes[6 * this.count + axis] = Math.min(p[axis]!, p[3 + axis]!, p[6 + axis]!);
      boxes[6 * this.count + 3 + axis] = Math.max(p[axis]!, p[3 + axis]!, p[6 + axis]!);
    }
    return true;
  }
}

function lampTriangle(
  positions: MeshData['positions'],
  ...corners: number[]
): Pick<LampShape, 'origin' | 'first' | 'second'> {
  const [origin, b, c] = corners.map((corner) => v.vector((axis) => positions[3 * corner + axis]!));
  return { origin: origin!, first: v.subtract(b!, origin!), second: v.subtract(c!, origin!) };
}
