// Builds the tree of bvh.wgsl.
import { halfArea, type Run, Splitter } from './sah.js';

const NONE = 0xffffffff;
const WORDS = 20;
const CHILDREN = 16;
/** Steps across a node. Half floats hold every whole number up to here. */
const STEPS = 2047;
const halves = Uint16Array.from({ length: STEPS + 1 }, (_, n) => {
  const exponent = 31 - Math.clz32(n);
  return n && ((exponent + 14) << 10) + (n << (10 - exponent));
});

export interface Bvh {
  nodes: Uint32Array;
  /** The primitives, in the order that the leaves expect. */
  order: Uint32Array;
  /** The most entries that a ray's stack can need. */
  stack: number;
  /** Round everything: the low corner, then the high. */
  box: number[];
}

/** Reorders `boxes`. A leaf holds primitives of one class. */
export function buildBvh(boxes: Float32Array, count: number, classOf: (primitive: number) => number): Bvh {
  const splitter = new Splitter(boxes, count);
  const { order } = splitter;
  // Larger leaves keep a vast mesh's nodes within the smallest binding.
  const leafSize = count > 4e6 ? 4 : 2;
  let words = new Uint32Array(WORDS * (1 + (count >> 2)));
  let reals = new Float32Array(words.buffer);
  let nodeCount = 1;
  let stack = 0;

  const leafFor = ({ start, end }: Run): number | undefined => {
    if (end - start > leafSize) return undefined;
    const shapeClass = classOf(order[start]!);
    for (let i = start + 1; i < end; i++) if (classOf(order[i]!) !== shapeClass) return undefined;
    return ((1 << 31) | (shapeClass << 27) | ((end - start - 1) << 24) | start) >>> 0;
  };

  const build = (node: number, run: Run, waiting: number): void => {
    const children = splitInFour(splitter, run);
    stack = Math.max(stack, waiting + children.length - 1);
    if (WORDS * (nodeCount + 4) > words.length) {
      const larger = new Uint32Array(WORDS * Math.ceil(1.5 * nodeCount + 4));
      larger.set(words);
      [words, reals] = [larger, new Float32Array(larger.buffer)];
    }
    const at = WORDS * node;
    writeBoxes(words, reals, at, run, children);
    for (let i = 0; i < 4; i++)
      words[at + CHILDREN + i] = i < children.length ? (leafFor(children[i]!) ?? nodeCount++) : NONE;
    for (let i = 0; i < children.length; i++) {
      if (words[at + CHILDREN + i]! < 2 ** 31)
        build(words[at + CHILDREN + i]!, children[i]!, waiting + children.length - 1);
    }
  };

  const root = splitter.measure(0, count);
  build(0, root, 0);
  const box = root.bounds.slice(0, 6).map((side, i) => (i < 3 ? reals[i]! : side + 2 * reals[3]!));
  return { nodes: words.subarray(0, WORDS * nodeCount), order, stack, box };
}

/** Splits the part with the largest area until there are four. */
function splitInFour(splitter: Splitter, run: Run): Run[] {
  const parts = [run];
  while (parts.length < 4) {
    let [widest, most] = [-1, -1];
    for (let i = 0; i < parts.length; i++) {
      const { start, end, bounds } = parts[i]!;
      const area = end - start > 1 ? halfArea(bounds) : -1;
      if (area > most) [widest, most] = [i, area];
    }
    if (widest < 0) break;
    const halves = splitter.split(parts[widest]!);
    parts[widest] = halves[0];
    parts.push(halves[1]);
  }
  return parts;
}

/** Rounds the children's boxes outwards to the node's grid, with room for the growth of their primitives. */
function writeBoxes(words: Uint32Array, reals: Float32Array, at: number, { bounds }: Run, children: Run[]): void {
  let [reach, longest] = [0, 0];
  for (let axis = 0; axis < 3; axis++) {
    reach = Math.max(reach, -bounds[axis]!, bounds[3 + axis]!);
    longest = Math.max(longest, bounds[3 + axis]! - bounds[axis]!);
  }
  const room = 2 ** -20 * (1 + reach);
  const step = (reals[at + 3] = Math.fround((longest + 4 * room) / STEPS));
  for (let axis = 0; axis < 3; axis++) {
    const origin = (reals[at + axis] = Math.fround(bounds[axis]! - 2 * room));
    for (let i = 0; i < 4; i++) {
      // A missing child's box is inside out.
      const child = children[i]?.bounds;
      const low = child ? Math.max(Math.floor((child[axis]! - room - origin) / step), 0) : STEPS;
      const high = child ? Math.min(Math.ceil((child[3 + axis]! + room - origin) / step), STEPS) : 0;
      words[at + 4 + 4 * axis + (i >> 1)]! |= halves[low]! << (16 * (i & 1));
      words[at + 6 + 4 * axis + (i >> 1)]! |= halves[high]! << (16 * (i & 1));
    }
  }
}
