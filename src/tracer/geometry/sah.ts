// Splits runs of boxes by the surface area heuristic, with binning (Wald 2007).

const BINS = 16;
/** Above this many boxes in all, only the longest axis is tried, and a run of a few is cut in its middle. */
const THOROUGH = 100_000;
const FEW = 8;
/** A longer run is judged by a sample of about this many boxes. */
const SAMPLE = 512;

/** Boxes `start` to `end`. `bounds` is their box, and then the box of their doubled centres. */
export interface Run {
  start: number;
  end: number;
  bounds: number[];
}

/** Half the surface area of the box at the start of `b`. */
export function halfArea(b: ArrayLike<number>): number {
  const [x, y, z] = [b[3]! - b[0]!, b[4]! - b[1]!, b[5]! - b[2]!];
  return x * y + y * z + z * x;
}

/** Reorders the boxes in place as it splits them. */
export class Splitter {
  /** Where each box was at first. */
  readonly order: Uint32Array;
  private readonly binBoxes = new Float32Array(6 * BINS);
  private readonly binCounts = new Uint32Array(BINS);
  private readonly costsAbove = new Float64Array(BINS);
  private bestBin = 0;

  constructor(
    private readonly boxes: Float32Array,
    count: number,
  ) {
    this.order = new Uint32Array(count);
    for (let i = 0; i < count; i++) this.order[i] = i;
  }

  measure(start: number, end: number): Run {
    const { boxes } = this;
    let [x0, y0, z0, x1, y1, z1] = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
    let [cx0, cy0, cz0, cx1, cy1, cz1] = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
    for (let at = 6 * start; at < 6 * end; at += 6) {
      const [a, b, c] = [boxes[at]!, boxes[at + 1]!, boxes[at + 2]!];
      const [d, e, f] = [boxes[at + 3]!, boxes[at + 4]!, boxes[at + 5]!];
      if (a < x0) x0 = a;
      if (b < y0) y0 = b;
      if (c < z0) z0 = c;
      if (d > x1) x1 = d;
      if (e > y1) y1 = e;
      if (f > z1) z1 = f;
      if (a + d < cx0) cx0 = a + d;
      if (b + e < cy0) cy0 = b + e;
      if (c + f < cz0) cz0 = c + f;
      if (a + d > cx1) cx1 = a + d;
      if (b + e > cy1) cy1 = b + e;
      if (c + f > cz1) cz1 = c + f;
    }
    return { start, end, bounds: [x0, y0, z0, x1, y1, z1, cx0, cy0, cz0, cx1, cy1, cz1] };
  }

  /** The run must hold at least two boxes. */
  split(run: Run): [Run, Run] {
    const { start, end, bounds } = run;
    let middle = (start + end) >> 1;
    if (end - start > 2) {
      const bins = Math.min(end - start, BINS);
      const longest = Math.max(bounds[9]! - bounds[6]!, bounds[10]! - bounds[7]!, bounds[11]! - bounds[8]!);
      let [bestCost, bestAxis, bestBin, bestScale] = [Infinity, -1, 0, 0];
      for (let axis = 0; axis < 3; axis++) {
        const extent = bounds[9 + axis]! - bounds[6 + axis]!;
        if (!(extent > 0) || (this.order.length > THOROUGH && extent < longest)) continue;
        const scale = (bins * (1 - 1e-9)) / extent;
        this.bestBin = bins / 2;
        const cost = this.order.length > THOROUGH && end - start <= FEW ? 0 : this.cheapestCut(run, axis, bins, scale);
        if (cost < bestCost) [bestCost, bestAxis, bestBin, bestScale] = [cost, axis, this.bestBin, scale];
      }
      if (bestAxis >= 0) middle = this.partition(run, bestAxis, bestScale, bestBin);
    }
    return [this.measure(start, middle), this.measure(middle, end)];
  }

