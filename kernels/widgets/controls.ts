// Controls, drawn by the stock views of ipywidgets.
import { inspect } from 'node:util';
import * as z from 'zod';
import type { Figure } from '../../src/figures/figure.js';
import { formatNumber } from '../../src/figures/format.js';
import { check, fields, InputError, suggest } from '../../src/support/input.js';
import { Interrupted, surroundings } from '../../src/work/task.js';
import { modelNames, type Registry, type State, Widget } from './widget.js';

export interface SliderOptions {
  min: number;
  max: number;
  /** Default: the middle. */
  value?: number;
  /** Default: a power of ten that gives 100 to 1,000 steps. With `log`, a step of 1 rounds to whole numbers. */
  step?: number;
  /** Spaces the values evenly in their logarithm. */
  log?: boolean;
  label?: string;
}

export interface DropdownOptions<Value> {
  /** The values, or the values by their labels. */
  options: readonly Value[] | Record<string, Value>;
  /** Default: the first. */
  value?: NoInfer<Value>;
  label?: string;
}

export interface CheckboxOptions {
  value?: boolean;
  label?: string;
}

/** How one kind of control maps its value to a stock model. */
interface Kind<Value> {
  state: State;
  /** The part of the state that holds a value. Throws if the control cannot take it. */
  write(value: Value): State;
  read(state: State): Value;
  text(value: Value): string;
}

/** A slider, a dropdown or a checkbox. */
export class Control<Value> extends Widget {
  #value: Value;
  readonly #kind: Kind<Value>;
  readonly #listeners = new Set<(value: Value) => unknown>();
  /** The words beside it. */
  label: string;

