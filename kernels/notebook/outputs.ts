import type { Content, Message } from '../protocol/wire.js';
import type { Cell, Output } from './notebook.js';

/** Means something only while its kernel runs. A saved notebook keeps the static picture beside it. */
const liveOnly = 'application/vnd.freeflight.widget+json';

const lasting = (data: unknown): Content =>
  Object.fromEntries(Object.entries(data as Content).filter(([type]) => type !== liveOnly));

/** Builds the outputs of cells from the kernel's messages, as a front end does. */
export class OutputRecorder {
  private readonly cells = new Map<string | undefined, Cell>();
  private readonly displays = new Map<unknown, { data: Content }>();
  private readonly toClear = new Set<Cell>();

  /** Records under `cell` what the request with this id puts out. */
  begin(id: string, cell: Cell): void {
    cell.outputs = [];
    this.cells.set(id, cell);
  }

  receive({ header, parent, content }: Message): void {
    const type = header.msg_type;
    const displayId = (content.transient as Content | undefined)?.display_id;
    const updated = type === 'update_display_data' && this.displays.get(displayId);
    if (updated) updated.data = lasting(content.data);
    const cell = this.cells.get(parent.msg_id);
    if (!cell) return;
    if (type === 'execute_input') cell.execution_count = content.execution_count as number;
    if (type === 'clear_output') {
      if (content.wait) this.toClear.add(cell);
      else cell.outputs = [];
    }
    if (!['stream', 'error', 'display_data', 'execute_result'].includes(type)) return;

    if (this.toClear.delete(cell)) cell.outputs = [];
    const output = { output_type: type, ...content, transient: undefined } as unknown as Output;
    const last = cell.outputs!.at(-1);
    if (output.output_type === 'stream' && last?.output_type === 'stream' && last.name === output.name) {
      last.text += output.text as string;
      return;
    }
    if ('data' in output) {
      output.data = lasting(output.data);
      this.displays.set(displayId, output);
    }
    cell.outputs!.push(output);
  }

  /** Drops the outputs that have nothing to show, such as finished progress bars. */
  finish(): void {
    const shows = (output: Output): boolean =>
      !('data' in output) || Object.values(output.data).some((data) => data !== '');
    for (const cell of this.cells.values()) cell.outputs = cell.outputs!.filter(shows);
  }
}
