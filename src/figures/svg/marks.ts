// Marks as SVG. The browser draws with this too.
import type { Mark } from '../figure.js';
import { cssColor, type Theme } from '../palette.js';
import { round, tag, text } from './markup.js';

/** Screen position = scale × position + offset, on each axis. */
export interface Placement {
  scale: [number, number];
  offset: [number, number];
}

/** Puts the rectangle from `min` to `max`, with y up, across `width` pixels. */
export function planePlacement(min: [number, number], max: [number, number], width: number): Placement {
  const scale = width / (max[0] - min[0]);
  return { scale: [scale, -scale], offset: [-min[0] * scale, max[1] * scale] };
}

export function marksSvg(marks: Mark[], placement: Placement, theme: Theme): string {
  const content = marks.map((mark) => markSvg(mark, placement, theme)).join('');
  return tag('g', { fill: 'none', 'stroke-linecap': 'round', 'stroke-linejoin': 'round' }, content);
}

function markSvg(mark: Mark, { scale, offset }: Placement, theme: Theme): string {
  const color = cssColor(mark.color ?? 'ink', theme);
  const place = (x: number, y: number): [number, number] => [scale[0] * x + offset[0], scale[1] * y + offset[1]];
  const style = {
    stroke: color,
    'stroke-width': mark.size ?? (mark.shape === 'dots' ? 4 : 1.25),
    'stroke-dasharray': mark.dashed ? '4 4' : undefined,
    'stroke-opacity': mark.opacity?.toPrecision(3),
    fill: mark.fill ? color : undefined,
    'fill-opacity': mark.fill ? mark.opacity?.toPrecision(3) : undefined,
    'data-handle': mark.handle,
  };
  if (mark.shape === 'label') {
    const centred = { 'text-anchor': 'middle', dy: '0.35em', 'font-size': 11, 'data-handle': mark.handle };
    return text(...place(...mark.at), mark.text, { ...centred, fill: color, 'fill-opacity': mark.opacity });
  }
  if (mark.shape === 'circle') {
    const [cx, cy] = place(...mark.center);
    return tag('circle', { cx, cy, r: Math.abs(mark.radius * scale[0]), ...style });
  }
  let d = '';
  let down = false;
  for (let i = 0; i + 1 < mark.points.length; i += 2) {
    const [x, y] = place(mark.points[i]!, mark.points[i + 1]!);
    const finite = Number.isFinite(x + y);
    if (finite)
      d += mark.shape === 'dots' ? `M${round(x)} ${round(y)}h.01` : `${down ? 'L' : 'M'}${round(x)} ${round(y)}`;
    down = finite;
  }
  return tag('path', { d: d && mark.shape === 'path' && mark.closed ? `${d}Z` : d, ...style });
}
