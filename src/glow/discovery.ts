// The CPU's half of finding the glow: between passes, the grid of glow.wgsl becomes targets.
import type { Gpu, GpuBuffer } from '../gpu/gpu.js';
import * as v from '../scene/vector.js';
import { packTargets } from '../tracer/core/uniforms.js';
import type { Stage } from '../tracer/stage.js';
import { fromLogCode } from './brightness-code.js';
import { chooseTargets, type GlowCell, type Target } from './targets.js';

const GRID = 16;
const CELLS = GRID ** 3;
const CELL_WORDS = 7;
const CELL_STEPS = 65_536;

/** A list of balls to aim at, brightest first. */
export interface GlowTargets {
  /** Samples a pixel when the list was made. 0 during scouting, whose samples are thrown away. */
  spp: number;
  /** x, y, z of each. */
  centers: Float32Array;
  radii: Float32Array;
  /** They sum to 1. */
  chances: Float32Array;
}

/** What discovery found. The grid has 16³ cells over `bounds`, with x running fastest, then y. */
export interface GlowRecord {
  bounds: v.Box;
  /** The log code of each cell's brightest glow. 0 means never seen. */
  codes: Uint32Array;
  /** The low and high corners of each cell's hits: six numbers, NaN if it has none. */
  boxes: Float32Array;
  /** The targets that the last pass used. */
  targets: GlowTargets;
  /** Every list, oldest first. */
  history: GlowTargets[];
}

export class Discovery {
  readonly grid: GpuBuffer;
  readonly buffers: Record<string, GpuBuffer>;
  readonly history: GlowTargets[] = [];
  private score = 0;
  /** Lists in a row that were no different from the one before. */
  private steadyLists = 0;

  constructor(
    private readonly gpu: Gpu,
    private readonly stage: Stage,
  ) {
    this.grid = gpu.buffer(4 * CELLS * CELL_WORDS);
    this.buffers = { glowGrid: this.grid, targets: gpu.buffer(this.pack([])) };
  }

  /** True once further notes would teach nothing, and only slow the passes down. */
  get isSettled(): boolean {
    return this.steadyLists >= 3;
  }

  /** Makes new targets for the passes that follow. True if they have stopped growing. */
  learn(grid: Uint32Array, spp: number): boolean {
    const cellSide = v.ballAround(this.stage.lighting.glowBox).radius / GRID;
    const smallest = this.stage.lighting.glowing.reduce(
      (least, { box }) => Math.min(least, v.ballAround(box).radius),
      Infinity,
    );
    const targets = chooseTargets([...this.cells(grid).values()], Math.min(0.5 * cellSide, 0.15 * smallest));
    this.gpu.write(this.buffers.targets!, this.pack(targets));
    this.history.push(describe(targets, spp));
    const before = this.score;
    this.score = totalScore(targets);
    this.steadyLists = before > 0 && Math.abs(this.score / before - 1) < 0.05 ? this.steadyLists + 1 : 0;
    return this.steadyLists > 0;
  }

  record(grid: Uint32Array): GlowRecord {
    const boxes = new Float32Array(6 * CELLS).fill(NaN);
    for (const [cell, { box }] of this.cells(grid)) boxes.set([...box.min, ...box.max], 6 * cell);
    const codes = Uint32Array.from({ length: CELLS }, (_, cell) => grid[CELL_WORDS * cell]!);
    const targets = this.history.at(-1) ?? describe([], 0);
    return { bounds: this.stage.lighting.glowBox, codes, boxes, targets, history: [...this.history] };
  }

  release(): void {
    this.gpu.release(Object.values(this.buffers));
  }

  private cells(grid: Uint32Array): Map<number, GlowCell> {
    const { min, max } = this.stage.lighting.glowBox;
    const cells = new Map<number, GlowCell>();
    for (let cell = 0; cell < CELLS; cell++) {
      const at = CELL_WORDS * cell;
      if (grid[at] === 0) continue;
      const place = (axis: number, steps: number): number =>
        min[axis]! +
        ((max[axis]! - min[axis]!) * ((Math.floor(cell / GRID ** axis) % GRID) + steps / CELL_STEPS)) / GRID;
      const box = {
        min: v.vector((axis) => place(axis, CELL_STEPS - grid[at + 1 + axis]!)),
        max: v.vector((axis) => place(axis, grid[at + 4 + axis]!)),
      };
      cells.set(cell, { box, brightness: fromLogCode(grid[at]!) });
    }
    return cells;
  }

  private pack(found: Target[]): Uint32Array {
    // With no camera paths to light what is not yet found, one ball must hold all the glow.
    const everything = { ...v.ballAround(this.stage.lighting.glowBox), score: totalScore(found) / 4 || 1 };
    const targets = this.stage.features.CAMERA_SCATTERS ? found : [...found.slice(0, 63), everything];
    const balls = targets.map((target) => this.stage.layout.frame.ball(target));
    let sum = 0;
    const chances = chancesOf(targets).map((chance, i) => [
      chance,
      (sum += chance),
      chance / (2 * Math.PI * balls[i]![3]!) ** 2,
      0,
    ]);
    return packTargets({ count: targets.length, balls: balls.flat(), chances: chances.flat() });
  }
}

const totalScore = (targets: Target[]): number => targets.reduce((sum, { score }) => sum + score, 0);

/** By score, but never so small that a float's running sum would lose it. */
function chancesOf(targets: Target[]): number[] {
  const total = totalScore(targets);
  return targets.map(({ score }) => (0.99 * score) / total + 0.01 / targets.length);
}

function describe(targets: Target[], spp: number): GlowTargets {
  return {
    spp,
    centers: Float32Array.from(targets.flatMap(({ center }) => center)),
    radii: Float32Array.from(targets, ({ radius }) => radius),
    chances: Float32Array.from(chancesOf(targets)),
  };
}
