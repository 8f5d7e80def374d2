import type { LegendEntry } from '../src/figures/figure.js';
import { cssColor, darkTheme, lightTheme, type Theme } from '../src/figures/palette.js';
import type { Tile } from '../src/figures/shade.js';

/** An element with a class and children. A string child is text, never markup. */
export function element<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Name] {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function svgElement(className: string): SVGSVGElement {
  const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  svg.setAttribute('class', className);
  svg.setAttribute('preserveAspectRatio', 'none');
  return svg;
}

/** Sets an element's text, and hides it if there is none. */
export function setText(target: HTMLElement, text: string | undefined): void {
  if (target.textContent !== (text ?? '')) target.textContent = text ?? '';
  target.hidden = !text;
}

export function pageTheme(): Theme {
  return document.body.dataset.jpThemeLight === 'false' ? darkTheme : lightTheme;
}

/** Fills `legend` with a key for each entry, and returns the keys. */
export function setLegend(legend: HTMLElement, entries: LegendEntry[] = []): HTMLElement[] {
  const keys = entries.map(({ name, color, dashed }) => {
    const swatch = element('span', dashed ? 'ff-swatch ff-dashed' : 'ff-swatch');
    swatch.style.color = cssColor(color, { ...lightTheme, ink: 'inherit', faint: 'var(--ff-faint)' });
    return element('span', 'ff-key', swatch, name);
  });
  legend.replaceChildren(...keys);
  legend.hidden = keys.length === 0;
  return keys;
}

/** Makes `canvas` hold a tile, pixel for pixel. */
export function putTile(canvas: HTMLCanvasElement, { width, height, rgb }: Tile): HTMLCanvasElement {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const image = new ImageData(width, height);
  const rgba = new Uint32Array(image.data.buffer);
  for (let i = 0; i < rgba.length; i++)
    rgba[i] = 0xff000000 | (rgb[3 * i + 2]! << 16) | (rgb[3 * i + 1]! << 8) | rgb[3 * i]!;
  canvas.getContext('2d')!.putImageData(image, 0, 0);
  return canvas;
}

/** Follows the pointer from a press on `target` until it is let go. */
export function followDrag(
  target: HTMLElement,
  press: PointerEvent,
  move: (event: PointerEvent) => void,
  release?: (event: PointerEvent) => void,
): void {
  const following = new AbortController();
  const { signal } = following;
  press.preventDefault();
  target.setPointerCapture(press.pointerId);
  target.addEventListener('pointermove', move, { signal });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    target.addEventListener(type, (event) => (following.abort(), release?.(event)), { signal });
  }
}

/** Runs `send` for one value at a time, skipping those that a newer one overtakes. */
export function latestOnly<Value>(send: (value: Value) => Promise<unknown>): (value: Value) => void {
  let next: [Value] | undefined;
  let busy = false;
  return async (value) => {
    next = [value];
    if (busy) return;
    busy = true;
    try {
      for (let taken; (taken = next);) {
        next = undefined;
        await send(taken[0]);
      }
    } finally {
      busy = false;
    }
  };
}
