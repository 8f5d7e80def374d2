// Bundles the Node side into dist/. Each NAME.entry.ts is a program of its own and becomes dist/NAME.js.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));

export async function bundle() {
  const programs = ['src', 'kernels', 'test'].flatMap((folder) =>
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
    loader: { '.wgsl': 'text' },
    logLevel: 'warning',
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await bundle();
