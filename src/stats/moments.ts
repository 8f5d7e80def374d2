/** Running means and sums of squared deviations of several quantities that are sampled together. Plain data. */
export interface Moments {
  count: number;
  mean: Float64Array;
  squares: Float64Array;
}

export function emptyMoments(size: number): Moments {
  return { count: 0, mean: new Float64Array(size), squares: new Float64Array(size) };
}

/** Adds one sample of every quantity, by Welford's update: equal samples leave a variance of exactly 0. */
export function addSample(moments: Moments, values: Float64Array): void {
  const { mean, squares } = moments;
  const share = 1 / ++moments.count;
  for (let i = 0; i < values.length; i++) {
    const step = values[i]! - mean[i]!;
    mean[i]! += step * share;
    squares[i]! += step * (values[i]! - mean[i]!);
  }
}

/** Adds all the samples of `other` to `moments` (Chan, Golub and LeVeque). */
export function mergeMoments(moments: Moments, other: Moments): void {
  const { mean, squares, count } = moments;
  moments.count += other.count;
  const share = other.count / moments.count;
  for (let i = 0; i < mean.length; i++) {
    const step = other.mean[i]! - mean[i]!;
    mean[i]! += step * share;
    squares[i]! += other.squares[i]! + step * step * count * share;
  }
}
