// The pieces that every SVG is made of. All text is escaped here.
import type { LegendEntry } from '../figure.js';
import { escapeMarkup } from '../format.js';
import { cssColor, lightTheme } from '../palette.js';
import type { Size } from '../size.js';

/** A fragment of SVG with its top left corner at the origin. */
export interface Box extends Size {
  svg: string;
}

export type Attributes = Record<string, string | number | undefined>;

/** A coordinate, as short as it can be without showing, and within what a rasteriser can count. */
export function round(value: number): number {
  return Math.round(Math.max(-1e6, Math.min(1e6, value || 0)) * 100) / 100;
}

/** An element round `content`, which is markup. */
export function tag(name: string, attributes: Attributes, content = ''): string {
  let markup = `<${name}`;
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) markup += ` ${key}="${typeof value === 'number' ? round(value) : escapeMarkup(value)}"`;
  }
  return `${markup}>${content}</${name}>`;
}

export function text(x: number, y: number, content: string, attributes: Attributes = {}): string {
  return tag('text', { x, y, ...attributes }, escapeMarkup(content));
}

export function moved(x: number, y: number, svg: string): string {
  return tag('g', { transform: `translate(${round(x)} ${round(y)})` }, svg);
}

/** `svg` cut to a rectangle at the origin. */
export function clipped({ width, height }: Size, svg: string): string {
  // resvg aborts the process on a clipped group that lies wholly off the page. The unseen rectangle keeps it on.
  return tag('svg', { width, height }, tag('rect', { width, height, 'fill-opacity': 0 }) + svg);
}

/** About how wide `content` is in Inter. */
export function textWidth(content: string, size = 12): number {
  let ems = 0;
  for (const letter of content) {
    ems += /[ .,:;'|!ijlftr()]/.test(letter)
      ? 0.32
      : /[mwMW%\u2e80-\uffff]/.test(letter)
        ? 0.95
        : letter < 'a'
          ? 0.66
          : 0.58;
  }
  return ems * size;
}

/** Text wrapped to `width`. */
export function paragraph(content: string, width: number, size: number, fill: string): Box {
  const lines = content.split('\n').flatMap((line) => {
    const wrapped: string[] = [];
    for (const word of line.split(' ')) {
      if (wrapped.length > 0 && textWidth(`${wrapped.at(-1)} ${word}`, size) <= width)
        wrapped.push(`${wrapped.pop()} ${word}`);
      else wrapped.push(word);
    }
    return wrapped;
  });
  return {
    width: Math.max(...lines.map((line) => textWidth(line, size))),
    height: lines.length * size * 1.4,
    svg: lines
      .map((line, i) => text(0, (1.4 * i + 1.05) * size, line, { 'font-size': size, fill, 'xml:space': 'preserve' }))
      .join(''),
  };
}

/** Boxes one under another. */
export function stack(boxes: (Box | undefined)[], gap: number): Box {
  return flow(
    boxes.filter((box) => box !== undefined),
    0,
    gap,
    gap,
  );
}

/** Boxes from left to right, starting a new line where they would pass `limit`. */
export function flow(boxes: Box[], limit: number, gap: number, lineGap: number): Box {
  const whole = { width: 0, height: 0, svg: '' };
  let [x, y] = [0, 0];
  for (const box of boxes) {
    if (x > 0 && x + box.width > limit) [x, y] = [0, whole.height + lineGap];
    whole.svg += moved(x, y, box.svg);
    whole.width = Math.max(whole.width, x + box.width);
    whole.height = Math.max(whole.height, y + box.height);
    x += box.width + gap;
  }
  return whole;
}

export function legend(entries: LegendEntry[] | undefined, width: number): Box | undefined {
  if (!entries?.length) return undefined;
  const boxes = entries.map(({ name, color, dashed }) => {
    const stroke = { stroke: cssColor(color, lightTheme), 'stroke-width': dashed ? 2 : 8 };
    const key = tag('path', { d: 'M0 8h14', ...stroke, 'stroke-dasharray': dashed ? '5 4' : undefined });
    return { width: 20 + textWidth(name), height: 16, svg: key + text(20, 12, name) };
  });
  return flow(boxes, width, 14, 2);
}
