import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { cachePath, packagePath, version } from '../support/package.js';
import { examples } from './examples.js';

/** One line of the report. A gap is something that `freeflight` cannot mend by itself. */
interface Finding {
  state: 'ok' | 'note' | 'gap';
  text: string;
}

/** Adds `freeflight doctor`. */
export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('report the adapter, Jupyter and versions, and what to do about each gap')
    .addHelpText('after', examples(['freeflight doctor', 'Changes nothing; exits with 1 if there is a gap']))
    .action(async () => {
      const [adapter, jupyter, kernel] = await Promise.all([checkAdapter(), checkJupyter(), checkKernel()]);
      const findings: Record<string, Finding> = {
        freeflight: { state: 'ok', text: `${version} in ${packagePath()}` },
        Node: { state: 'ok', text: `${process.versions.node} on ${process.platform} ${process.arch}` },
        Cache: { state: 'ok', text: cachePath() },
        Adapter: adapter,
        JupyterLab: jupyter,
        Kernel: kernel,
        Widgets: existsSync(packagePath('dist', 'labextension', 'package.json'))
          ? { state: 'ok', text: 'built' }
          : { state: 'gap', text: 'not built. Run: npm run build' },
      };
      for (const [subject, { state, text }] of Object.entries(findings)) {
        console.log(`${state.padEnd(6)}${subject.padEnd(12)}${text.replaceAll('\n', `\n${' '.repeat(18)}`)}`);
        if (state === 'gap') process.exitCode = 1;
      }
    });
}

async function checkAdapter(): Promise<Finding> {
  const { describeAdapter, probeAdapter, wantsLavapipe } = await import('./setup/adapter.js');
  const report = await probeAdapter();
  if (!report.adapter) return { state: 'gap', text: report.error };
  const text = describeAdapter(report.adapter);
  if (!wantsLavapipe(report)) return { state: 'ok', text };
  return {
    state: 'note',
    text: `${text}\nlavapipe is much faster. With micromamba or conda installed, \`freeflight\` fetches it.`,
  };
}

async function checkJupyter(): Promise<Finding> {
  const { privateJupyter, usersJupyter } = await import('./setup/jupyter.js');
  const { installerName } = await import('./setup/python.js');
  const [users, own] = await Promise.all([usersJupyter(), privateJupyter()]);
  const serving = [users, own].find((found) => found && !found.gap);
  const passedOver = users?.gap ? `\nNot using ${users.lab}: ${users.gap}.` : '';
  if (serving) return { state: 'ok', text: `${serving.version} at ${serving.lab}${passedOver}` };
  const installer = installerName();
  return installer
    ? {
        state: 'note',
        text: `none yet. Run \`freeflight\`, which installs a private one with ${installer}.${passedOver}`,
      }
    : {
        state: 'gap',
        text: `none. Install Python 3.9 or later, uv or micromamba, then run \`freeflight\`.${passedOver}`,
      };
}

async function checkKernel(): Promise<Finding> {
  const { dataFolders, userDataFolder } = await import('./setup/jupyter.js');
  const spec = [...(await dataFolders('jupyter')), userDataFolder()]
    .map((folder) => join(folder, 'kernels', 'freeflight', 'kernel.json'))
    .find((path) => existsSync(path));
  if (!spec)
    return { state: 'ok', text: 'comes with `freeflight`. For another Jupyter, or VS Code, run: freeflight install' };
  const lost = (JSON.parse(readFileSync(spec, 'utf8')) as { argv: string[] }).argv
    .slice(0, 2)
    .find((path) => !existsSync(path));
  return lost
    ? { state: 'gap', text: `${spec} names ${lost}, which is gone. Run: freeflight install` }
    : { state: 'ok', text: `registered in ${spec}` };
}
