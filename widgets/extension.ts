import { IJupyterWidgetRegistry } from '@jupyter-widgets/base';
import type { IRenderMime } from '@jupyterlab/rendermime-interfaces';
import { liveMime, widgetModule } from '../kernels/widgets/protocol.js';
import { element } from './dom.js';
import { FigureModel } from './model.js';
import { Output } from './output.js';
import style from './style.css';
import { FigureView } from './view.js';

/** Gives the widget manager our model and view. */
export const extension = {
  id: 'freeflight:widgets',
  description: "Live figures for freeflight's kernel.",
  autoStart: true,
  requires: [IJupyterWidgetRegistry],
  activate(_app: unknown, registry: IJupyterWidgetRegistry): void {
    document.head.append(element('style', '', style));
    registry.registerWidget({ ...widgetModule, exports: { FigureModel, FigureView } });
  },
};

/** Renders our outputs, in preference to the pictures that come with them. */
export const mimeExtension: IRenderMime.IExtension = {
  id: 'freeflight:output',
  rank: 0,
  dataType: 'json',
  rendererFactory: { safe: true, mimeTypes: [liveMime], createRenderer: ({ sanitizer }) => new Output(sanitizer) },
};
