import { Camera } from './camera.js';
import { type Dust, dustOf } from './dust.js';
import { Sun } from './lights.js';
import { scattererOf } from './materials/material.js';
import type { Scatterer } from './materials/scatterer.js';
import { EVERYWHERE, type Ray, type Rectangle } from './ray.js';
import type { FlatMaterial, FlatScene } from './scene.js';
import { materialOf } from './schema.js';
import { boxChain } from './shapes/box.js';
import { Cluster } from './shapes/cluster.js';
import { outlineOf } from './shapes/outline.js';
import type { Outline } from './shapes/piece.js';
import { Polyline } from './shapes/polygon.js';

/** What fills a part of the plane: air, or the inside of a glass shape. */
export interface Filling {
  ior: number;
  dust: Dust | undefined;
}

/** A shape with its material. */
export interface Body {
  outline: Outline;
  material: FlatMaterial;
  scatterer: Scatterer | undefined;
  emission: number;
  oneSided: boolean;
  /** Set for glass. */
  inside: Filling | undefined;
}

/** A checked scene, made ready to trace. */
export class World {
  readonly camera: Camera;
  readonly bodies: Body[];
  readonly surfaces: Cluster;
  readonly air: Filling;
  readonly sky: number;
  readonly sun: Sun | undefined;
  /** A ray starts this far off the surface that it leaves, so that rounding cannot put it behind. */
  readonly nudge: number;
  /** Where the glass bodies are, if there are any. */
  private readonly solids: Cluster<{ bounds: Rectangle; index: number }> | undefined;

  constructor(readonly scene: FlatScene) {
    this.camera = new Camera(scene.camera);
    this.bodies = scene.shapes.map((shape, index) => {
      const material = materialOf(scene, shape);
      const { emission = 0, oneSided = false } = material;
      let outline = outlineOf(shape, index, 'scene.shapes');
      // A glowing box is aimed at edge by edge.
      if (shape.type === 'box' && emission > 0) outline = new Polyline(index, boxChain(outline.bounds));
      const inside = material.type === 'glass' ? { ior: material.ior, dust: dustOf(material.interior) } : undefined;
      return { outline, material, scatterer: scattererOf(material), emission, oneSided, inside };
    });
    this.surfaces = new Cluster(this.bodies.flatMap(({ outline }) => outline.pieces));
    // A distance function's bounds hold only its outline: its inside may be endless, like water under its surface.
    const solids = this.bodies.flatMap(({ inside, outline }, index) =>
      inside ? { bounds: scene.shapes[index]!.type === 'sdf' ? EVERYWHERE : outline.bounds, index } : [],
    );
    this.solids = solids.length > 0 ? new Cluster(solids) : undefined;
    this.air = { ior: 1, dust: dustOf(scene.medium) };
    this.sky = scene.sky ?? 0;
    this.sun = scene.sun?.irradiance ? new Sun(scene.sun) : undefined;
    const { left, bottom, right, top } = this.surfaces.bounds;
    this.nudge = 1e-11 * Math.max(-left, -bottom, right, top, 0);
  }

  /** What fills the plane at a point. */
  fillingAt(x: number, y: number): Filling {
    if (!this.solids) return this.air;
    let last = -1;
    this.solids.forEachAt(x, y, ({ index }) => {
      if (index > last && this.bodies[index]!.outline.holds(x, y)) last = index;
    });
    return last < 0 ? this.air : this.bodies[last]!.inside!;
  }

  /** The radiance that the surface at the ray's end sends back along it. The ray's normal must be set. */
  glowAt(ray: Ray): number {
    const { emission, oneSided } = this.bodies[ray.piece!.shape]!;
    return oneSided && ray.cosine > 0 ? 0 : emission;
  }
}
