import { DOMWidgetView } from '@jupyter-widgets/base';
import { type ProgressState, progressText } from '../kernels/widgets/protocol.js';
import { element, latestOnly } from './dom.js';
import type { FigureModel } from './model.js';
import { Slot } from './slot.js';

/** Draws a live figure's frames, under its progress bars. */
export class FigureView extends DOMWidgetView {
  declare model: FigureModel;
  /** Resolves once the first frame is on the page. */
  declare drawn: Promise<void>;
  declare private slot: Slot | undefined;

  override render(): void {
    const bars = element('div', 'ff-bars');
    const slot = (this.slot = new Slot(this.model));
    this.el.classList.add('ff-live');
    this.el.dataset.lmSuppressShortcuts = 'true';
    this.el.append(slot.element, bars);

    this.drawn = new Promise((resolve) => {
      const draw = latestOnly<void>(async () => {
        if (!this.slot) return;
        const { revision, figure } = this.model.frame!;
        await slot.update(figure);
        this.el.dataset.revision = String(revision);
        resolve();
        requestAnimationFrame(() => this.slot && this.model.pull());
      });
      this.listenTo(this.model, 'frame', draw);
      if (this.model.frame) draw();
      else this.model.pull();
    });

    const showProgress = (): void => {
      const states = this.model.get('progress') as ProgressState[];
      bars.replaceChildren(...states.map(progressBar));
      this.el.ariaBusy = String(states.length > 0);
    };
    this.listenTo(this.model, 'change:progress', showProgress);
    showProgress();
  }

  override remove(): unknown {
    this.slot?.dispose();
    this.slot = undefined;
    return super.remove();
  }
}

function progressBar(state: ProgressState): HTMLElement {
  const bar = element('progress', '');
  if (state.fraction !== null) bar.value = state.fraction || 0;
  return element('div', 'ff-progress', bar, progressText(state));
}
