// What the kernel calls to give its cells live figures, controls and progress bars.
import type { Figure } from '../../src/figures/figure.js';
import { figureOf, isPixels, leaves } from '../../src/figures/layout.js';
import { Showable } from '../../src/figures/showable.js';
import type { Watcher } from '../../src/work/task.js';
import type { Host, MimeBundle } from '../host.js';
import {
  checkbox,
  type CheckboxOptions,
  type Control,
  dropdown,
  type DropdownOptions,
  slider,
  type SliderOptions,
} from './controls.js';
import { type ControlSpec, Interaction, type ValuesOf } from './interact.js';
import { displays, type LiveFigure } from './live-figure.js';
import { Outputs } from './outputs.js';
import { Preview } from './preview.js';
import { watchFor } from './progress.js';
import { Registry } from './widget.js';

/** The names that widgets add to every cell. */
export interface WidgetGlobals {
  /** Shows values under the cell, as if each were its last expression. */
  display(...values: unknown[]): Promise<void>;
  /**
   * Shows controls, and what `compute` returns for their values. A newer value cancels the work on an older one.
   * @example interact(({ g }) => sample.phase({ g, count: 3000 }), { g: [-0.9, 0.9] })
   */
  interact<const Specs extends Record<string, ControlSpec>, Result>(
    compute: (values: ValuesOf<Specs>, signal: AbortSignal) => Result | Promise<Result>,
    controls: Specs,
  ): Interaction<ValuesOf<Specs>, Result>;
  /**
   * A slider, for `interact` or to show alone.
   * @example slider({ min: 1, max: 4096, log: true, step: 1, label: 'samples' })
   */
  slider(options: SliderOptions): Control<number>;
  /** A menu of values. */
  dropdown<const Value>(options: DropdownOptions<Value>): Control<Value>;
  /** A box to tick. */
  checkbox(options?: CheckboxOptions): Control<boolean>;
}

/** The widgets' part in one run of a cell. */
export interface CellWidgets {
  /** For the cell's `Surroundings`: gives long work a progress bar and shows its partial results. */
  watch(label: string): Watcher;
  /** Call when the cell's code has ended, however it ended. Waits for each new `interact` to have a picture to save. */
  finish(): Promise<void>;
}

export interface Widgets {
  globals: WidgetGlobals;
  /** Shows a cell's last value: a result as a live figure, an object with `Jupyter.display` as it asks, and the rest as text. */
  show(value: unknown): Promise<void>;
  /** Call as a cell starts. `id` is the notebook's id for it, by which the widgets of its last run are let go. */
  beginCell(id?: string): CellWidgets;
  /** Cancels the work that controls have started. */
  interrupt(): void;
}

interface RunningCell {
  id: string | undefined;
  preview: Preview;
  interactions: (Showable & { output: LiveFigure })[];
  /** Its last value, if that holds controls. */
  last?: Figure;
}

export function createWidgets(host: Host): Widgets {
  const registry = new Registry(host);
  const outputs = new Outputs(registry);
  let running: RunningCell | undefined;

  async function show(value: unknown, isLast: boolean): Promise<void> {
    const list = Array.isArray(value) && value.length > 0 && value.length <= 24 && value.every(drawn);
    if (drawn(value) || list) {
      const figure = figureOf(value);
      // JupyterLab ignores updates to a cell's result, so what controls will change waits to be a plain display.
      if (isLast && running && leaves(figure).some(([{ kind }]) => kind === 'widget')) running.last = figure;
      else outputs.show(figure, running?.id);
    } else {
      const own = (value as Record<symbol, unknown> | undefined)?.[Symbol.for('Jupyter.display')];
      const bundle = typeof own === 'function' ? ((await own.call(value)) as MimeBundle) : undefined;
      host.display({ 'text/plain': host.describe(value), ...bundle });
    }
    running?.preview.clear();
  }

  async function finish({ id, preview, last, interactions }: RunningCell): Promise<void> {
    running = undefined;
    preview.endCell();
    if (last) outputs.show(last, id);
    for (const one of interactions) if (!outputs.shows(one.output)) outputs.show(one.figure(), id);
    await Promise.all(interactions.map(({ output }) => registry.working.get(output)?.done));
    outputs.flush();
  }

  return {
    globals: {
      async display(...values) {
        const captured = displays.getStore();
        if (captured) captured.push(...values.map(figureOf));
        else await Promise.all(values.map((value) => show(value, false)));
      },
      interact(compute, controls) {
        const interaction = new Interaction(registry, compute, controls);
        if (!displays.getStore()) running?.interactions.push(interaction);
        return interaction;
      },
      slider: (options) => slider(registry, options),
      dropdown: (options) => dropdown(registry, options),
      checkbox: (options) => checkbox(registry, options),
    },
    show: (value) => show(value, true),
    beginCell(id) {
      if (id !== undefined) outputs.clear(id);
      const cell = (running = { id, preview: new Preview(registry, outputs), interactions: [] });
      return { watch: watchFor(cell.preview), finish: () => finish(cell) };
    },
    interrupt() {
      for (const work of registry.working.values()) work.stop();
    },
  };
}

function drawn(value: unknown): boolean {
  return value instanceof Showable || isPixels(value);
}
