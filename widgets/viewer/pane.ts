import type { Rect } from '../../src/figures/figure.js';
import { maxShownSide, type Size } from '../../src/figures/size.js';
import { element, setText, svgElement } from '../dom.js';
import type { Viewport } from './viewport.js';

/** Shaded pixels for `rect` of the image: a canvas for each of the one or two images. */
export interface Patch {
  rect: Rect;
  sources: HTMLCanvasElement[];
}

/** All that a pane draws. */
export interface PaneContent {
  size: Size;
  viewport: Viewport;
  /** Coarse first, then fine. */
  patches: Patch[];
  /** Which image is on the left of the wipe and which on the right. Without a wipe, just one. */
  images: number[];
  names: string[];
  /** From 0 to 1. */
  wipe: number;
  overlay: string;
  region: Rect | undefined;
  picked: Rect | undefined;
}

/** One window on an image, with what is drawn over it. */
export class Pane {
  private readonly canvas = element('canvas', '');
  private readonly overlay = svgElement('ff-overlay');
  private readonly region = element('div', 'ff-region');
  private readonly picked = element('div', 'ff-picked');
  private readonly names = [element('div', 'ff-name'), element('div', 'ff-name ff-right')];
  readonly divider = element('div', 'ff-divider');
  readonly element = element(
    'div',
    'ff-stage ff-pane',
    this.canvas,
    this.overlay,
    this.region,
    this.picked,
    ...this.names,
    this.divider,
  );
  private overlaySvg = '';

  draw({ size, viewport, patches, images, names, wipe, overlay, region, picked }: PaneContent): void {
    const { canvas } = this;
    this.element.style.width = `${size.width}px`;
    this.element.style.aspectRatio = `${size.width} / ${size.height}`;
    // One canvas pixel to a device pixel, or the browser would blur the edges again.
    const width = Math.round((this.element.clientWidth || size.width) * devicePixelRatio);
    const height = Math.max(1, Math.round((width * size.height) / size.width));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const [across, down] = [width / viewport.width, height / viewport.height];
    const context = canvas.getContext('2d')!;
    images.forEach((image, side) => {
      context.save();
      context.beginPath();
      context.rect(Math.round(side * wipe * width), 0, width, height);
      context.clip();
      for (const { rect, sources } of patches) {
        const source = sources[image]!;
        const step = Math.ceil(Math.max(rect.width, rect.height) / maxShownSide);
        context.imageSmoothingEnabled = step * across < 1;
        const [left, top] = [(rect.x - viewport.x) * across, (rect.y - viewport.y) * down];
        context.drawImage(source, left, top, source.width * step * across, source.height * step * down);
      }
      context.restore();
    });

    if (overlay !== this.overlaySvg) this.overlay.innerHTML = this.overlaySvg = overlay;
    const [unitX, unitY] = [size.width / viewport.image.width, size.height / viewport.image.height];
    const shown = [viewport.x * unitX, viewport.y * unitY, viewport.width * unitX, viewport.height * unitY];
    this.overlay.setAttribute('viewBox', shown.join(' '));
    this.overlay.style.fontSize = `${11 / viewport.zoom}px`;
    outline(this.region, region, viewport);
    outline(this.picked, picked, viewport);
    this.names.forEach((label, side) => setText(label, names[side]));
    this.divider.hidden = images.length < 2;
    this.divider.style.left = `${100 * wipe}%`;
  }
}

function outline(box: HTMLElement, rect: Rect | undefined, viewport: Viewport): void {
  box.hidden = !rect;
  if (!rect) return;
  box.style.left = `${(100 * (rect.x - viewport.x)) / viewport.width}%`;
  box.style.top = `${(100 * (rect.y - viewport.y)) / viewport.height}%`;
  box.style.width = `${(100 * rect.width) / viewport.width}%`;
  box.style.height = `${(100 * rect.height) / viewport.height}%`;
}
