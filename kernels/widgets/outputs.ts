import type { Figure } from '../../src/figures/figure.js';
import { leaves } from '../../src/figures/layout.js';
import { staticBundle } from '../../src/figures/static.js';
import type { Display, MimeBundle } from '../host.js';
import { LiveFigure } from './live-figure.js';
import { liveMime } from './protocol.js';
import type { Registry, Widget } from './widget.js';

/** Past this many live outputs, or this many bytes of images and arrays in them, the oldest become static pictures. */
const budget = { outputs: 200, bytes: 1024 ** 3 };

/** A static picture is redrawn once its figure has been left alone for this many milliseconds. */
const restFor = 400;

interface Output {
  live: LiveFigure;
  display: Display;
  cell: string | undefined;
  bytes: number;
}

/** The live figures that cells have shown. It keeps their static pictures current, and closes what nothing shows. */
export class Outputs {
  /** Oldest first. */
  #outputs: Output[] = [];
  readonly #changed = new Set<Widget>();
  /** Figures that are on the page without a static picture. */
  readonly passing = new Set<Widget>();
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly registry: Registry) {
    registry.onChange = (widget) => {
      if (this.passing.has(widget)) return;
      this.#changed.add(widget);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.flush(), restFor).unref();
    };
  }

  /** Shows a figure: live where our labextension is loaded, and as a static picture elsewhere. */
  show(figure: Figure, cell: string | undefined): void {
    const { host } = this.registry;
    const inert = leaves(figure).every(([{ kind }]) => kind === 'table' || kind === 'text');
    if (inert) return void host.display(staticBundle(figure));
    const live = new LiveFigure(this.registry);
    live.set(figure);
    this.#changed.delete(live);
    this.#outputs.push({ live, cell, bytes: bytesIn(figure), display: host.display(bundleOf(live)) });
    let bytes = 0;
    const lastOver = this.#outputs.findLastIndex((output, i, { length }) => {
      bytes += output.bytes;
      return i < length - 1 && (bytes > budget.bytes || length - i > budget.outputs);
    });
    if (lastOver >= 0) this.#keep((_, i) => i > lastOver);
  }

  /** Lets go of what a cell showed, as it is running again. */
  clear(cell: string): void {
    if (this.#outputs.some((output) => output.cell === cell)) this.#keep((output) => output.cell !== cell);
  }

  /** Whether a widget is on the page. */
  shows(widget: Widget): boolean {
    return this.#outputs.some(({ live }) => family(live).includes(widget));
  }

  /** Redraws the static pictures that are out of date. Those with work in hand wait for it to end. */
  flush(): void {
    if (this.#changed.size === 0) return;
    clearTimeout(this.#timer);
    const changed = new Set(this.#changed);
    this.#changed.clear();
    for (const { live, display } of this.#outputs) {
      const members = family(live);
      const ready = members.some((one) => changed.has(one)) && !members.some((one) => this.registry.working.has(one));
      if (ready) display.update(bundleOf(live));
    }
    this.#keep(() => true);
  }

  #keep(wanted: (output: Output, index: number) => boolean): void {
    this.#outputs = this.#outputs.filter(wanted);
    const shown = new Set([...this.#outputs.map(({ live }) => live), ...this.passing].flatMap(family));
    for (const widget of this.registry.open) if (!shown.has(widget)) widget.close();
  }
}

function bundleOf(live: LiveFigure): MimeBundle {
  return { ...staticBundle(live.still()), [liveMime]: { model_id: live.id } };
}

function family(widget: Widget): Widget[] {
  return [widget, ...widget.children().flatMap(family)];
}

function bytesIn(value: unknown, seen = new Set<unknown>()): number {
  if (typeof value !== 'object' || value === null || seen.has(value)) return 0;
  seen.add(value);
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (Array.isArray(value) && typeof value[0] === 'number') return 8 * value.length;
  return Object.values(value).reduce((sum: number, item) => sum + bytesIn(item, seen), 0);
}
