import { existsSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import type { Adapter } from '../../image/types.js';
import { cachePath, packagePath } from '../../support/package.js';
import { createFromCondaForge, findConda, outputOf } from './programs.js';

const lavapipePackages = ['mesa-lavapipe', 'libvulkan-loader'];

/** The adapter that a render would use, or the error that it would get. */
export type AdapterReport = { adapter: Adapter; error?: undefined } | { adapter?: undefined; error: string };

/** Asks in a new process, which sees drivers installed since this one began, and holds the GPU no longer than that. */
export async function probeAdapter(): Promise<AdapterReport> {
  const report = await outputOf(process.execPath, [packagePath('dist', 'adapter-probe.js')]);
  return report ? (JSON.parse(report) as AdapterReport) : { error: 'The search for a WebGPU adapter crashed or hung.' };
}

export function describeAdapter({ name, software }: Adapter): string {
  return `${name} (${software ? 'software, on the CPU' : 'hardware'})`;
}

/** True if conda-forge's lavapipe would be a gain: there is no adapter, or only SwiftShader, a tenth as fast. */
export function wantsLavapipe({ adapter }: AdapterReport): boolean {
  const isChosen = Boolean(process.env.FREEFLIGHT_DRIVER);
  // conda records each package once it is whole, so an install that was cut short is done again.
  const records = cachePath('lavapipe', 'conda-meta');
  const installed = existsSync(records) ? readdirSync(records) : [];
  const isThere = lavapipePackages.every((name) => installed.some((record) => record.startsWith(name)));
  return process.platform === 'linux' && !isChosen && !isThere && (!adapter || /swiftshader/i.test(adapter.name));
}

/** Fetches lavapipe where that helps and can be done, and says which adapter renders will use. */
export async function ensureAdapter(): Promise<AdapterReport> {
  let report = await probeAdapter();
  const conda = findConda();
  if (conda && wantsLavapipe(report)) {
    const folder = cachePath('lavapipe');
    console.error(`No graphics card found. Installing the software driver lavapipe in ${folder}. This happens once.`);
    await rm(folder, { recursive: true, force: true });
    await createFromCondaForge(conda, folder, lavapipePackages).catch(async (error: Error) => {
      console.error(`Could not install lavapipe: ${error.message}.`);
      await rm(folder, { recursive: true, force: true });
    });
    report = await probeAdapter();
  }
  console.error(report.adapter ? `Adapter: ${describeAdapter(report.adapter)}` : report.error);
  return report;
}
