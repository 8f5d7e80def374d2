import type { Axis } from '../figure.js';
import { load } from '../load.js';

/** A function from values to pixels. */
export type AxisScale = (value: number) => number;

/** Places an axis' `range` over `pixels`, with about one labelled tick every `spacing` pixels. */
export function layOutAxis(
  axis: Axis,
  range: [number, number],
  pixels: [number, number],
  spacing: number,
): { scale: AxisScale; ticks: { value: number; label: string }[] } {
  const { scaleLinear, scaleLog } = load('d3-scale');
  const scale = (axis.log ? scaleLog() : scaleLinear()).domain(range).range(pixels);
  const count = Math.max(2, Math.abs(pixels[1] - pixels[0]) / spacing);
  if (axis.categories) {
    const every = Math.ceil(axis.categories.length / (3 * count));
    return {
      scale,
      ticks: axis.categories.map((label, value) => ({ value, label })).filter((_, i) => i % every === 0),
    };
  }
  let values = scale.ticks(count);
  const decades = axis.log ? Math.abs(Math.log10(range[1] / range[0])) : 0;
  if (decades > 0.8) {
    const leading = decades > count / 2 ? '1' : '125';
    values = scale.ticks(Math.max(10, count)).filter((value) => leading.includes(value.toExponential(0)[0]!));
    values = values.filter((_, i, { length }) => i % Math.ceil(length / (1.6 * count)) === 0);
  } else if (axis.log) values = scaleLinear().domain(range).ticks(count);
  const sizes = values.filter((value) => value !== 0).map(Math.abs);
  const plain = Math.max(...sizes) < 1e6 && (axis.log ? Math.min(...sizes) : Math.max(...sizes)) >= 1e-3;
  const label = (value: number): string => {
    const tidy = Number(value.toPrecision(12));
    return (plain || value === 0 ? String(tidy) : tidy.toExponential().replace('e+', 'e')).replaceAll('-', '−');
  };
  return { scale, ticks: values.map((value) => ({ value, label: label(value) })) };
}
