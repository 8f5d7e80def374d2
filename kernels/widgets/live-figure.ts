import { AsyncLocalStorage } from 'node:async_hooks';
import type { Figure } from '../../src/figures/figure.js';
import { figureOf } from '../../src/figures/layout.js';
import { Interrupted, within } from '../../src/work/task.js';
import { Parts } from './parts.js';
import { type ProgressSink, watchFor } from './progress.js';
import { pack, type ProgressState, type ToBrowser, type ToKernel, widgetModule } from './protocol.js';
import { modelNames, type Registry, type State, Widget } from './widget.js';

/**
 * Work gets this many milliseconds before a newer value cancels it. Without them, a steady drag would cancel every
 * run, and nothing would be drawn until it ended.
 */
const grace = 80;

/** A frame that no view has answered in this many milliseconds may have gone with a dropped connection. */
const lostAfter = 3000;

/** Inside the work of a live figure: where `display` puts things, so that they are replaced and do not pile up. */
export const displays = new AsyncLocalStorage<Figure[]>();

type Work = (signal: AbortSignal) => unknown;

/** A figure on the page that can be replaced, with progress bars for the work that will replace it. */
export class LiveFigure extends Widget implements ProgressSink {
  readonly #parts: Parts;
  readonly #start: (() => () => void) | undefined;
  #stop: (() => void) | undefined;
  #bars: ProgressState[] = [];
  #revision = 0;
  /** Whether a view is ready for another frame. */
  #asked = true;
  #viewed = false;
  #sentAt = 0;
  #running: { started: number; cancel(): void } | undefined;
  #waiting: Work | undefined;
  #failing = false;

  /** `start` sets going whatever feeds this figure, and returns what ends it. */
  constructor(registry: Registry, start?: () => () => void) {
    super(registry);
    this.#start = start;
    this.#parts = new Parts(this, () => new LiveFigure(registry));
  }

  /** Whether any page has drawn it. */
  get viewed(): boolean {
    return this.#viewed;
  }

  override get id(): string {
    const opening = !this.registry.open.has(this);
    const id = super.id;
    if (opening) {
      this.wake();
      this.#sendFrame();
    }
    return id;
  }

  /** Starts what feeds it, unless that is running. */
  wake(): void {
    this.#stop ??= this.#start?.();
  }

  /** Shows another figure. Settings that the reader chose in a viewer carry over. */
  set(figure: Figure): void {
    this.#parts.root = figure;
    this.#revision++;
    if (this.#asked || (this.#viewed && performance.now() - this.#sentAt > lostAfter)) this.#sendFrame();
    this.touch();
  }

  /** Notes that the static picture is out of date. */
  touch(): void {
    this.registry.onChange(this);
  }

  showProgress(bars: ProgressState[], partial?: unknown): void {
    this.#bars = bars;
    this.sendState({ progress: bars });
    if (partial !== undefined) this.set(figureOf(partial));
  }

  /** Shows what `work` returns, or its error, through `place` if given. Newer work cancels older. */
  run(work: Work, place = (figure: Figure): Figure => figure): void {
    const placed: Work = async (signal) => {
      const displayed: Figure[] = [];
      const show = (value: unknown): void => {
        const children = value === undefined ? [...displayed] : [...displayed, figureOf(value)];
        if (!signal.aborted) this.set(place(children.length === 1 ? children[0]! : { kind: 'column', children }));
      };
      const watch = watchFor({
        showProgress: (bars, partial) => {
          if (!signal.aborted) this.showProgress(bars.length > 0 ? bars : [busy]);
          if (partial !== undefined) show(partial);
        },
      });
      try {
        show(await displays.run(displayed, () => within({ signal, watch }, () => work(signal))));
        this.#failing &&= signal.aborted;
      } catch (error) {
        if (signal.aborted || error instanceof Interrupted) return;
        this.set(place({ kind: 'text', tone: 'error', text: String(error) }));
        // One traceback is enough for a drag through many bad values.
        if (!this.#failing) this.registry.host.showError(error);
        this.#failing = true;
      }
    };
    const running = this.#running;
    if (running && !this.#waiting) setTimeout(running.cancel, Math.max(0, running.started + grace - performance.now()));
    this.#waiting = placed;
    if (running) return;
    const stop = (): void => {
      this.#waiting = undefined;
      this.#running?.cancel();
    };
    this.registry.working.set(this, { stop, done: this.#drain() });
  }

  state(): State {
    return { ...modelNames(widgetModule.name, widgetModule.version, 'Figure', 'Figure'), progress: this.#bars };
  }

  still(): Figure {
    return this.#parts.still();
  }

  override children(): Widget[] {
    return this.#parts.widgets();
  }

  override close(): void {
    this.#stop?.();
    this.#stop = undefined;
    this.registry.working.get(this)?.stop();
    super.close();
  }

  protected receive({ content }: { content?: unknown }): void {
    const message = content as ToKernel | undefined;
    if (message?.type === 'pull') {
      this.#asked = this.#viewed = true;
      if (message.have !== this.#revision) this.#sendFrame();
    } else if (message?.type === 'request') {
      let output;
      try {
        output = this.#parts.answer(message.path, message.name, message.input);
      } finally {
        this.#post({ type: 'reply', id: message.id, output });
      }
    }
  }

  async #drain(): Promise<void> {
    for (let work; (work = this.#waiting);) {
      this.#waiting = undefined;
      const controller = new AbortController();
      const slow = setTimeout(() => this.#bars.length === 0 && this.showProgress([busy]), 400);
      // Work that ignores its signal is left to finish unseen.
      await new Promise((resolve) => {
        this.#running = { started: performance.now(), cancel: () => resolve(controller.abort()) };
        Promise.resolve(controller.signal).then(work).catch(this.registry.host.showError).then(resolve);
      });
      clearTimeout(slow);
    }
    this.#running = undefined;
    this.registry.working.delete(this);
    if (this.#bars.length > 0) this.showProgress([]);
    this.touch();
  }

  #sendFrame(): void {
    if (!this.registry.open.has(this)) return;
    const figure = this.#parts.wire();
    // An empty first frame costs nothing, so the first real one need not wait to be asked for.
    this.#asked = this.#revision === 0;
    this.#sentAt = performance.now();
    this.#post({ type: 'frame', revision: this.#revision, figure });
  }

  #post(message: ToBrowser): void {
    const { json, buffers } = pack(message);
    this.send({ method: 'custom', content: { json } }, buffers);
  }
}

const busy: ProgressState = { label: 'working', fraction: null, secondsLeft: null };
