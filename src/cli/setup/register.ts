import { cp, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packagePath } from '../../support/package.js';

/** Writes the kernel's description and the widgets' extension into a Jupyter data folder. Returns where they are. */
export async function register(dataFolder: string): Promise<{ kernel: string; extension: string }> {
  const kernel = join(dataFolder, 'kernels', 'freeflight');
  await mkdir(kernel, { recursive: true });
  const spec = {
    argv: [process.execPath, packagePath('dist', 'kernel.js'), '{connection_file}'],
    display_name: 'TypeScript (freeflight)',
    language: 'typescript',
    interrupt_mode: 'message',
  };
  await writeFile(join(kernel, 'kernel.json'), JSON.stringify(spec, null, 2));
  await cp(packagePath('data', 'logo.svg'), join(kernel, 'logo-svg.svg'));

  const built = packagePath('dist', 'labextension');
  const { name } = JSON.parse(await readFile(join(built, 'package.json'), 'utf8')) as { name: string };
  const extension = join(dataFolder, 'labextensions', name);
  await rm(extension, { recursive: true, force: true });
  await cp(built, extension, { recursive: true });
  return { kernel, extension };
}
