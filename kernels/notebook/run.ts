import { statSync } from 'node:fs';
import { access, constants } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { fileError } from '../../src/io/file-error.js';
import { writeWhole } from '../../src/io/write.js';
import { InputError } from '../../src/support/input.js';
import { KernelClient } from '../client/client.js';
import { type Cell, joined, type Notebook, readNotebook, writeNotebook } from './notebook.js';
import { OutputRecorder } from './outputs.js';

/** Runs a notebook in its own folder and saves it, also when a cell fails or Ctrl-C stops it. Then it throws. */
export async function runNotebook(path: string, { out = path, html }: { out?: string; html?: string }): Promise<void> {
  const notebook = await readNotebook(path);
  const language = notebook.metadata?.kernelspec?.language ?? 'typescript';
  if (!/^(type|java)script$/i.test(language))
    throw new InputError(`"${path}" is a ${language} notebook, not TypeScript.`);
  if (html && [path, out].some((other) => resolve(other) === resolve(html))) {
    throw new InputError('--html must name a file other than the notebook.');
  }
  for (const file of html ? [out, html] : [out]) {
    if (statSync(file, { throwIfNoEntry: false })?.isDirectory())
      throw new InputError(`Cannot write "${file}": it is a folder.`);
    await access(dirname(file), constants.W_OK).catch((error: unknown) => {
      throw fileError(error, 'write', file);
    });
  }

  const failure = await execute(notebook, dirname(resolve(path)));
  await writeNotebook(out, notebook);
  if (html) await writeWhole(html, (await import('./html.js')).toHtml(notebook, basename(path, '.ipynb')));
  console.error(`Saved ${[out, html].filter(Boolean).join(' and ')}`);
  if (failure) throw new Error(failure);
}

/** Fills in the outputs. Returns what went wrong, if anything did. Cells that were not reached keep theirs. */
async function execute(notebook: Notebook, cwd: string): Promise<string | undefined> {
  const cells = notebook.cells.filter((cell) => cell.cell_type === 'code' && joined(cell.source).trim() !== '');
  const kernel = await KernelClient.start({ cwd });
  const recorder = new OutputRecorder();
  kernel.on('iopub', (message) => recorder.receive(message));
  let stopped = false;
  const stop = (): void => ((stopped = true), kernel.interrupt());
  process.once('SIGINT', stop);
  const ran: Cell[] = [];
  try {
    const { language_info } = (await kernel.request('kernel_info_request')).reply;
    const kernelspec = { display_name: 'TypeScript (freeflight)', language: 'typescript', name: 'freeflight' };
    notebook.metadata = { kernelspec, ...notebook.metadata, language_info, widgets: undefined };
    for (const cell of cells) {
      if (stopped || failureIn(ran)) break;
      ran.push(cell);
      const code = joined(cell.source);
      console.error(`[${ran.length}/${cells.length}] ${code.trim().split(/\r?\n/)[0]!.slice(0, 70)}`);
      const exchange = kernel.request('execute_request', { code, allow_stdin: false, stop_on_error: false });
      recorder.begin(exchange.id, cell);
      await exchange;
    }
    if (!stopped) await kernel.request('type_check_request');
    return failureIn(ran) ?? (stopped ? 'Stopped.' : undefined);
  } catch (error) {
    return `Cell ${ran.length} failed. ${(error as Error).message}`;
  } finally {
    process.off('SIGINT', stop);
    await kernel.close();
    recorder.finish();
  }
}

/** Jupyter's tag `raises-exception` marks a cell that is meant to fail. */
function failureIn(cells: Cell[]): string | undefined {
  for (const [index, cell] of cells.entries()) {
    const error = cell.outputs!.find((output) => output.output_type === 'error');
    if (!error || cell.metadata?.tags?.includes('raises-exception')) continue;
    return `Cell ${index + 1} failed.\n${stripVTControlCharacters(error.traceback.join('\n'))}`;
  }
  return undefined;
}
