import type { WidgetView } from '@jupyter-widgets/base';
import type { Wire } from '../kernels/widgets/protocol.js';
import { element, setText } from './dom.js';
import { drawingPart } from './drawing.js';
import type { FigureModel } from './model.js';
import { plotPart } from './plot.js';
import type { FigureView } from './view.js';
import { imagePart } from './viewer/viewer.js';

/** The view of one kind of figure. It is updated in place, so that zoom and focus outlast a new frame. */
export interface Part<Kind extends Wire['kind']> {
  element: HTMLElement;
  /** Goes under the caption. */
  footer?: HTMLElement;
  update(wire: Wire & { kind: Kind }): void | Promise<unknown>;
  dispose?(): void;
}

const parts: { [Kind in Wire['kind']]: (model: FigureModel) => Part<Kind> } = {
  plot: plotPart,
  image: (model) => imagePart(model, widgetPart(model)),
  drawing: drawingPart,
  table: tablePart,
  text: textPart,
  row: layoutPart,
  column: layoutPart,
  widget: widgetPart,
};

/** A place for a figure of any kind, with its title and caption. */
export class Slot {
  private readonly title = element('div', 'ff-title');
  private readonly caption = element('div', 'ff-caption');
  readonly element = element('div', 'ff-figure', this.title, this.caption);
  private part: Part<Wire['kind']> | undefined;

  constructor(private readonly model: FigureModel) {
    this.title.hidden = this.caption.hidden = true;
  }

  async update(wire: Wire): Promise<void> {
    setText(this.title, wire.title);
    setText(this.caption, wire.caption);
    if (!this.part || this.element.dataset.kind !== wire.kind) {
      this.dispose();
      this.element.dataset.kind = wire.kind;
      this.part = parts[wire.kind](this.model) as Part<Wire['kind']>;
      this.title.after(this.part.element);
      if (this.part.footer) this.caption.after(this.part.footer);
    }
    await this.part.update(wire);
  }

  dispose(): void {
    this.part?.dispose?.();
    this.part?.element.remove();
    this.part?.footer?.remove();
    this.part = undefined;
  }
}

function layoutPart(model: FigureModel): Part<'row' | 'column'> {
  const box = element('div', '');
  const slots: Slot[] = [];
  return {
    element: box,
    update({ kind, children }) {
      box.className = `ff-${kind}`;
      for (const spare of slots.splice(children.length)) {
        spare.dispose();
        spare.element.remove();
      }
      while (slots.length < children.length) box.append(slots[slots.push(new Slot(model)) - 1]!.element);
      return Promise.all(children.map((child, i) => slots[i]!.update(child)));
    },
    dispose: () => slots.forEach((slot) => slot.dispose()),
  };
}

function tablePart(): Part<'table'> {
  const box = element('div', 'ff-table jp-RenderedHTMLCommon');
  return { element: box, update: ({ html }) => void (box.innerHTML = html) };
}

function textPart(): Part<'text'> {
  const box = element('div', '');
  return {
    element: box,
    update({ text, tone }) {
      box.className = `ff-text ff-${tone ?? 'prose'}`;
      box.textContent = text;
    },
  };
}

/** Another widget's view: a stock control, or a live figure. */
function widgetPart({ widget_manager: manager }: FigureModel): Part<'widget'> {
  const box = element('div', 'ff-widget');
  let shown: { id: string; view: Promise<WidgetView> } | undefined;
  const dispose = (): void => {
    void shown?.view.then((view) => view.remove());
    shown = undefined;
  };
  return {
    element: box,
    async update({ id }) {
      if (shown?.id === id) return;
      dispose();
      shown = { id, view: manager.get_model(id).then((model) => manager.create_view(model)) };
      const view = await shown.view;
      box.append(view.el);
      view.trigger('displayed');
      await (view as FigureView).drawn;
    },
    dispose,
  };
}
