import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cachePath } from '../../support/package.js';
import type { Jupyter } from './jupyter.js';
import { register } from './register.js';

export interface ServerOptions {
  folder: string;
  /** Default: 8888, or the next that is free. */
  port?: number;
  browser: boolean;
  /** A file in the folder to open first. */
  firstFile?: string;
}

export interface Server {
  /** The address to open, with its token. */
  url: string;
  /** Resolves to the exit status, once the server has ended and its temporary files are gone. */
  ended: Promise<number>;
  stop(): void;
}

function configuration({ folder, port, browser }: ServerOptions, page: string, token: string): object {
  return {
    IdentityProvider: { token },
    ServerApp: {
      ip: '127.0.0.1',
      root_dir: folder,
      allow_root: true,
      open_browser: browser,
      ...(port === undefined ? {} : { port, port_retries: 0 }),
    },
    MappingKernelManager: { default_kernel_name: 'freeflight' },
    // Jupyter's own limits drop output and widget frames.
    ZMQChannelsWebsocketConnection: { iopub_msg_rate_limit: 0, iopub_data_rate_limit: 2e7 },
    // Nothing is fetched from the internet.
    LabApp: {
      log_level: 'ERROR',
      default_url: `/${page}`,
      open_browser: browser,
      news_url: null,
      check_for_updates_class: 'jupyterlab.NeverCheckForUpdate',
      extension_manager: 'readonly',
    },
  };
}

/** Jupyter leaves Nagle's algorithm on for the kernel's websocket, which adds 40 ms to every cell and slider move. */
const promptSockets = `
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

class PromptConnection(ZMQChannelsWebsocketConnection):
    def connect(self):
        self.websocket_handler.set_nodelay(True)
        return super().connect()

c.ServerApp.kernel_websocket_connection_class = PromptConnection
`;

/**
 * Starts JupyterLab on loopback, with a token, and with our kernel and widgets. They and the settings are in a
 * temporary folder at the front of Jupyter's search paths, so nothing of the user's changes.
 */
export async function startServer(jupyter: Jupyter, options: ServerOptions): Promise<Server> {
  const home = await mkdtemp(join(tmpdir(), 'freeflight-lab-'));
  const token = randomBytes(24).toString('hex');
  const page = options.firstFile ? `lab/tree/${encodeURIComponent(options.firstFile)}` : 'lab';
  const runtime = process.env.JUPYTER_RUNTIME_DIR ?? join(home, 'runtime');
  await mkdir(runtime, { recursive: true, mode: 0o700 });
  await register(home);
  for (const app of ['server', 'lab']) {
    await writeFile(join(home, `jupyter_${app}_config.json`), JSON.stringify(configuration(options, page, token)));
  }
  await writeFile(join(home, 'jupyter_server_config.py'), promptSockets);
  await mkdir(join(home, 'labconfig'));
  const noNews = { '@jupyterlab/apputils-extension:notification': { fetchNews: 'false' } };
  await writeFile(join(home, 'labconfig', 'default_setting_overrides.json'), JSON.stringify(noNews));

  const first = (paths: string | undefined): string => [home, paths].filter(Boolean).join(delimiter);
  const own = { JUPYTER_CONFIG_DIR: cachePath('jupyter-settings'), JUPYTER_DATA_DIR: cachePath('jupyter-data') };
  const env = {
    ...(jupyter.isPrivate ? own : {}),
    ...process.env,
    JUPYTER_PATH: first(process.env.JUPYTER_PATH),
    JUPYTER_CONFIG_PATH: first(process.env.JUPYTER_CONFIG_PATH),
    JUPYTER_RUNTIME_DIR: runtime,
    JPY_PARENT_PID: undefined,
  };
  const child = spawn(jupyter.lab, ['-y', '--log-level=ERROR'], { env, stdio: ['ignore', 'inherit', 'inherit'] });
  const ended = once(child, 'exit')
    .then(([status]) => (status as number | null) ?? 1)
    .finally(() => rm(home, { recursive: true, force: true }));

  for (;;) {
    const status = await Promise.race([ended, sleep(50)]);
    if (status !== undefined) throw new Error(`JupyterLab ended with status ${status} before it was ready.`);
    const address = await addressOf(runtime, token);
    const answers = address && (await fetch(`${address}api`).then(Boolean, () => false));
    if (answers) return { url: `${address}${page}?token=${token}`, ended, stop: () => child.kill() };
  }
}

/** A server leaves its address in the runtime folder, a moment before it listens. */
async function addressOf(runtime: string, token: string): Promise<string | undefined> {
  for (const name of await readdir(runtime).catch(() => [])) {
    const text = /^jpserver-\d+\.json$/.test(name) ? await readFile(join(runtime, name), 'utf8').catch(() => '') : '';
    if (text.includes(token) && text.trimEnd().endsWith('}')) return (JSON.parse(text) as { url: string }).url;
  }
  return undefined;
}
