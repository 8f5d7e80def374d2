/** A point or direction. Right-handed, with +y up. */
export type Vec3 = readonly [number, number, number] | readonly number[];
/** One number for grey, or linear `[r, g, b]`. */
export type Color = number | Vec3;

/** An axis-aligned box. */
export interface Bounds {
  min: Vec3;
  max: Vec3;
}

/** A scene is plain JSON data. */
export interface Scene {
  $schema?: string;
  version?: 1;
  camera: Camera;
  materials?: Record<string, Material>;
  shapes: Shape[];
  /** Dust or fog in the air. There is none inside glass. */
  medium?: Medium;
  /** The constant radiance of the sky. */
  sky?: Color;
  sun?: Sun;
  /** Not physical: blends each pixel towards `color` by 1 − exp(−density · depth), to compare with `medium`. */
  depthFog?: { density: number; color?: Color };
}

export interface Camera {
  position: Vec3;
  target: Vec3;
  /** Default `[0, 1, 0]`. */
  up?: Vec3;
  /** The full vertical angle. */
  fovDegrees: number;
}

export interface Sun {
  /** Points at the sun. */
  direction: Vec3;
  diameterDegrees: number;
  /** On a surface that faces the sun. */
  irradiance: Color;
}

/** A homogeneous scattering substance. Give `sigmaT` or `meanFreePath`. */
export interface Substance {
  /** Extinction per unit length. */
  sigmaT?: number;
  /** 1 / sigmaT. */
  meanFreePath?: number;
  /** The share that a particle scatters. */
  albedo: Color;
  /** Henyey–Greenstein mean cosine, inside (−1, 1). Above 0 is forward. Default 0. */
  g?: number;
}

export interface Medium extends Substance {
  /** A box with no surface. Without it the medium fills all space. */
  bounds?: Bounds;
}

export interface Glow {
  /** Emitted radiance. */
  emission?: Color;
  /** Emit from the front only: outside a solid, or where the corners run anticlockwise. Default false. */
  oneSided?: boolean;
}

export type Material = Glow &
  (
    | { type: 'lambert'; albedo: Color }
    /** Metallic-roughness GGX. `pbrUncoupled` adds its lobes with no coupling, and can reflect more than 1. */
    | { type: 'pbr' | 'pbrUncoupled'; color: Color; metallic?: number; roughness?: number }
    | { type: 'mirror'; color?: Color }
    /** The surface of a closed solid. `interior` makes it milky. */
    | { type: 'glass'; ior: number; interior?: Substance }
  );

export type Numbers = readonly number[] | Float32Array | Float64Array;

export interface MeshData {
  /** x, y, z of each vertex. */
  positions: Numbers;
  /** Three vertices for each triangle. */
  indices: readonly number[] | Uint32Array | Uint16Array;
  /** x, y, z at each vertex, for smooth shading. */
  normals?: Numbers;
}

export type Geometry =
  /** Triangles abc and acd. */
  | { type: 'quad'; corners: readonly Vec3[] }
  | { type: 'sphere'; center: Vec3; radius: number }
  | { type: 'disc'; center: Vec3; normal: Vec3; radius: number }
  | ({ type: 'mesh' } & MeshData)
  /** A solid known only by its distance. */
  | { type: 'sdf'; sdf: Sdf };

/** A mesh in an OBJ, PLY or glTF file. Without `material` it keeps the file's own. */
export interface MeshFile {
  type: 'mesh';
  file: string;
  material?: string | Material;
}

export type Shape = (Geometry & { material: string | Material }) | MeshFile;

/** A signed distance field: negative inside. Primitives stand on the y axis. */
export type Sdf =
  | { type: 'sphere'; center?: Vec3; radius: number }
  | { type: 'box'; center?: Vec3; halfSize: Vec3 }
  | { type: 'torus'; center?: Vec3; majorRadius: number; minorRadius: number }
  | { type: 'capsule'; from: Vec3; to: Vec3; radius: number }
  | { type: 'cylinder'; center?: Vec3; radius: number; halfHeight: number }
  /** A subtraction takes the later shapes out of the first. */
  | { type: 'union' | 'intersection' | 'subtraction'; of: Sdf[] }
  | { type: 'smoothUnion'; of: Sdf[]; blend: number }
  /** Scales, rotates about x, then y, then z, and translates. */
  | { type: 'transform'; of: Sdf; translate?: Vec3; rotateDegrees?: Vec3; scale?: number }
  /** Turns about the y axis by `rateDegrees` for each unit of height. */
  | { type: 'twist'; of: Sdf; rateDegrees: number }
  /** `code` is a WGSL expression in the point `p`, or a function body that returns the distance. */
  | { type: 'wgsl'; code: string; bounds: Bounds };
