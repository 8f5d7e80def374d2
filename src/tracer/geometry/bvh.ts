// Builds the tree of bvh.wgsl.
import { halfArea, type Run, Splitter } from './sah.js';

const NONE = 0xffffffff;
const WORDS = 16;

export interface Bvh {
  nodes: Uint32Array;
  /** The primitives, in the order that the leaves expect. */
  order: Uint32Array;
  /** The most entries that a ray's stack can need. */
  stack: number;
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
      words[at + 12 + i] = i < children.length ? (leafFor(children[i]!) ?? nodeCount++) : NONE;
    for (let i = 0; i < children.length; i++) {
      if (words[at + 12 + i]! < 2 ** 31) build(words[at + 12 + i]!, children[i]!, waiting + children.length - 1);
    }
  };

  build(0, splitter.measure(0, count), 0);
  return { nodes: words.subarray(0, WORDS * nodeCount), order, stack };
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

const LOW_WORDS = [3, 8, 10];
const HIGH_WORDS = [7, 9, 11];

/** Rounds the children's boxes outwards to the node's grid, with room for the growth of their primitives. */
function writeBoxes(words: Uint32Array, reals: Float32Array, at: number, { bounds }: Run, children: Run[]): void {
  let reach = 0;
  for (let i = 0; i < 6; i++) reach = Math.max(reach, Math.abs(bounds[i]!));
  const room = 2 ** -20 * (1 + reach);
  for (let axis = 0; axis < 3; axis++) {
    const size = (reals[at + 4 + axis] = Math.fround(((bounds[3 + axis]! - bounds[axis]! + 4 * room) * 256) / 255));
    const low = (reals[at + axis] = Math.fround(bounds[axis]! - 2 * room - size)) + size;
    let [lows, highs] = [0, 0];
    for (let i = 0; i < children.length; i++) {
      const child = children[i]!.bounds;
      lows |= Math.max(Math.floor(((child[axis]! - room - low) * 256) / size), 0) << (8 * i);
      highs |= Math.min(Math.ceil(((child[3 + axis]! + room - low) * 256) / size), 255) << (8 * i);
    }
    words[at + LOW_WORDS[axis]!] = lows;
    words[at + HIGH_WORDS[axis]!] = highs;
  }
}
