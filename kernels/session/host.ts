import { randomUUID } from 'node:crypto';
import { Interrupted } from '../../src/work/task.js';
import type { Comm, CommMessage, Display, Host, MimeBundle } from '../host.js';
import type { Content } from '../protocol/wire.js';
import { Comms } from './comms.js';
import { describe } from './describe.js';
import type { Link } from './link.js';
import type { Tracebacks } from './traceback.js';

/** What the kernel offers to widgets. */
export class KernelHost implements Host {
  readonly comms: Comms;

  constructor(
    private readonly link: Link,
    private readonly tracebacks: Tracebacks,
  ) {
    this.comms = new Comms(link, this.showError);
  }

  display(bundle: MimeBundle): Display {
    const { link } = this;
    const { context } = link;
    const { cell, resultCount } = context;
    const rest = { metadata: {}, transient: { display_id: randomUUID() } };
    context.resultCount = undefined;
    if (resultCount === undefined) link.output('display_data', { data: bundle, ...rest });
    else link.output('execute_result', { execution_count: resultCount, data: bundle, ...rest });
    return { update: (data) => link.publish('update_display_data', { data, ...rest }, cell.request?.header) };
  }

  describe(value: unknown): string {
    return value instanceof Error ? this.tracebacks.tidy(describe(value)) : describe(value);
  }

  /** Work that Stop ended has nothing to report. */
  readonly showError = (error: unknown): void => {
    if (!(error instanceof Interrupted)) this.link.output('error', this.tracebacks.explain(error));
  };

  openComm(target: string, message: CommMessage, metadata?: Content): Comm {
    return this.comms.openComm(target, message, metadata);
  }

  acceptComms(target: string, accept: (comm: Comm, message: CommMessage) => void): void {
    this.comms.accept(target, accept);
  }
}
