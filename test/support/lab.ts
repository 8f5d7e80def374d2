import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { expect } from 'vitest';
import { startServer } from '../../src/cli/setup/server.js';
import { findChromium } from './chromium.js';
import { pythonProgram } from './tools.js';

/** A notebook of these code cells. */
export function notebookOf(cells: string[]) {
  return {
    nbformat: 4,
    nbformat_minor: 5,
    metadata: { kernelspec: { name: 'freeflight', display_name: 'TypeScript (freeflight)', language: 'typescript' } },
    cells: cells.map((source, i) => ({
      id: `c${i}`,
      cell_type: 'code',
      source,
      metadata: {},
      outputs: [],
      execution_count: null,
    })),
  };
}

/** Headless Chromium that makes no requests of its own. */
export function startChromium(): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath)
    throw new Error('These tests need Chromium or Chrome: on PATH, or named by FREEFLIGHT_CHROMIUM.');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic', '--disable-sync'] });
}

/** Drives the notebook that `page` shows, in JupyterLab or Notebook 7. */
function drive(page: Page) {
  const command = (id: string, args: object = {}) =>
    page.evaluate(([id, args]) => window.jupyterapp.commands.execute(id, args).then(() => {}), [id, args] as const);
  const ready = () =>
    page.waitForFunction(() => {
      const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
      return kernel?.connectionStatus === 'connected' && kernel.status === 'idle';
    });
  return {
    page,
    /** Runs any JupyterLab command, such as `notebook:interrupt-kernel`, and waits for it. */
    command,
    ready,
    /** Resolves when the last cell has finished. */
    runAll: () => command('notebook:run-all-cells'),
    /** Runs one cell. Cells count from 0, Markdown ones too. */
    run: (index: number) =>
      page.evaluate(async (index) => {
        // In one turn: after a prompt is answered, the page moves the focus back to its cell on a timer.
        window.jupyterapp.shell.currentWidget.content.activeCellIndex = index;
        await window.jupyterapp.commands.execute('notebook:run-cell');
      }, index),
    /** The output area of a cell. */
    output: (index: number) => page.locator('.jp-Notebook .jp-Cell').nth(index).locator('.jp-Cell-outputArea'),
    save: () => command('docmanager:save'),
    setTheme: (theme: 'Light' | 'Dark') => command('apputils:change-theme', { theme: `JupyterLab ${theme}` }),
    async reload() {
      await page.reload();
      await ready();
    },
  };
}

/**
 * The real JupyterLab on an empty temporary folder, started as `freeflight` starts it, and Chromium. Needs `npm run build`.
 * `close` fails if a page asked for anything beyond loopback.
 */
export async function startLab() {
  const home = await mkdtemp(join(tmpdir(), 'freeflight-test-'));
  const folder = await mkdtemp(join(home, 'notebooks-'));
  const settings = {
    JUPYTERLAB_SETTINGS_DIR: join(home, 'settings'),
    JUPYTERLAB_WORKSPACES_DIR: join(home, 'workspaces'),
  };
  Object.assign(process.env, settings, { JUPYTER_CONFIG_DIR: home, JUPYTER_DATA_DIR: home });
  await writeFile(join(home, 'jupyter_lab_config.json'), JSON.stringify({ LabApp: { expose_app_in_browser: true } }));
  await writeFile(
    join(home, 'jupyter_notebook_config.json'),
    JSON.stringify({ JupyterNotebookApp: { expose_app_in_browser: true } }),
  );
  const jupyter = { lab: pythonProgram('jupyter-lab'), version: '4', isPrivate: false };
  const [server, browser] = await Promise.all([
    startServer(jupyter, { folder, port: 0, browser: false }),
    startChromium(),
  ]);
  const context = await browser.newContext({ viewport: { width: 1280, height: 1000 } });
  const outside: string[] = [];
  await context.route(
    (url) => url.hostname !== '127.0.0.1',
    (route) => (outside.push(route.request().url()), route.abort()),
  );
  const { origin, search } = new URL(server.url);
  // Every cell is in the page, in view or not.
  await context.request.put(`${origin}/lab/api/settings/@jupyterlab/notebook-extension:tracker${search}`, {
    data: { raw: JSON.stringify({ windowingMode: 'none' }) },
  });
  let count = 0;

  return {
    folder,
    /** Opens a notebook, given as code cells or as the name of a file in `folder`, and waits for its kernel. */
    async open(notebook: string[] | string, frontEnd: 'lab' | 'notebook' = 'lab') {
      const name = typeof notebook === 'string' ? notebook : `test-${count}.ipynb`;
      if (typeof notebook !== 'string') await writeFile(join(folder, name), JSON.stringify(notebookOf(notebook)));
      const page = await context.newPage();
      page.setDefaultTimeout(90_000);
      const pageErrors: Error[] = [];
      page.on('pageerror', (error) => pageErrors.push(error));
      const place = frontEnd === 'lab' ? `lab/workspaces/w${count}/tree` : 'notebooks';
      count++;
      await page.goto(`${origin}/${place}/${encodeURIComponent(name)}${search}`);
      const driver = drive(page);
      await driver.ready();
      /** The notebook as it is on disk. */
      const saved = async () => JSON.parse(await readFile(join(folder, name), 'utf8'));
      return { ...driver, name, pageErrors, saved };
    },
    async close() {
      await browser.close();
      server.stop();
      await server.ended;
      await rm(home, { recursive: true, force: true });
      expect(outside).toEqual([]);
    },
  };
}

export type Lab = Awaited<ReturnType<typeof startLab>>;

declare global {
  interface Window {
    // eslint-disable-next-line @typescript-eslint/no-explicit-any -- JupyterLab's types are not installed
    jupyterapp: any;
  }
}
