// Finds glowing surfaces without being told of them: a grid notes where paths hit a glow, and its cells become targets.
import { fromLogCode, logCode } from '../glow/brightness-code.js';
import { Discrete } from '../stats/discrete.js';
import type { Random } from '../stats/random.js';
import { CircleLight, type Light } from './lights.js';
import { type Circle, type Ray, Rectangle } from './ray.js';
import type { Vec2 } from './scene.js';

/** A square of `cells` × `cells`, with its lower left corner at `min`. */
export interface GridLayout {
  min: Vec2;
  side: number;
  cells: number;
}

/** A circle round the hits of one cell, to be aimed at like a lamp. */
export interface Target extends Circle {
  cell: number;
  /** The chance that it is picked. */
  chance: number;
}

/** Glow past this many targets is lit by bounces: noisier, never wrong. */
const MOST_TARGETS = 64;

export class GlowGrid {
  /** For each cell, row by row from the bottom: how many paths hit a glow in it. */
  readonly hits: Float64Array;
  /** The log code of its brightest glow; 0 if it has seen none. */
  readonly codes: Uint32Array;
  /** Left, bottom, right and top of the tightest box round its hits; NaN if it has none. */
  readonly boxes: Float64Array;

  constructor(readonly layout: GridLayout) {
    this.hits = new Float64Array(layout.cells ** 2);
    this.codes = new Uint32Array(layout.cells ** 2);
    this.boxes = new Float64Array(4 * layout.cells ** 2).fill(NaN);
  }

  /** Notes a hit. One outside the grid goes to the nearest cell. */
  note(x: number, y: number, glow: number): void {
    const { min, side, cells } = this.layout;
    const index = (offset: number): number => Math.min(Math.max(Math.floor((offset / side) * cells), 0), cells - 1);
    const cell = index(y - min[1]!) * cells + index(x - min[0]!);
    const point = Rectangle.atPoint(x, y);
    const { left, bottom, right, top } = this.hits[cell]!++ > 0 ? Rectangle.around([this.box(cell), point]) : point;
    this.boxes.set([left, bottom, right, top], 4 * cell);
    this.codes[cell] = Math.max(this.codes[cell]!, logCode(glow));
  }

  box(cell: number): Rectangle {
    return new Rectangle(
      ...(this.boxes.subarray(4 * cell, 4 * cell + 4) as unknown as [number, number, number, number]),
    );
  }

  /** The cells that have hits. */
  found(): number[] {
    const cells: number[] = [];
    for (let cell = 0; cell < this.hits.length; cell++) if (this.hits[cell]! > 0) cells.push(cell);
    return cells;
  }

  /** The cells with hits as targets, scored by brightness × size, which in the plane is roughly their power. */
  targets(margin: number): Target[] {
    const scored = this.found().map((cell) => {
      const { x, y, radius } = this.box(cell).circle;
      return { x, y, radius: radius + margin, cell, score: fromLogCode(this.codes[cell]!) * (radius + margin) };
    });
    const best = scored.sort((a, b) => b.score - a.score).slice(0, MOST_TARGETS);
    const total = best.reduce((sum, { score }) => sum + score, 0);
    return best.map(({ score, ...circle }) => ({ ...circle, chance: score / total }));
  }
}

/** All the targets as one light. Whatever glow a shadow ray then meets counts, whichever target it was aimed at. */
export class TargetsLight implements Light {
  private readonly circles: CircleLight[];
  private readonly picker: Discrete;

  constructor(targets: Target[]) {
    this.circles = targets.map((target) => new CircleLight(target));
    this.picker = new Discrete(targets.map(({ chance }) => chance));
  }

  aim(ray: Ray, random: Random): void {
    this.circles[this.picker.pick(random.next())]!.aim(ray, random);
  }

  /** Fans overlap, so every one that holds the direction adds to its density. */
  density(ray: Ray): number {
    let sum = 0;
    for (let i = 0; i < this.circles.length; i++) sum += this.picker.chances[i]! * this.circles[i]!.density(ray);
    return sum;
  }
}
