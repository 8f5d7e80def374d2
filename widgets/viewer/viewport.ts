import type { Rect } from '../../src/figures/figure.js';
import type { Size } from '../../src/figures/size.js';

/** The part of an image that is on show, in the image's pixels. Every pane of a viewer shares one. */
export class Viewport {
  x = 0;
  y = 0;
  zoom = 1;

  constructor(readonly image: Size) {}

  get width(): number {
    return this.image.width / this.zoom;
  }

  /** A strip zooms only along its length. */
  get height(): number {
    return this.image.height === 1 ? 1 : this.image.height / this.zoom;
  }

  /** The point of the image under the pointer. */
  pointAt(event: MouseEvent, pane: HTMLElement): [number, number] {
    const { left, top, width, height } = pane.getBoundingClientRect();
    return [
      this.x + ((event.clientX - left) / width) * this.width,
      this.y + ((event.clientY - top) / height) * this.height,
    ];
  }

  /** The pixel under the pointer, or the nearest one. */
  pixelAt(event: MouseEvent, pane: HTMLElement): { x: number; y: number } {
    const [x, y] = this.pointAt(event, pane);
    return { x: clamp(Math.floor(x), this.image.width - 1), y: clamp(Math.floor(y), this.image.height - 1) };
  }

  moveTo(x: number, y: number): void {
    this.x = clamp(x, this.image.width - this.width);
    this.y = clamp(y, this.image.height - this.height);
  }

  /** Zooms about a point, which stays where it is on screen. At most, six pixels fill the pane. */
  zoomBy(factor: number, [x, y] = [this.x + this.width / 2, this.y + this.height / 2]): void {
    const [across, down] = [(x - this.x) / this.width, (y - this.y) / this.height];
    this.zoom = Math.max(1, Math.min(this.zoom * factor, Math.max(this.image.width, this.image.height) / 6));
    this.moveTo(x - across * this.width, y - down * this.height);
  }

  /** The whole pixels that are at least partly on show. */
  covered(): Rect {
    const [x, y] = [Math.floor(this.x), Math.floor(this.y)];
    const [right, bottom] = [Math.ceil(this.x + this.width), Math.ceil(this.y + this.height)];
    return { x, y, width: Math.min(right, this.image.width) - x, height: Math.min(bottom, this.image.height) - y };
  }
}

/** `value` kept between 0 and `most`. */
export function clamp(value: number, most: number): number {
  return Math.max(0, Math.min(most, value));
}
