import type { Host } from '../host.js';
import type { TslabDisplay, TslabModule } from '../tslab/display.js';
import type { WidgetGlobals } from '../widgets/index.js';

/** What the kernel itself puts in a cell's scope, beside the library and the widgets. */
export interface KernelGlobals {
  /**
   * Asks the user for a line of text.
   * @example const name = await input('Scene file: ');
   */
  input(prompt?: string, options?: { password?: boolean }): Promise<string>;
  /** Empties this cell's output. With `wait`, only when the next output arrives, which avoids flicker. */
  clearOutput(options?: { wait?: boolean }): void;
  /** Aborted when the user stops this cell. Pass it to `fetch` or to a child process. */
  stopSignal(): AbortSignal;
  /** Jupyter comms, for widgets of your own. */
  comms: Pick<Host, 'openComm' | 'acceptComms'>;
  /** tslab's display functions, which `import * as tslab from 'tslab'` also gives. */
  tslab: TslabModule;
  /** Shows values under the cell. `display.html(text)`, `display.png(bytes)` and the like show other content. */
  display: WidgetGlobals['display'] & TslabDisplay;
}

/** Everything in a cell's scope but the library's exports. The type server reads this. */
export type CellGlobals = KernelGlobals &
  Omit<WidgetGlobals, 'display'> & {
    /** After Stop: what the render, job or sweep had finished. */
    // eslint-disable-next-line @typescript-eslint/no-explicit-any -- only the user knows what was stopped
    partial: any;
  };
