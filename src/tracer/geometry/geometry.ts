// Lays a scene's shapes out for the tracer: a few that every ray tests, and a store for the rest.
import type { Features } from '../../gpu/assemble.js';
import type { Gpu } from '../../gpu/gpu.js';
import { shapeBounds } from '../../scene/bounds.js';
import { glows, materialOf } from '../../scene/check.js';
import { limits } from '../../scene/limits.js';
import type { Geometry, Material, Scene } from '../../scene/types.js';
import { type Box, union } from '../../scene/vector.js';
import { InputError } from '../../support/input.js';
import type { RenderSettings } from '../options.js';
import { Fields } from './field.js';
import { Frame } from './frame.js';
import { classesOf, listCode } from './list.js';
import { Kind, type LampShape, type Piece, primitiveCount, Primitives } from './primitives.js';
import { type Store, takeStore } from './store.js';

/** Up to here, testing every primitive beats a tree. The size of `listed` in primitives.wgsl. */
export const MOST_LISTED = 32;

/** A shape of the scene. Its place among them is its material's number. */
export interface Body {
  geometry: Geometry;
  material: Material;
  box: Box;
  /** Its place in the scene. */
  index: number;
}

export const boxOf = (bodies: Body[]): Box => union(bodies.map(({ box }) => box));

export interface Layout {
  frame: Frame;
  bodies: Body[];
  listed: Primitives;
  store?: Store;
  fields: Fields;
  lamps: LampShape[];
  features: Features;
  /** The WGSL that is written for this scene. */
  code: string;
}

/** Throws if the scene is too large for the traversal. */
export function checkTraversal(scene: Scene, traversal: RenderSettings['traversal']): void {
  const count = scene.shapes.reduce((sum, shape) => sum + primitiveCount(shape as Geometry), 0);
  if (traversal === 'list' && count > limits.listPrimitives) {
    throw new InputError(
      `options.traversal: 'list' is limited to ${limits.listPrimitives} primitives, not ${count}. Use 'bvh'.`,
    );
  }
}

function chooseListed(bodies: Body[], traversal: RenderSettings['traversal']): Body[] {
  if (traversal === 'bvh') return [];
  const count = (some: Body[]): number => some.reduce((sum, { geometry }) => sum + primitiveCount(geometry), 0);
  const flatShaded = bodies.filter(({ geometry }) => !('normals' in geometry));
  const small = flatShaded.filter(({ geometry }) => primitiveCount(geometry) <= 2);
  // Walls round a crowd of small things would only blur the top of the tree.
  const walls = small.filter(({ geometry }) => geometry.type === 'quad');
  return [flatShaded, small, walls].find((some) => count(some) <= MOST_LISTED) ?? [];
}

export function layOut(gpu: Gpu, scene: Scene, traversal: RenderSettings['traversal']): Layout {
  const all = scene.shapes.map((shape, index): Body => {
    const geometry = Object.fromEntries(Object.entries(shape).filter(([key]) => key !== 'material')) as Geometry;
    return { geometry, material: materialOf(scene, shape), box: shapeBounds(geometry), index };
  });
  const few = chooseListed(all, traversal);
  const rest = all.filter((body) => !few.includes(body));
  // A store's frame depends on nothing else, so that moving the camera or a listed shape rebuilds nothing.
  const boxes = (rest.length > 0 ? rest : all).map(({ box }) => box);
  const frame = Frame.around(boxes, rest.length > 0 ? undefined : scene.camera);

  const fields = new Fields(frame.unit);
  const pieceOf = ({ geometry, material, index }: Body): Piece => ({
    geometry:
      geometry.type === 'sdf' ? { type: 'field', ...fields.add(geometry.sdf, `scene.shapes[${index}].sdf`) } : geometry,
    glows: glows(material),
    isGlass: material.type === 'glass',
  });
  const store = rest.length > 0 ? takeStore(gpu, rest.map(pieceOf), traversal !== 'list', frame) : undefined;
  // Fields go last, where one loop tests them all.
  few.sort((a, b) => Number(a.geometry.type === 'sdf') - Number(b.geometry.type === 'sdf'));
  const listed = new Primitives(few.map(pieceOf), frame, rest.length, store?.lamps.length);

  const kinds = classesOf(listed).reduce((bits, shapeClass) => bits | (1 << (shapeClass >> 1)), store?.kinds ?? 0);
  const features = {
    DISCS: (kinds & (1 << Kind.disc)) > 0,
    SPHERES: (kinds & (1 << Kind.sphere)) > 0,
    FIELDS: (kinds & (1 << Kind.field)) > 0,
    SMOOTH: store?.smooth ?? false,
    STORED: store !== undefined,
    SPLIT_STORE: store !== undefined && store.count > store.part,
    BVH: store !== undefined && store.stack > 0,
    MIXED_TREE: store !== undefined && store.kinds > 1,
  };
  const code = [
    `const LISTED = ${listed.count}u;`,
    store && !features.BVH ? `const STORED_COUNT = ${store.count}u;` : '',
    features.BVH ? `const STACK_SIZE = ${store!.stack};` : '',
    features.SPLIT_STORE ? `const STORE_PART = ${store!.part}u;` : '',
    listCode(listed),
    features.FIELDS ? fields.code() : '',
  ].join('\n');
  const lamps = [...(store?.lamps ?? []), ...listed.lamps];
  return { frame, bodies: [...rest, ...few], listed, store, fields, lamps, features, code };
}
