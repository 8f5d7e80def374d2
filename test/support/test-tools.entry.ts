// Installs, in the cache folder, what the tests need and the machine lacks.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensureAdapter } from '../../src/cli/setup/adapter.js';
import { isMade, make } from '../../src/cli/setup/python.js';
import { peersFolder, testPython } from './tools.js';

const peers = JSON.stringify({
  private: true,
  dependencies: { tslab: '1.0.22', 'danfojs-node': '1.2.0' },
  // Danfo's own choices download from outside the registry.
  overrides: { xlsx: '0.18.5', '@tensorflow/tfjs-node': 'npm:@tensorflow/tfjs@3.21.0' },
});

if (!isMade(testPython)) await make(testPython, 'JupyterLab and the Python tools of the tests');

const receipt = join(peersFolder, 'installed.json');
if (!existsSync(receipt) || readFileSync(receipt, 'utf8') !== peers) {
  console.error(`Installing tslab and Danfo in ${peersFolder}. This happens once.`);
  mkdirSync(peersFolder, { recursive: true });
  writeFileSync(join(peersFolder, 'package.json'), peers);
  execSync('npm install --prefix . --ignore-scripts --no-audit --no-fund', { cwd: peersFolder, stdio: 'inherit' });
  writeFileSync(receipt, peers);
}

await ensureAdapter();