  constructor(registry: Registry, kind: Kind<Value>, value: Value, label = '') {
    super(registry);
    kind.write(value);
    [this.#kind, this.#value, this.label] = [kind, value, label];
  }

  /** Setting it moves the control on the page too. */
  get value(): Value {
    return this.#value;
  }

  set value(value: Value) {
    this.sendState(this.#kind.write(value));
    this.#change(value);
  }

  /** Calls `listener` with each new value. Returns a function that ends the calls. */
  onChange(listener: (value: Value) => unknown): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Waits for the next new value. */
  next(): Promise<Value> {
    return new Promise((resolve, reject) => {
      const end = this.onChange((value) => (end(), resolve(value)));
      surroundings().signal?.addEventListener('abort', () => (end(), reject(new Interrupted())), { once: true });
    });
  }

  state(): State {
    return { ...this.#kind.state, ...this.#kind.write(this.#value), description: this.label };
  }

  still(): Figure {
    return { kind: 'text', text: `${this.label || 'value'} = ${this.#kind.text(this.#value)}` };
  }

  protected receive({ state }: { state?: State }): void {
    if (!state || !Object.keys(this.#kind.write(this.#value)).every((key) => key in state)) return;
    const value = this.#kind.read(state);
    this.#kind.write(value);
    this.sendState(state, 'echo_update');
    this.#change(value);
  }

  #change(value: Value): void {
    if (Object.is(value, this.#value)) return;
    this.#value = value;
    this.registry.onChange(this);
    for (const listener of [...this.#listeners]) {
      (async () => listener(value))().catch((error: unknown) => this.registry.host.showError(error));
    }
  }
}

function stock(name: string): State {
  return modelNames('@jupyter-widgets/controls', '2.0.0', name, name);
}

export function slider(registry: Registry, options: SliderOptions, name = 'options'): Control<number> {
  const optional = {
    value: z.number().optional(),
    step: z.number().positive().optional(),
    log: z.boolean().optional(),
  };
  const {
    min,
    max,
    log,
    value,
    label,
    step: given,
  } = check(fields({ min: z.number(), max: z.number(), label: z.string().optional(), ...optional }), options, name);
  if (min >= max) throw new InputError(`${name}: min must be below max, got ${min} and ${max}.`);
  if (log && min <= 0) throw new InputError(`${name}.min: must be above 0 on a log slider, got ${min}.`);
  const usual = 10 ** Math.floor(Math.log10(max - min) - 2);
  // The page snaps a slider to its steps and sends that back, so the steps must pass through the first value.
  const step = given ?? stepThrough(usual, (value ?? min) - min);
  const whole = Number.isInteger(given) && Number.isInteger(min);
  const tidy = (raw: number): number => {
    const stepped = log && given === undefined ? Number(raw.toPrecision(3)) : log ? Math.round(raw / step) * step : raw;
    return Math.min(max, Math.max(min, Number(stepped.toPrecision(12))));
  };
  const start = value ?? tidy(log ? Math.sqrt(min * max) : min + Math.round((max - min) / 2 / step) * step);
  const [from, to] = [Math.log10(min), Math.log10(max)];
  const rise = start > min ? Math.log10(start) - from : to - from;
  const logStep = rise / Math.ceil((200 * rise) / (to - from));
  const state = log
    ? {
        ...stock('FloatLogSlider'),
        base: 10,
        min: from,
        max: to,
        step: logStep,
        readout_format: whole ? ',.0f' : '.3~g',
      }
    : {
        ...stock(whole ? 'IntSlider' : 'FloatSlider'),
        min,
        max,
        step,
        readout_format: `.${Math.max(decimals(step), decimals(min))}f`,
      };
  const kind: Kind<number> = {
    state: { ...state, continuous_update: true },
    write(next) {
      if (typeof next === 'number' && next >= min && next <= max) return { value: next };
      throw new InputError(`${name}.value: must be from ${min} to ${max}, got ${inspect(next)}.`);
    },
    read: ({ value: raw }) =>
      Math.abs(Number(raw) - start) <= 1e-6 * (log ? start : step) ? start : tidy(Number(raw)),
    text: formatNumber,
  };
  return new Control(registry, kind, start, label);
}

/** `step`, or the largest of its next three tenths that divides `distance`. */
function stepThrough(step: number, distance: number): number {
  return step / 10 ** Math.min(3, decimals(distance / step));
}

/** How many digits a number has after the point. */
function decimals(number: number): number {
  const [digits, exponent] = Number(number.toPrecision(12)).toExponential().split('e');
  return Math.max(0, (digits!.split('.')[1]?.length ?? 0) - Number(exponent));
}

export function dropdown<Value>(registry: Registry, given: DropdownOptions<Value>, name = 'options'): Control<Value> {
  const choices = z.custom(
    (list) => typeof list === 'object' && Object.keys(list ?? {}).length > 0,
    'needs at least one choice',
  );
  check(fields({ options: choices, value: z.unknown().optional(), label: z.string().optional() }), given, name);
  const values = Object.values(given.options) as Value[];
  const labels = Array.isArray(given.options)
    ? values.map((value) => (typeof value === 'string' ? value : inspect(value, { depth: 1, breakLength: Infinity })))
    : Object.keys(given.options);
  const kind: Kind<Value> = {
    state: { ...stock('Dropdown'), _options_labels: labels },
    write(value) {
      if (values.includes(value)) return { index: values.indexOf(value) };
      throw new InputError(`${name}.value: ${inspect(value)} is not among the choices. ${suggest(value, labels)}`);
    },
    read: ({ index }) => values[index as number]!,
    text: (value) => labels[values.indexOf(value)]!,
  };
  return new Control(registry, kind, given.value === undefined ? values[0]! : given.value, given.label);
}

export function checkbox(registry: Registry, options: CheckboxOptions = {}, name = 'options'): Control<boolean> {
  const { value = false, label } = check(fields({ value: z.boolean(), label: z.string() }).partial(), options, name);
  const kind: Kind<boolean> = {
    state: { ...stock('Checkbox'), indent: false },
    write: (next) => ({ value: check(z.boolean(), next, `${name}.value`) }),
    read: (state) => state.value as boolean,
    text: String,
  };
  return new Control(registry, kind, value, label);
}
