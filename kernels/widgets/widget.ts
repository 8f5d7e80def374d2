// The kernel's half of the Jupyter widget protocol, version 2.1.
import type { Figure, WidgetFigure } from '../../src/figures/figure.js';
import { Showable } from '../../src/figures/showable.js';
import type { Comm, Host } from '../host.js';

export type State = Record<string, unknown>;

/** The names by which the browser finds a widget's model and view. */
export function modelNames(module: string, version: string, model: string, view: string): State {
  return {
    _model_module: module,
    _model_module_version: version,
    _model_name: `${model}Model`,
    _view_module: module,
    _view_module_version: version,
    _view_name: `${view}View`,
  };
}

/** All the widgets of one kernel. */
export class Registry {
  /** Those that have a comm. */
  readonly open = new Set<Widget>();
  /** Those with work in hand. */
  readonly working = new Map<Widget, { stop(): void; done: Promise<void> }>();
  /** Told when a widget's static picture is out of date. */
  onChange: (widget: Widget) => void = () => {};

  constructor(readonly host: Host) {
    // A page that has reloaded asks here for every model at once.
    host.acceptComms('jupyter.widget.control', (comm) => {
      comm.onMessage = ({ data }) => {
        if (data.method !== 'request_states') return;
        const states = [...this.open].map((widget) => {
          const state = widget.state();
          const { _model_name, _model_module, _model_module_version } = state;
          return [
            widget.id,
            {
              model_name: _model_name,
              model_module: _model_module,
              model_module_version: _model_module_version,
              state,
            },
          ];
        });
        comm.send({ data: { method: 'update_states', states: Object.fromEntries(states), buffer_paths: [] } });
      };
    });
  }
}

const owners = new WeakMap<Figure, Widget>();

/** The widget that a figure stands for. */
export function widgetOf(figure: WidgetFigure): Widget {
  return owners.get(figure)!;
}

/** Something with a model in the browser. Its comm opens when it is first shown, and again if shown after closing. */
export abstract class Widget extends Showable {
  readonly #registry: Registry;
  #comm: Comm | undefined;

  constructor(registry: Registry) {
    super();
    this.#registry = registry;
  }

  /** The model's whole state. */
  abstract state(): State;

  /** What a static picture shows. */
  abstract still(): Figure;

  /** Takes an `update` or a `custom` message from the browser. */
  protected abstract receive(message: { state?: State; content?: unknown }): void;

  /** The widgets that it shows. */
  children(): Widget[] {
    return [];
  }

  /** The model's id. */
  get id(): string {
    return (this.#comm ?? this.#open()).id;
  }

  figure(): Figure {
    const figure: WidgetFigure = { kind: 'widget', still: () => this.still() };
    owners.set(figure, this);
    return figure;
  }

  /** Removes the model from the browser. */
  close(): void {
    this.#comm?.close();
    this.#comm = undefined;
    this.#registry.open.delete(this);
  }

  protected get registry(): Registry {
    return this.#registry;
  }

  protected send(data: State, buffers?: Uint8Array[]): void {
    this.#comm?.send({ data, buffers });
  }

  protected sendState(state: State, method = 'update'): void {
    this.send({ method, state, buffer_paths: [] });
  }

  #open(): Comm {
    const opening = { data: { state: this.state(), buffer_paths: [] } };
    const comm = (this.#comm = this.#registry.host.openComm('jupyter.widget', opening, { version: '2.1.0' }));
    this.#registry.open.add(this);
    comm.onMessage = ({ data }) =>
      data.method === 'request_state' ? this.sendState(this.state()) : this.receive(data);
    comm.onClose = () => {
      this.#comm = undefined;
      this.close();
    };
    return comm;
  }
}
