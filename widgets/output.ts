import type { IRenderMime } from '@jupyterlab/rendermime-interfaces';
import { Widget } from '@lumino/widgets';
import { liveMime } from '../kernels/widgets/protocol.js';
import { element } from './dom.js';
import { liveModels, modelEvents } from './model.js';
import type { FigureView } from './view.js';

/** A cell's output: the live view while its kernel is there, and the saved picture before and after. */
export class Output extends Widget implements IRenderMime.IRenderer {
  private readonly still = element('div', 'ff-still');
  private data: IRenderMime.IMimeModel['data'] = {};
  private modelId = '';
  private view: Promise<FigureView> | undefined;

  constructor(private readonly sanitizer: IRenderMime.ISanitizer) {
    super();
    this.addClass('ff-output');
    this.node.append(this.still);
  }

  async renderModel({ data }: IRenderMime.IMimeModel): Promise<void> {
    this.data = data;
    if (!this.still.hidden) this.showStill();
    this.follow(String((data[liveMime] as { model_id?: unknown } | null)?.model_id));
  }

  override dispose(): void {
    this.follow('');
    super.dispose();
  }

  private follow(id: string): void {
    if (id === this.modelId) return;
    modelEvents.removeEventListener(this.modelId, this.connect);
    this.modelId = id;
    if (id) modelEvents.addEventListener(id, this.connect);
    this.connect();
  }

  private readonly connect = (): void => {
    void this.view?.then((view) => view.remove());
    if (this.still.hidden) this.showStill();
    const model = liveModels.get(this.modelId);
    const pending = (this.view = model?.widget_manager.create_view<FigureView>(model));
    void pending?.then(async (view) => {
      if (this.view !== pending) return;
      // It is laid out unseen behind the picture, and takes its place once it has been drawn.
      this.node.append(view.el);
      await view.drawn;
      if (this.view !== pending) return;
      this.still.hidden = true;
      this.still.replaceChildren();
    });
  };

  private showStill(): void {
    const [png, html, text] = ['image/png', 'text/html', 'text/plain'].map((type) =>
      [this.data[type] ?? []].flat().join(''),
    );
    this.still.hidden = false;
    this.still.classList.toggle('jp-RenderedHTMLCommon', !png);
    if (png)
      this.still.replaceChildren(Object.assign(element('img', ''), { src: `data:image/png;base64,${png}`, alt: text }));
    else if (html) this.still.innerHTML = this.sanitizer.sanitize(html);
    else this.still.replaceChildren(text!);
  }
}
