// Installs, in the cache folder, what the tests need and the machine lacks.
import { ensureAdapter } from '../../src/cli/setup/adapter.js';
import { installChromium } from './chromium.js';
import { installPeers, installPython } from './tools.js';

await installPython();
installPeers();
await installChromium();
await ensureAdapter();
