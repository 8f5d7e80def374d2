import { staticBundle } from '../../src/figures/static.js';
import type { Display, MimeBundle } from '../host.js';
import { LiveFigure } from './live-figure.js';
import type { Outputs } from './outputs.js';
import type { ProgressSink } from './progress.js';
import { liveMime, type ProgressState, progressText } from './protocol.js';
import type { Registry } from './widget.js';

/** Front ends without our labextension get a new picture this often, in milliseconds. */
const staticEvery = 2000;

/** The output in which a cell's long work shows its progress and its result so far. It is gone when the work is. */
export class Preview implements ProgressSink {
  #live: LiveFigure | undefined;
  #display: Display | undefined;
  #drawn = 0;
  #idle = true;
  #pictured = false;
  #cellEnded = false;

  constructor(
    private readonly registry: Registry,
    private readonly outputs: Outputs,
  ) {}

  showProgress(bars: ProgressState[], partial?: unknown): void {
    this.#idle = bars.length === 0;
    if (this.#idle && this.#cellEnded) return this.clear();
    if (this.#idle) return this.#live?.showProgress(bars);
    const opening = !this.#live;
    const live = (this.#live ??= new LiveFigure(this.registry));
    this.outputs.passing.add(live);
    live.showProgress(bars, partial);
    this.#pictured ||= partial !== undefined;
    if (!opening && (live.viewed || performance.now() - this.#drawn < staticEvery)) return;
    const text = bars.map(progressText).join('\n');
    const still =
      this.#pictured && !opening ? staticBundle({ kind: 'column', children: [live.still()], caption: text }) : {};
    this.#show({ ...still, 'text/plain': text, [liveMime]: { model_id: live.id } });
    this.#drawn = performance.now();
  }

  /** Removes it, unless work is still running. */
  clear(): void {
    if (!this.#live || !this.#idle) return;
    this.#show({ 'text/plain': '' });
    this.outputs.passing.delete(this.#live);
    this.#live.close();
    [this.#live, this.#pictured] = [undefined, false];
  }

  /** Work that outlives the cell clears up after itself. */
  endCell(): void {
    this.#cellEnded = true;
    this.clear();
  }

  #show(bundle: MimeBundle): void {
    if (this.#display) this.#display.update(bundle);
    else this.#display = this.registry.host.display(bundle);
  }
}