  /** Returns the cost, and leaves the first bin above the cut in `bestBin`. */
  private cheapestCut({ start, end, bounds }: Run, axis: number, bins: number, scale: number): number {
    const { boxes, binBoxes, binCounts, costsAbove } = this;
    const low = bounds[6 + axis]!;
    for (let bin = 0; bin < bins; bin++) {
      binCounts[bin] = 0;
      binBoxes[6 * bin] = binBoxes[6 * bin + 1] = binBoxes[6 * bin + 2] = Infinity;
      binBoxes[6 * bin + 3] = binBoxes[6 * bin + 4] = binBoxes[6 * bin + 5] = -Infinity;
    }
    const stride = 6 * (Math.floor((end - start) / SAMPLE) | 1);
    for (let at = 6 * start; at < 6 * end; at += stride) {
      const bin = ((boxes[at + axis]! + boxes[at + 3 + axis]! - low) * scale) | 0;
      const to = 6 * bin;
      binCounts[bin]!++;
      if (boxes[at]! < binBoxes[to]!) binBoxes[to] = boxes[at]!;
      if (boxes[at + 1]! < binBoxes[to + 1]!) binBoxes[to + 1] = boxes[at + 1]!;
      if (boxes[at + 2]! < binBoxes[to + 2]!) binBoxes[to + 2] = boxes[at + 2]!;
      if (boxes[at + 3]! > binBoxes[to + 3]!) binBoxes[to + 3] = boxes[at + 3]!;
      if (boxes[at + 4]! > binBoxes[to + 4]!) binBoxes[to + 4] = boxes[at + 4]!;
      if (boxes[at + 5]! > binBoxes[to + 5]!) binBoxes[to + 5] = boxes[at + 5]!;
    }

    // Sweep down, noting the cost above each cut; then up, adding the cost below it. An empty side costs NaN.
    let best = Infinity;
    for (let upwards = 0; upwards < 2; upwards++) {
      let [x0, y0, z0, x1, y1, z1, count] = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity, 0];
      for (let step = 0; step < bins - 1; step++) {
        const bin = upwards ? step : bins - 1 - step;
        const at = 6 * bin;
        if (binBoxes[at]! < x0) x0 = binBoxes[at]!;
        if (binBoxes[at + 1]! < y0) y0 = binBoxes[at + 1]!;
        if (binBoxes[at + 2]! < z0) z0 = binBoxes[at + 2]!;
        if (binBoxes[at + 3]! > x1) x1 = binBoxes[at + 3]!;
        if (binBoxes[at + 4]! > y1) y1 = binBoxes[at + 4]!;
        if (binBoxes[at + 5]! > z1) z1 = binBoxes[at + 5]!;
        count += binCounts[bin]!;
        const cost = count * ((x1 - x0) * (y1 - y0) + (y1 - y0) * (z1 - z0) + (z1 - z0) * (x1 - x0));
        if (!upwards) costsAbove[bin] = cost;
        else if (cost + costsAbove[bin + 1]! < best) {
          best = cost + costsAbove[bin + 1]!;
          this.bestBin = bin + 1;
        }
      }
    }
    return best;
  }

  private partition({ start, end, bounds }: Run, axis: number, scale: number, cut: number): number {
    const { boxes, order } = this;
    const low = bounds[6 + axis]!;
    let [i, j] = [start, end - 1];
    for (;;) {
      while (i <= j && (boxes[6 * i + axis]! + boxes[6 * i + 3 + axis]! - low) * scale < cut) i++;
      while (i < j && (boxes[6 * j + axis]! + boxes[6 * j + 3 + axis]! - low) * scale >= cut) j--;
      if (i >= j) return i;
      for (let k = 0; k < 6; k++) {
        const kept = boxes[6 * i + k]!;
        boxes[6 * i + k] = boxes[6 * j + k]!;
        boxes[6 * j + k] = kept;
      }
      const kept = order[i]!;
      order[i++] = order[j]!;
      order[j--] = kept;
    }
  }
}
