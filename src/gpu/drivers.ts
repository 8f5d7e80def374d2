// Where to look for a driver, best first.
import { existsSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { InputError, suggest } from '../support/input.js';
import { cachePath } from '../support/package.js';

export interface Driver {
  name: string;
  /** Added to the GPU process's environment. */
  env: Record<string, string>;
}

const CHROMIUM_FOLDERS = ['/usr/lib/chromium', '/usr/lib64/chromium-browser', '/opt/google/chrome'];

/** A Vulkan driver by its manifest, with the folder of the loader that ships beside it. */
function vulkan(name: string, manifests: string[], libraries: (manifest: string) => string): Driver[] {
  const manifest = manifests.find((path) => existsSync(path));
  if (!manifest) return [];
  const LD_LIBRARY_PATH = [libraries(manifest), process.env.LD_LIBRARY_PATH].filter(Boolean).join(delimiter);
  return [{ name, env: { VK_DRIVER_FILES: manifest, LD_LIBRARY_PATH } }];
}

/** The drivers worth trying. `FREEFLIGHT_DRIVER` keeps only the one that it names. */
export function drivers(): Driver[] {
  const lavapipe = ['x86_64', 'aarch64'].map((cpu) => cachePath('lavapipe', `share/vulkan/icd.d/lvp_icd.${cpu}.json`));
  const swiftShader = CHROMIUM_FOLDERS.map((folder) => `${folder}/vk_swiftshader_icd.json`);
  const found = [
    { name: 'system', env: {} },
    ...vulkan('lavapipe', lavapipe, () => cachePath('lavapipe', 'lib')),
    ...vulkan('swiftshader', swiftShader, dirname),
  ];
  const wanted = process.env.FREEFLIGHT_DRIVER;
  const names = ['system', 'lavapipe', 'swiftshader', 'none'];
  if (wanted && !names.includes(wanted)) {
    throw new InputError(`FREEFLIGHT_DRIVER: "${wanted}" is not known. ${suggest(wanted, names)}`);
  }
  return found.filter(({ name }) => !wanted || name === wanted);
}

/** What to tell a user with no adapter. */
export function noAdapterAdvice(): string {
  if (process.platform !== 'linux') return 'Install or update the driver of your graphics card.';
  return (
    "Install your graphics card's Vulkan driver, or a software one:\n" +
    `  micromamba create -y -p "${cachePath('lavapipe')}" -c conda-forge mesa-lavapipe libvulkan-loader`
  );
}
