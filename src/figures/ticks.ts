/**
 * Round values along a log axis, about `count` of them: 1, 2 and 5 in each decade, or some of the decades alone.
 * Undefined if it spans so little that evenly spaced values serve.
 */
export function logTicks(range: [number, number], count: number): number[] | undefined {
  const [low, high] = range.map(Math.log10).sort((a, b) => a - b) as [number, number];
  if (!(high - low > 0.8 && high - low < Infinity)) return undefined;
  const leading = high - low > count / 2 ? [1] : [1, 2, 5];
  const every = Math.ceil((high - low) / (1.4 * count));
  const values = [];
  for (let power = Math.floor(low / every) * every; power <= high; power += every) {
    values.push(...leading.map((digit) => Number(`${digit}e${power}`)));
  }
  return values.filter((value) => Math.log10(value) > low - 1e-9 && Math.log10(value) < high + 1e-9);
}

/** An axis' tick values as text: all plain, or all with exponents. */
export function tickLabels(values: number[], log = false): string[] {
  const sizes = values.filter((value) => value !== 0).map(Math.abs);
  const plain = Math.max(...sizes) < 1e6 && (log ? Math.min(...sizes) : Math.max(...sizes)) >= 1e-3;
  return values.map((value) => {
    const tidy = Number(value.toPrecision(12));
    return (plain || value === 0 ? String(tidy) : tidy.toExponential().replace('e+', 'e')).replaceAll('-', '−');
  });
}
