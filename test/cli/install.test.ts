// The three ways in, as a new user: outside the checkout, with no JupyterLab, and with a cache folder that starts empty.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../src/support/package.js';
import { askJupyter, labAddress, start, succeed } from '../support/command.js';
import { temporaryFolder, writeFiles } from '../support/folder.js';
import { notebookOf } from '../support/lab.js';

const home = temporaryFolder();
const [clone, fromTarball, fromGit] = ['clone', 'tarball', 'git'].map((name) => join(home, name)) as [
  string,
  string,
  string,
];
const lacksJupyter = (folder: string) => !folder.includes('node_modules') && !existsSync(join(folder, 'jupyter-lab'));
const env = {
  PATH: process.env.PATH!.split(delimiter).filter(lacksJupyter).join(delimiter),
  FREEFLIGHT_CACHE: join(home, 'cache'),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  NODE_ENV: undefined,
};
const examples = readdirSync(packagePath('notebooks')).filter((name) => name.endsWith('.ipynb'));
const script = `
  import { render, scenes, flat } from 'freeflight';
  const image = await render(scenes.lampInFog(), { width: 8, height: 6, spp: 16 });
  const lines = await flat.crofton({ radius: 2, shapes: [{ type: 'disc', center: [0, 0], radius: 1 }], lines: 1e6 });
  console.log(image.mean.length, lines.counts.length, image.toPng().length > 100);`;

/** Starts JupyterLab by `command`, and returns the notebooks that it lists and all that was printed. */
async function visitLab(cwd: string, ...command: string[]) {
  const lab = start(command[0]!, [...command.slice(1), '--no-browser', '--port', '0'], { cwd, env, detached: true });
  const address = await lab.printed(labAddress);
  const { content } = await (await askJupyter(address, '/api/contents')).json();
  const page = await (await askJupyter(address, '/lab')).text();
  process.kill(-lab.child.pid!, 'SIGINT');
  const { output } = await lab.ended;
  expect(page).toMatch(/"name": "freeflight"/);
  expect(page).toMatch(/"name": "@jupyter-widgets\/jupyterlab-manager"/);
  return { output, listed: content.map(({ name }: { name: string }) => name) as string[] };
}

beforeAll(async () => {
  const files = await succeed('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: packagePath(),
  });
  for (const file of files.split('\0').filter((name) => name && existsSync(packagePath(name))))
    cpSync(packagePath(file), join(clone, file));
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'copy']])
    await succeed('git', args, { cwd: clone });
  for (const folder of [fromTarball, fromGit]) writeFiles(folder, { 'package.json': '{}', 'script.mjs': script });
});

test(
  '`npm start` in a fresh clone installs, builds and opens JupyterLab, and changes no tracked file',
  { timeout: 600_000 },
  async () => {
    const { output, listed } = await visitLab(clone, 'npm', 'start', '--');
    expect(output).toMatch(/Installing JupyterLab[^]*Adapter: /);
    expect(listed.sort()).toEqual(examples);
    expect(await succeed('git', ['status', '--porcelain'], { cwd: clone })).toBe('');
  },
);

test('the tarball installs with no script that could download, and a script that imports it exits', async () => {
  const [{ filename, files }] = JSON.parse(await succeed('npm', ['pack', '--json', '--silent'], { cwd: clone, env }));
  expect(
    files.filter(({ path }: { path: string }) => /bench|test|\.env/.test(path) && !/docs|types/.test(path)),
  ).toEqual([]);
  expect(await succeed('npm', ['install', join(clone, filename)], { cwd: fromTarball, env })).not.toContain(
    'EBADENGINE',
  );
  const { packages } = JSON.parse(readFileSync(join(fromTarball, 'package-lock.json'), 'utf8'));
  // These two ship their binaries inside the package, and their scripts only check them.
  expect(Object.keys(packages).filter((name) => packages[name].hasInstallScript)).toEqual([
    'node_modules/webgpu',
    'node_modules/zeromq',
  ]);
  expect(await succeed('node', ['script.mjs'], { cwd: fromTarball, env })).toBe('144 1 true\n');
});

test('its types check a script, libraries included, and catch a mistake', async () => {
  writeFiles(fromTarball, { 'typed.mts': `${script}\nconst wrong: string = image.mean[0];` });
  const options = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', '--pretty', 'false'];
  const { output } = await start('npx', ['--no', '--', 'tsc', ...options, 'typed.mts'], { cwd: fromTarball, env })
    .ended;
  expect(output).toMatch(/^typed\.mts\(6,7\): error TS2322.*\n$/);
});

test("`npx freeflight` opens a copy of the notebooks, and overwrites none of the user's", async () => {
  const mine = JSON.stringify(
    notebookOf(['const image: RenderedImage = await render(scenes.lampInFog(), { width: 8, height: 6 }); image']),
  );
  const edited = join('notebooks', examples[1]!);
  writeFiles(fromTarball, { [edited]: mine });
  const { output, listed } = await visitLab(fromTarball, 'npx', '--no', '--', 'freeflight');
  expect(output).not.toContain('Installing');
  expect(listed.sort()).toEqual(examples);
  expect(readFileSync(join(fromTarball, edited), 'utf8')).toBe(mine);

  await succeed('npx', ['--no', '--', 'freeflight', 'run', edited, '--html', 'page.html'], { cwd: fromTarball, env });
  const [cell] = JSON.parse(readFileSync(join(fromTarball, edited), 'utf8')).cells;
  expect(cell.outputs).toMatchObject([{ data: { 'image/png': expect.any(String) } }]);
});

test('a git URL installs and builds', { timeout: 600_000 }, async () => {
  await succeed('npm', ['install', `git+${pathToFileURL(clone)}`], { cwd: fromGit, env });
  expect(await succeed('node', ['script.mjs'], { cwd: fromGit, env })).toBe('144 1 true\n');
  expect((await visitLab(fromGit, 'npx', '--no', '--', 'freeflight')).listed.sort()).toEqual(examples);
});
