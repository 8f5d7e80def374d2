import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram, runProgram } from '../../src/cli/setup/programs.js';
import { cachePath } from '../../src/support/package.js';

const unpacked = cachePath('test-chromium');

export const findChromium = () =>
  findProgram(
    process.env.FREEFLIGHT_CHROMIUM,
    ...['chromium', 'chromium-browser', 'google-chrome', 'chrome', 'msedge'],
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    join(unpacked, 'chromium'),
  );

/** On Debian with no browser, unpacks Chromium and the packages that it lacks into the cache. This needs no root. */
export async function installChromium() {
  if (findChromium() || !findProgram('apt-get')) return;
  console.error(`Unpacking Chromium in ${unpacked}. This happens once.`);
  const [lists, archives] = [join(unpacked, 'apt', 'lists'), join(unpacked, 'apt', 'archives')];
  for (const folder of [lists, archives]) mkdirSync(join(folder, 'partial'), { recursive: true });
  const options = [`Dir::State::Lists=${lists}`, `Dir::Cache=${join(unpacked, 'apt')}`, 'Debug::NoLocking=1'];
  const apt = (...args: string[]) =>
    runProgram('apt-get', [...options.flatMap((option) => ['-o', option]), '-q', ...args]);
  await apt('update');
  await apt('install', '--download-only', '--yes', '--no-install-recommends', 'chromium', 'fonts-dejavu-core');
  for (const name of readdirSync(archives).filter((file) => file.endsWith('.deb'))) {
    await runProgram('dpkg-deb', ['--extract', join(archives, name), unpacked]);
  }
  rmSync(join(unpacked, 'apt'), { recursive: true });
  if (!existsSync(join(unpacked, 'usr/lib/chromium/chromium'))) return; // Ubuntu's package only points to a snap.

  const fonts =
    '<dir>/usr/share/fonts</dir><dir prefix="relative">usr/share/fonts</dir><cachedir prefix="xdg">fontconfig</cachedir>';
  writeFileSync(join(unpacked, 'fonts.conf'), `<fontconfig>${fonts}</fontconfig>`);
  const launcher = `#!/bin/sh
here=$(dirname "$0")
for libraries in "$here"/lib/*-linux-gnu "$here"/usr/lib/*-linux-gnu "$here"/usr/lib/*-linux-gnu/pulseaudio; do
  export LD_LIBRARY_PATH="$libraries\${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
FONTCONFIG_FILE="$here/fonts.conf" exec "$here/usr/lib/chromium/chromium" "$@"
`;
  writeFileSync(join(unpacked, 'chromium'), launcher, { mode: 0o755 });
}
