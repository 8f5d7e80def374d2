// Bundles the Node side into dist/. Each NAME.entry.ts is a program of its own and becomes dist/NAME.js.
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const require = createRequire(import.meta.url);
const root = fileURLToPath(new URL('..', import.meta.url));

/** Leaves out zod's sixty translations. */
const englishOnly = {
  name: 'english-only',
  setup: (bundler) => bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: '' })),
};

/** `folders` are searched for programs. */
export async function bundle(folders = ['src', 'kernels', 'test']) {
  const programs = folders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true })
      .filter((file) => file.endsWith('.entry.ts'))
      .map((file) => ({ in: join(folder, file), out: basename(file, '.entry.ts') })),
  );
  await build({
    absWorkingDir: root,
    entryPoints: [{ in: 'src/index.ts', out: 'index' }, ...programs],
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    packages: 'external',
    format: 'esm',
    platform: 'node',
    target: 'node20',
    alias: {
      // As a dependency it would ask for a newer Node than it needs.
      'parse-exr': require.resolve('parse-exr'),
      // Loading its hundred files would take a third of the library's start.
      zod: join(dirname(require.resolve('zod/package.json')), 'index.js'),
    },
    plugins: [englishOnly],
    loader: { '.wgsl': 'text' },
    logLevel: 'warning',
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await bundle();
