// The time and memory to read a mesh file, build its BVH and trace a first few paths, each in a new process.
import { Document, NodeIO } from '@gltf-transform/core';
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Table } from '../../src/index.js';
import { knotMesh } from '../../src/scene/meshes.js';
import type { MeshData } from '../../src/scene/types.js';
import { packagePath } from '../../src/support/package.js';
import { writePly } from './mitsuba/convert.js';

// A small file goes first, to start the device and compile the shader.
const program = `
  import { loadScene, render } from 'freeflight';
  const options = { width: 8, height: 8, spp: 1 };
  await render(await loadScene(process.argv[1]), options);
  const [before, start] = [process.memoryUsage.rss(), performance.now()];
  const scene = await loadScene(process.argv[2]);
  const read = performance.now() - start;
  await render(scene, options);
  console.log(JSON.stringify([read, performance.now() - start, 1024 * process.resourceUsage().maxRSS - before]));`;

function writeObj(path: string, { positions, normals, indices }: MeshData): void {
  const lines = (key: string, values: ArrayLike<number>, word: (value: number) => string): void => {
    for (let start = 0; start < values.length; start += 300_000) {
      let text = '';
      for (let i = start; i < Math.min(start + 300_000, values.length); i += 3) {
        text += `${key} ${word(values[i]!)} ${word(values[i + 1]!)} ${word(values[i + 2]!)}\n`;
      }
      appendFileSync(path, text);
    }
  };
  lines('v', positions, (value) => value.toFixed(6));
  lines('vn', normals!, (value) => value.toFixed(4));
  lines('f', indices, (index) => `${index + 1}//${index + 1}`);
}

async function writeGlb(path: string, { positions, normals, indices }: MeshData): Promise<void> {
  const file = new Document();
  const buffer = file.createBuffer();
  const vectors = (values: ArrayLike<number>) =>
    file.createAccessor('', buffer).setType('VEC3').setArray(new Float32Array(values));
  const primitive = file
    .createPrimitive()
    .setAttribute('POSITION', vectors(positions))
    .setAttribute('NORMAL', vectors(normals!))
    .setIndices(file.createAccessor('', buffer).setArray(new Uint32Array(indices)));
  file.createScene().addChild(file.createNode().setMesh(file.createMesh().addPrimitive(primitive)));
  await new NodeIO().write(path, file);
}

export async function run(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'freeflight-bench-'));
  const rows = [];
  try {
    for (const [format, write] of Object.entries({ obj: writeObj, ply: writePly, glb: writeGlb })) {
      const file = async (triangles: number): Promise<string> => {
        const path = join(folder, `${triangles}.${format}`);
        await write(path, knotMesh([0, 0, 0], 1, triangles));
        return path;
      };
      const small = await file(2000);
      for (const triangles of [500_000, 1_000_000, 5_000_000]) {
        const path = await file(triangles);
        const output = execFileSync(process.execPath, ['--input-type=module', '-e', program, small, path], {
          cwd: packagePath(),
        });
        const [read, total, bytes] = JSON.parse(String(output));
        const [fileMB, peakMB] = [statSync(path).size, bytes].map((size) => Math.round(size / 2 ** 20));
        rows.push({ format, triangles, fileMB, readSeconds: read / 1000, totalSeconds: total / 1000, peakMB });
        rmSync(path);
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  console.log(String(new Table(rows)));
}
