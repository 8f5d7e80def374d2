import type { Figure } from './figure.js';

/** A result that shows itself: as a live widget in our kernel, and as a static picture in other hosts. */
export abstract class Showable {
  /** What to draw. */
  abstract figure(): Figure;
}
