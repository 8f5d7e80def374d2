import type { Axis } from '../figure.js';
import { load } from '../load.js';
import { logTicks, tickLabels } from '../ticks.js';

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
  const values = (axis.log && logTicks(range, count)) || scaleLinear().domain(range).ticks(count);
  return { scale, ticks: tickLabels(values, axis.log).map((label, i) => ({ value: values[i]!, label })) };
}
