import { inspect } from 'node:util';
import type { Figure } from '../../src/figures/figure.js';
import { column, row } from '../../src/figures/layout.js';
import { Showable } from '../../src/figures/showable.js';
import { InputError } from '../../src/support/input.js';
import {
  checkbox,
  type CheckboxOptions,
  Control,
  dropdown,
  type DropdownOptions,
  slider,
  type SliderOptions,
} from './controls.js';
import { LiveFigure } from './live-figure.js';
import type { Registry } from './widget.js';

/**
 * A control, or a short way to ask for one: `[min, max]`, `[min, max, step]` or `{ min, max, … }` for a slider; any
 * other list, or `{ options, … }`, for a dropdown; `true` or `false` for a checkbox.
 */
export type ControlSpec =
  | { readonly value: unknown; onChange: unknown }
  | SliderOptions
  | DropdownOptions<unknown>
  | CheckboxOptions
  | readonly unknown[]
  | boolean;

type ValueOf<Spec> =
  Spec extends Control<infer Value>
    ? Value
    : Spec extends readonly number[] | { min: number }
      ? number
      : Spec extends readonly (infer Value)[] | { options: readonly (infer Value)[] }
        ? Value
        : Spec extends { options: infer Named }
          ? Named[keyof Named]
          : boolean;

export type ValuesOf<Specs> = { -readonly [Name in keyof Specs]: ValueOf<Specs[Name]> };

/** Controls, and under them what a function makes of their values. */
export class Interaction<Values, Result> extends Showable {
  /** By name. Set a control's `value` to move it. */
  readonly controls: { [Name in keyof Values]: Control<Values[Name]> };
  /** The result alone, for a layout of your own. */
  readonly output: LiveFigure;
  /** What the function last returned. */
  result: Result | undefined;

  constructor(
    registry: Registry,
    compute: (values: Values, signal: AbortSignal) => Result | Promise<Result>,
    specs: Record<string, ControlSpec>,
  ) {
    super();
    if (typeof compute !== 'function' || typeof specs !== 'object' || specs === null) {
      throw new InputError(
        'interact takes a function and its controls, as in interact(({ g }) => …, { g: [-0.9, 0.9] }).',
      );
    }
    const entries = Object.entries(specs).map(([name, spec]) => [name, controlFor(registry, name, spec)] as const);
    this.controls = Object.fromEntries(entries) as typeof this.controls;
    const run = (): void =>
      this.output.run(async (signal) => {
        const result = await compute(this.values, signal);
        if (!signal.aborted) this.result = result;
        return result;
      });
    this.output = new LiveFigure(registry, () => {
      const ends = entries.map(([, control]) => control.onChange(run));
      run();
      return () => ends.forEach((end) => end());
    });
    this.output.wake();
  }

  /** The controls' values now. */
  get values(): Values {
    return Object.fromEntries(
      Object.entries(this.controls as Record<string, Control<unknown>>).map(([name, { value }]) => [name, value]),
    ) as Values;
  }

  figure(): Figure {
    return column(row(Object.values(this.controls)), this.output).figure();
  }
}

function controlFor(registry: Registry, label: string, spec: ControlSpec): Control<unknown> {
  const name = `controls.${label}`;
  let control;
  if (spec instanceof Control) control = spec;
  else if (typeof spec === 'boolean') control = checkbox(registry, { value: spec }, name);
  else if (Array.isArray(spec)) {
    const range = (spec.length === 2 || spec.length === 3) && spec.every((item) => typeof item === 'number');
    const [min, max, step] = spec as [number, number, number?];
    // A "step" longer than the range is the last of three choices.
    control =
      range && !(step! > max - min)
        ? slider(registry, { min, max, step }, name)
        : dropdown(registry, { options: spec }, name);
  } else if (typeof spec !== 'object' || spec === null) {
    throw new InputError(
      `${name}: expected [min, max], { min, max, value }, a list of choices, or a boolean, got ${inspect(spec)}.`,
    );
  } else if ('options' in spec) control = dropdown(registry, spec, name);
  else if (typeof (spec as CheckboxOptions).value === 'boolean')
    control = checkbox(registry, spec as CheckboxOptions, name);
  else control = slider(registry, spec as SliderOptions, name);
  control.label ||= label;
  return control as Control<unknown>;
}
