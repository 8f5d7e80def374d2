/** A measured number. */
export interface Estimate {
  mean: number;
  /** NaN with a single replicate. */
  stderr: number;
  /** Degrees of freedom of `stderr`, for Student's t. */
  dof: number;
}

/**
 * The mean of independent replicates, each weighed by its number of samples, and its standard error.
 * Residuals are divided by their leverage (HC2), so unequal replicates keep an unbiased variance.
 */
export function estimate(values: ArrayLike<number>, samples?: ArrayLike<number>): Estimate {
  let total = 0;
  let sum = 0;
  for (let i = 0; i < values.length; i++) {
    total += samples?.[i] ?? 1;
    sum += (samples?.[i] ?? 1) * values[i]!;
  }
  const mean = sum / total;
  let variance = 0;
  for (let i = 0; i < values.length; i++) {
    const weight = (samples?.[i] ?? 1) / total;
    variance += (weight * (values[i]! - mean)) ** 2 / (1 - weight);
  }
  return { mean, stderr: values.length > 1 ? Math.sqrt(variance) : NaN, dof: values.length - 1 };
}
