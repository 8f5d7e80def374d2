/** A choice among items, each in proportion to its score. */
export class Discrete {
  /** The chance of each item. */
  readonly chances: Float64Array;
  private readonly cumulative: Float64Array;

  constructor(scores: readonly number[]) {
    const total = scores.reduce((sum, score) => sum + score, 0);
    this.chances = Float64Array.from(scores, (score) => score / total);
    let sum = 0;
    this.cumulative = this.chances.map((chance) => (sum += chance));
  }

  /** The item that a uniform number `u` picks. */
  pick(u: number): number {
    return firstAbove(this.cumulative, u);
  }
}

/** The index of the first of the ascending `values` that is above `x`; the last index if none is. */
export function firstAbove(values: ArrayLike<number>, x: number): number {
  let low = 0;
  let high = values.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle]! > x) high = middle;
    else low = middle + 1;
  }
  return low;
}
