import { DOMWidgetModel, uuid } from '@jupyter-widgets/base';
import { type Requests, type ToKernel, unpack, type Wire } from '../kernels/widgets/protocol.js';

/** The models whose kernel is there, by id. */
export const liveModels = new Map<string, FigureModel>();

/** Dispatches an event named by a model's id when it joins or leaves `liveModels`. */
export const modelEvents = new EventTarget();

/** Holds a live figure's newest frame, and carries its views' requests to the kernel. Triggers `frame` on each. */
export class FigureModel extends DOMWidgetModel {
  // Backbone calls `initialize` before fields are set up, so these are only declared.
  declare frame: { revision: number; figure: Wire } | undefined;
  declare private replies: Map<string, (output: never) => void>;

  override initialize(...given: Parameters<DOMWidgetModel['initialize']>): void {
    super.initialize(...given);
    this.replies = new Map();
    this.on('msg:custom', ({ json }: { json: string }, buffers: DataView[]) => {
      const message = unpack(json, buffers);
      if (message.type === 'frame') {
        this.frame = message;
        this.trigger('frame');
      } else {
        this.replies.get(message.id)?.(message.output as never);
        this.replies.delete(message.id);
      }
    });
    const announce = (live: boolean): void => {
      if (live) liveModels.set(this.model_id, this);
      else liveModels.delete(this.model_id);
      modelEvents.dispatchEvent(new Event(this.model_id));
    };
    this.on('comm_live_update', () => announce(this.comm_live));
    this.on('destroy', () => announce(false));
    queueMicrotask(() => announce(this.comm_live));
  }

  /** Asks for a frame as soon as there is one newer than `have`. */
  pull(have = this.frame?.revision ?? -1): void {
    this.tell({ type: 'pull', have });
  }

  /** Resolves to undefined if the figure has changed and can no longer answer. */
  request<Name extends keyof Requests>(
    path: string,
    name: Name,
    input: Requests[Name][0],
  ): Promise<Requests[Name][1] | undefined> {
    const id = uuid();
    this.tell({ type: 'request', id, path, name, input });
    return new Promise((resolve) => this.replies.set(id, resolve));
  }

  private tell(message: ToKernel): void {
    if (this.comm_live) this.send(message as never);
  }
}
