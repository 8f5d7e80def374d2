import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

/** A new folder that holds `files` and goes when the test ends. Returns a maker of paths inside it. */
export function folder(files: Record<string, string | Uint8Array> = {}) {
  const root = mkdtempSync(join(tmpdir(), 'freeflight-io-'));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [name, data] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), data);
  }
  return (name = '') => join(root, name);
}

export const fixture = (name: string) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));

/** Runs Python, which needs NumPy, OpenEXR and Pillow, in a folder. Returns what it passed to `reply`. */
export function python(cwd: string, code: string) {
  const start = 'import json, numpy as np\nreply = lambda x: print(json.dumps(x, default=lambda a: a.tolist()))\n';
  return JSON.parse(execFileSync('python3', ['-c', start + code], { cwd, encoding: 'utf8' }) || 'null');
}

type Mesh = { positions: ArrayLike<number>; indices: ArrayLike<number> };

/** Each triangle's corners. */
export function triangles({ positions, indices }: Mesh) {
  return Array.from({ length: indices.length / 3 }, (_, t) =>
    [0, 1, 2].map((corner) => [0, 1, 2].map((axis) => positions[3 * indices[3 * t + corner] + axis])),
  );
}

/** Each triangle's normal times its area. */
export function areaVectors(mesh: Mesh) {
  return triangles(mesh).map(([a, b, c]) =>
    [0, 1, 2].map((axis) => {
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      return ((b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u])) / 2;
    }),
  );
}

export const area = (meshes: Mesh[]) => meshes.flatMap(areaVectors).reduce((sum, v) => sum + Math.hypot(...v), 0);
