// Geometry that lives in storage buffers. It is slow to build, so the latest few are kept, on the device too.
import { isDeepStrictEqual } from 'node:util';
import type { Gpu, GpuBuffer } from '../../gpu/gpu.js';
import { buildBvh } from './bvh.js';
import type { Frame } from './frame.js';
import { type LampShape, type Piece, Primitives } from './primitives.js';

const PRIMITIVE_BYTES = 48;
const KEPT_STORES = 4;
/** Beyond the latest store. */
const KEPT_PRIMITIVES = 2_000_000;

export class Store {
  readonly count: number;
  readonly lamps: LampShape[];
  readonly smooth: boolean;
  /** Bit k is set if some primitive has kind k. */
  readonly kinds: number = 0;
  /** 0 without a tree. */
  readonly stack: number = 0;
  /** Round the tree: the low corner, then the high. */
  readonly box: number[] = [];
  /** The squared distance from that box's centre to the farthest corner of a primitive's box. */
  readonly reach2: number = 0;
  /** Primitives in one buffer. */
  readonly part: number;
  readonly buffers: Record<string, GpuBuffer> = {};
  /** Renders in progress. */
  users = 0;

  constructor(
    readonly gpu: Gpu,
    readonly pieces: Piece[],
    readonly hasTree: boolean,
    readonly frame: Frame,
  ) {
    const primitives = new Primitives(pieces, frame);
    ({ count: this.count, lamps: this.lamps, smooth: this.smooth } = primitives);
    let { rows, details } = primitives;
    for (let i = 0; i < this.count; i++) this.kinds |= 1 << (details[4 * i + 3]! >>> 29);
    if (hasTree && this.count > 0) {
      const bvh = buildBvh(primitives.boxes, this.count, (primitive) => primitives.details[4 * primitive + 3]! >>> 28);
      rows = new Float32Array(reorder(new Uint32Array(rows.buffer), bvh.order, 12).buffer);
      details = reorder(details, bvh.order, 4);
      this.stack = 16 * Math.ceil((bvh.stack + 1) / 16);
      this.box = bvh.box;
      this.reach2 = 1.002 * farthestSquared(primitives.boxes, this.count, bvh.box);
      this.buffers.nodes = gpu.buffer(bvh.nodes);
    }
    this.part = 4 * Math.floor(gpu.bindingBytes / (4 * PRIMITIVE_BYTES));
    for (let i = 0; i < 3; i++) {
      this.buffers[`stored${i}`] = gpu.buffer(rows.subarray(12 * i * this.part, 12 * (i + 1) * this.part));
    }
    this.buffers.details = gpu.buffer(details);
  }
}

function farthestSquared(boxes: Float32Array, count: number, whole: number[]): number {
  const centre = [0, 1, 2].map((axis) => (whole[axis]! + whole[3 + axis]!) / 2);
  let most = 0;
  for (let at = 0; at < 6 * count; at += 6) {
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) {
      const side = Math.max(centre[axis]! - boxes[at + axis]!, boxes[at + 3 + axis]! - centre[axis]!);
      sum += side * side;
    }
    if (sum > most) most = sum;
  }
  return most;
}

function reorder(records: Uint32Array, order: Uint32Array, words: number): Uint32Array {
  const sorted = new Uint32Array(order.length * words);
  for (let i = 0; i < order.length; i++) {
    const from = order[i]! * words;
    for (let k = 0; k < words; k++) sorted[i * words + k] = records[from + k]!;
  }
  return sorted;
}

/** Latest first. */
let kept: Store[] = [];

/** The store for these pieces, with one more user. Take that off again when done. */
export function takeStore(gpu: Gpu, pieces: Piece[], hasTree: boolean, frame: Frame): Store {
  const store =
    kept.find((old) => old.gpu === gpu && old.hasTree === hasTree && isDeepStrictEqual(old.pieces, pieces)) ??
    // Its own copy, as the user can reach these arrays through a result's scene.
    new Store(gpu, structuredClone(pieces), hasTree, frame);
  store.users++;
  let primitives = 0;
  kept = [store, ...kept.filter((old) => old !== store && old.gpu === gpu)].filter((each, age) => {
    if (age > 0) primitives += each.count;
    const stays = each.users > 0 || (age < KEPT_STORES && primitives <= KEPT_PRIMITIVES);
    if (!stays) gpu.release(Object.values(each.buffers));
    return stays;
  });
  return store;
}
