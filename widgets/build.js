// Builds the prebuilt JupyterLab extension into dist/labextension.
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const plotly = 'plotly.js-cartesian-dist-min';

/** Packages that must be the page's own copies. container.ts fetches them from JupyterLab. */
const shared = ['@jupyter-widgets/base', '@lumino/widgets'];

const usePageCopies = {
  name: 'page-copies',
  setup(bundler) {
    bundler.onResolve({ filter: new RegExp(`^(${shared.join('|')})$`) }, ({ path }) => ({ path, namespace: 'page' }));
    bundler.onLoad({ filter: /./, namespace: 'page' }, ({ path }) => ({
      contents: `module.exports = _JUPYTERLAB.freeflight.shared[${JSON.stringify(path)}];`,
    }));
  },
};

export async function buildLabextension(folder = join(root, 'dist', 'labextension')) {
  const outdir = join(folder, 'static');
  await rm(folder, { recursive: true, force: true });
  await mkdir(outdir, { recursive: true });

  /** Returns the name of the file written, whose hash lets browsers cache it for good. */
  async function bundle(entry, options) {
    const common = { absWorkingDir: root, outdir, bundle: true, metafile: true, target: 'es2022', logLevel: 'warning' };
    const { metafile } = await build({ entryPoints: [entry], entryNames: '[name].[hash]', ...common, ...options });
    return basename(Object.entries(metafile.outputs).find(([, { entryPoint }]) => entryPoint === entry)[0]);
  }

  const require = createRequire(import.meta.url);
  const plotlySource = await readFile(require.resolve(plotly), 'utf8');
  const plotlyName = `plotly.${require(`${plotly}/package.json`).version}.js`;
  // It is minified already, so it is wrapped as a module, which is quicker than bundling it again.
  const wrapped = `const module = { exports: {} }, exports = module.exports;\n${plotlySource}\nexport default module.exports;`;
  await writeFile(join(outdir, plotlyName), wrapped);

  const extension = await bundle('widgets/extension.ts', {
    format: 'esm',
    loader: { '.css': 'text' },
    plugins: [usePageCopies],
    external: [`./${plotlyName}`],
    define: { PLOTLY_FILE: JSON.stringify(`./${plotlyName}`) },
  });
  const container = await bundle('widgets/container.ts', {
    define: { EXTENSION_FILE: JSON.stringify(extension), SHARED_PACKAGES: JSON.stringify(shared) },
  });

  const { name, version, description, license } = JSON.parse(await readFile(join(root, 'package.json'), 'utf8'));
  const _build = { load: `static/${container}`, extension: './extension', mimeExtension: './mimeExtension' };
  const manifest = {
    name,
    version,
    description,
    license,
    dependencies: {},
    jupyterlab: { extension: true, mimeExtension: true, _build },
  };
  await writeFile(join(folder, 'package.json'), JSON.stringify(manifest, null, 2));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildLabextension();
