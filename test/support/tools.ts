// Where the tools that only tests need are kept. `npm test` installs them, through test-tools.entry.ts.
import { join } from 'node:path';
import { labPackages } from '../../src/cli/setup/jupyter.js';
import { findProgram } from '../../src/cli/setup/programs.js';
import { type Environment, programsOf } from '../../src/cli/setup/python.js';
import { cachePath } from '../../src/support/package.js';

/** Jupyter's front ends, its protocol tests, and independent readers of our files. First on the tests' PATH. */
export const testPython: Environment = {
  folder: cachePath('test-python'),
  packages: [...labPackages, 'notebook>=7,<8', 'numpy', 'pillow'],
  pipPackages: ['jupyter_kernel_test', 'OpenEXR'],
};

export const pythonProgram = (name: string) => join(programsOf(testPython), name);

/** Other packages that we must work with. They are installed apart, so that users do not pay for them. */
export const peersFolder = cachePath('test-peers');

export const findChromium = () =>
  findProgram(
    process.env.FREEFLIGHT_CHROMIUM,
    ...['chromium', 'chromium-browser', 'google-chrome', 'chrome', 'msedge'],
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  );
