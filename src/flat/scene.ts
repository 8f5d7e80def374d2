import type { Glow } from '../scene/types.js';

/** A point or direction in the plane, with +y up. */
export type Vec2 = readonly [number, number] | readonly number[];

/** An axis-aligned rectangle. */
export interface FlatBounds {
  min: Vec2;
  max: Vec2;
}

/** A scene of the flat world. It has the keys of a 3D scene, with 2D points and one grey channel. */
export interface FlatScene {
  version?: 1;
  camera: FlatCamera;
  materials?: Record<string, FlatMaterial>;
  shapes: readonly FlatShape[];
  /** Dust in the air, in a box with no surface. Without `bounds` it fills the plane. There is none inside glass. */
  medium?: FlatSubstance & { bounds?: FlatBounds };
  /** The constant radiance of the sky. */
  sky?: number;
  /** `direction` points at the sun; `irradiance` is on a surface that faces it. */
  sun?: { direction: Vec2; diameterDegrees: number; irradiance: number };
}

/**
 * Give `fovDegrees` with `target` or `headingDegrees`; pixel 0 is then at the viewer's left. Or give `film`, a line in
 * the scene that the pixels divide evenly. Rays then start at that line, so nothing before it hides it.
 */
export interface FlatCamera {
  position: Vec2;
  target?: Vec2;
  /** Anticlockwise from +x. */
  headingDegrees?: number;
  /** The full angle. */
  fovDegrees?: number;
  film?: { from: Vec2; to: Vec2 };
}

/** A homogeneous scattering substance. Give `sigmaT` or `meanFreePath`. */
export interface FlatSubstance {
  sigmaT?: number;
  meanFreePath?: number;
  /** The share that a particle scatters. */
  albedo: number;
  /** The mean cosine of the wrapped Cauchy phase function, inside (−1, 1). Default 0. */
  g?: number;
}

/** The front of a `oneSided` segment is on the right, going from `from` to `to`; a solid's is its outside. */
export type FlatMaterial = Pick<Glow, 'oneSided'> & { emission?: number } & (
    | { type: 'lambert'; albedo: number }
    /** A Gaussian lobe round the mirror direction, with a standard deviation of `sigma` radians. */
    | { type: 'glossy'; albedo: number; sigma: number }
    /** A glossy lobe of sigma 2·roughness² over a Lambertian base. */
    | { type: 'pbr'; color: number; metallic?: number; roughness?: number }
    | { type: 'mirror'; color?: number }
    /** The surface of a solid. `interior` makes it milky. Where solids overlap, the later one fills the overlap. */
    | { type: 'glass'; ior: number; interior?: FlatSubstance }
    /** A lamp that reflects nothing. */
    | { type: 'glow'; emission: number }
  );

/** The distance from (x, y) to a shape's outline, negative inside. */
export type DistanceFunction = (x: number, y: number) => number;

export type FlatGeometry =
  | { type: 'disc'; center: Vec2; radius: number }
  | { type: 'box'; center: Vec2; halfSize: Vec2 }
  /** With a `radius` it is a solid bar with round ends. */
  | { type: 'segment'; from: Vec2; to: Vec2; radius?: number }
  /** Closed, and may be concave. */
  | { type: 'polygon'; points: readonly Vec2[] }
  /** Sphere-traced. Without `bounds`, its outline is looked for within 1,000 of the origin. */
  | { type: 'sdf'; distance: DistanceFunction; bounds?: FlatBounds };

export type FlatShape = FlatGeometry & { material: string | FlatMaterial };
