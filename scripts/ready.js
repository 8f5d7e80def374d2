// Installs and builds whatever is missing or out of date. It imports no package, since there may be none yet.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const changed = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
const npm = (command) => execSync(`npm ${command}`, { cwd: root, stdio: ['ignore', 2, 2] });

const sources = ['src', 'kernels', 'widgets', 'scripts'].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)),
);

if (changed('node_modules/.package-lock.json') < changed('package-lock.json')) {
  console.error('Installing the dependencies.');
  npm('install --include=dev --no-save --ignore-scripts --no-audit --no-fund');
}
if ([...sources, 'package.json', 'package-lock.json'].some((file) => changed(file) > changed('dist/.built'))) {
  console.error('Building.');
  npm('run --silent build');
}
