// The commands lab, install and doctor, with a JupyterLab of the user's own. install.test.ts has none.
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { askJupyter, freeflight, labAddress, succeed } from '../support/command.js';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { childrenOf, stillRunning } from '../support/processes.js';
import { pythonProgram } from '../support/tools.js';

const cwd = temporaryFolder({
  'mine/study.ipynb': '{}',
  'careless/jupyter_server_config.py': `c.ServerApp.ip = '127.0.0.2'\nc.ServerApp.token = ''\nc.IdentityProvider.token = ''`,
});
const jupyterHome = { JUPYTER_CONFIG_DIR: join(cwd, 'careless'), JUPYTER_DATA_DIR: join(cwd, 'data') };
const bare = {
  PATH: join(cwd, 'bin'),
  FREEFLIGHT_CACHE: join(cwd, 'cache'),
  FREEFLIGHT_DRIVER: 'none',
  MAMBA_EXE: '',
  CONDA_EXE: '',
};

test('every command has help with examples', async () => {
  const { output } = await freeflight(['--help']).ended;
  const commands = output.match(/(?<=^ {2})[a-z]+(?= .* {2})/gm)!.filter((name) => name !== 'help');
  expect(commands).toEqual(expect.arrayContaining(['lab', 'install', 'run', 'doctor']));
  for (const args of [[], ...commands.map((name) => [name])]) {
    expect(await freeflight([...args, '--help']).ended).toEqual({
      status: 0,
      output: expect.stringMatching(/Examples:\n.*\n {2}freeflight/),
    });
  }
});

test.each([
  [['docter'], 'Did you mean "doctor"?'],
  [['--colour'], "unknown option '--colour'"],
  [['lab', '--port', '70000'], 'from 0 to 65535'],
  [['mine/study.ipynb'], 'is a file'],
  [['run'], 'missing required argument'],
])('%j is refused with status 2', async (args, message) => {
  expect(await freeflight(args, { cwd }).ended).toEqual({ status: 2, output: expect.stringContaining(message) });
});

test("the user's JupyterLab serves on loopback with a token, whatever its settings, and Ctrl-C ends all", async () => {
  const lab = freeflight(['mine', '--no-browser', '--port', '0'], {
    cwd,
    env: { ...jupyterHome, FREEFLIGHT_CACHE: bare.FREEFLIGHT_CACHE, FREEFLIGHT_DRIVER: 'none' },
  });
  const address = await lab.printed(labAddress);
  expect((await fetch(new URL('/api/contents', address))).status).toBe(403);
  expect(await (await askJupyter(address, '/api/kernels', { method: 'POST' })).json()).toMatchObject({
    name: 'freeflight',
  });
  const started = childrenOf(lab.child.pid!);
  lab.child.kill('SIGINT');
  expect((await lab.ended).status).toBe(0);
  await expect.poll(() => stillRunning(started), { timeout: 20_000 }).toEqual([]);
  expect(readdirSync(join(cwd, 'mine'))).toEqual(['study.ipynb']);
  expect(existsSync(join(cwd, 'data', 'kernels')) || existsSync(bare.FREEFLIGHT_CACHE)).toBe(false);
});

test('with no installer, or one that fails, the error says what to do', async () => {
  const attempt = () => freeflight(['mine', '--no-browser'], { cwd, env: bare }).ended;
  expect(await attempt()).toEqual({
    status: 1,
    output: expect.stringContaining('needs Python 3.9 or later, uv or micromamba'),
  });
  writeFiles(cwd, { 'bin/uv': '#!/bin/sh\nexit 4', 'bin/micromamba': '#!/bin/sh\nexit 5' });
  for (const name of ['uv', 'micromamba']) chmodSync(join(cwd, 'bin', name), 0o755);
  expect(await attempt()).toEqual({
    status: 1,
    output: expect.stringMatching(/uv failed with status 4.*micromamba failed with status 5/),
  });
});

test('install registers the kernel and the widgets where Jupyter finds them', async () => {
  for (const [args, env] of [
    [[], jupyterHome],
    [['--prefix', 'env'], { JUPYTER_PATH: join(cwd, 'env', 'share', 'jupyter') }],
  ] as const) {
    expect((await freeflight(['install', ...args], { cwd, env }).ended).status).toBe(0);
    const { kernelspecs } = JSON.parse(await succeed(pythonProgram('jupyter-kernelspec'), ['list', '--json'], { env }));
    expect(kernelspecs.freeflight.resource_dir).toContain(cwd);
    expect(await succeed(pythonProgram('jupyter-labextension'), ['list'], { env })).toMatch(
      /freeflight v.*enabled.*OK/,
    );
  }
});

test('doctor passes here, and names each gap with its cure', async () => {
  expect(await freeflight(['doctor'], { env: jupyterHome }).ended).toEqual({
    status: 0,
    output: expect.stringMatching(/Adapter .*(software|hardware)[^]*ok +JupyterLab +4\./),
  });

  const spec = 'data/kernels/freeflight/kernel.json';
  writeFiles(cwd, {
    [spec]: readFileSync(join(cwd, spec), 'utf8').replace('kernel.js', 'moved.js'),
    'old/jupyter-lab': '#!/bin/sh\necho 3.6.0',
  });
  chmodSync(join(cwd, 'old', 'jupyter-lab'), 0o755);
  const { status, output } = await freeflight(['doctor'], {
    env: { ...jupyterHome, ...bare, PATH: [join(cwd, 'old'), cwd].join(delimiter) },
  }).ended;
  expect(status).toBe(1);
  expect(output).toMatch(
    /gap +Adapter [^]*nstall[^]*gap +JupyterLab +none\. Install.*\n.*need JupyterLab 4[^]*gap +Kernel .*freeflight install/,
  );
});
