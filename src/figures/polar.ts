import * as z from 'zod';
import { check, fields } from '../support/input.js';
import type { FigureColor, DrawingFigure, Mark } from './figure.js';
import { formatNumber } from './format.js';
import { load } from './load.js';
import { numbers } from './plot-data.js';
import { Shown } from './showable.js';

export interface PolarSeries {
  /** In radians, anticlockwise from the right. */
  angle: ArrayLike<number>;
  radius: ArrayLike<number>;
  /** Default: `'line'`. */
  mark?: 'line' | 'points';
  name?: string;
  color?: FigureColor;
  dashed?: boolean;
  opacity?: number;
}

export interface PolarOptions {
  title?: string;
  caption?: string;
  /** Makes the radius logarithmic, over at most five decades. */
  log?: boolean;
  /** In CSS pixels. Default: 360. */
  width?: number;
}

/**
 * Curves and points by angle and radius.
 * @example plot.polar({ angle, radius: angle.map(Math.cos), name: 'cosine' })
 */
export function polar(given: PolarSeries | PolarSeries[], options: PolarOptions = {}): Shown<DrawingFigure> {
  const shape = { title: z.string(), caption: z.string(), log: z.boolean(), width: z.number().min(160).max(4096) };
  const { log, width = 360, ...labels } = check(fields(shape).partial(), options, 'options');
  const series = [given].flat().map((one, i) => {
    const angle = numbers(one?.angle, 'angle');
    return { ...one, color: one.color ?? i, angle, radius: numbers(one.radius, 'radius', angle.length) };
  });
  let [least, most] = [Infinity, 0];
  for (const radius of series.flatMap((one) => [...one.radius])) {
    if (radius > 0 && radius < Infinity) [least, most] = [Math.min(least, radius), Math.max(most, radius)];
  }
  if (most === 0) [least, most] = [1, 1];
  const { scaleLinear, scaleLog } = load('d3-scale');
  const scale = log
    ? scaleLog([Math.max(least / 2, most / 1e4), most], [0, 1]).nice()
    : scaleLinear([0, most], [0, 1]).nice(4);
  const rings = (log ? scale.ticks().filter((value) => value.toExponential(0)[0] === '1') : scale.ticks(4)).slice(1);
  const point = (angle: number, distance: number): [number, number] => [
    distance * Math.cos(angle),
    distance * Math.sin(angle),
  ];
  const grid = { color: 'faint', opacity: 0.3, size: 1 } as const;
  const spokes = Array.from({ length: 12 }, (_, i) => (i * Math.PI) / 6);
  const marks: Mark[] = [
    ...rings.map((ring): Mark => ({ shape: 'circle', center: [0, 0], radius: scale(ring), ...grid })),
    { shape: 'path', points: spokes.flatMap((angle) => [0, 0, ...point(angle, 1), NaN, NaN]), ...grid },
    ...spokes.map((angle, i): Mark => ({ shape: 'label', at: point(angle, 1.12), text: `${30 * i}°`, color: 'faint' })),
    ...series.map(({ angle, radius, mark, color, dashed, opacity }): Mark => {
      const points = [...angle].flatMap((a, i) => point(a, radius[i]! <= 0 ? 0 : Math.max(0, scale(radius[i]!))));
      return {
        shape: mark === 'points' ? 'dots' : 'path',
        points,
        color,
        dashed,
        opacity,
        size: mark === 'points' ? 3 : 2,
      };
    }),
    ...rings.map((ring): Mark => ({
      shape: 'label',
      at: point(1.83, scale(ring) - 0.05),
      text: formatNumber(ring),
      color: 'faint',
    })),
  ];
  const legend = series.flatMap(({ name, color, dashed }) => (name ? [{ name, color, dashed }] : []));
  return new Shown({ kind: 'drawing', min: [-1.23, -1.2], max: [1.23, 1.2], marks, legend, width, ...labels });
}
