// Where the tools that only tests need are kept. `npm test` installs them, through test-tools.entry.ts.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { labPackages } from '../../src/cli/setup/jupyter.js';
import { type Environment, isMade, make, programsOf } from '../../src/cli/setup/python.js';
import { cachePath } from '../../src/support/package.js';

/** Jupyter's front ends, its protocol tests, and independent readers of our files. First on the tests' PATH. */
export const testPython: Environment = {
  folder: cachePath('test-python'),
  packages: [...labPackages, 'notebook>=7,<8', 'numpy', 'pillow'],
  pipPackages: ['jupyter_kernel_test', 'OpenEXR'],
};

export async function installPython() {
  if (!isMade(testPython)) await make(testPython, 'JupyterLab and the Python tools of the tests');
}

export const pythonProgram = (name: string) => join(programsOf(testPython), name);

/** Other packages that we must work with. They are installed apart, so that users do not pay for them. */
export const peersFolder = cachePath('test-peers');

const peers = JSON.stringify({
  private: true,
  dependencies: { tslab: '1.0.22', 'danfojs-node': '1.2.0' },
  // Danfo's own choices download from outside the registry.
  overrides: { xlsx: '0.18.5', '@tensorflow/tfjs-node': 'npm:@tensorflow/tfjs@3.21.0' },
});

export function installPeers() {
  const receipt = join(peersFolder, 'installed.json');
  if (!existsSync(receipt) || readFileSync(receipt, 'utf8') !== peers) {
    console.error(`Installing tslab and Danfo in ${peersFolder}. This happens once.`);
    mkdirSync(peersFolder, { recursive: true });
    writeFileSync(join(peersFolder, 'package.json'), peers);
    execSync('npm install --prefix . --ignore-scripts --no-audit --no-fund', { cwd: peersFolder, stdio: 'inherit' });
    writeFileSync(receipt, peers);
  }
}

/** Starts stock tslab's kernel, given a connection file. */
export const tslabCommand = [
  process.execPath,
  join(peersFolder, 'node_modules/tslab/bin/tslab'),
  'kernel',
  '--config-path',
];
