import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** The living processes, by `ps`. */
function processes() {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat=,command='], { encoding: 'utf8' }).trim().split('\n');
  return rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, , state]) => !state!.startsWith('Z'))
    .map(([pid, parent, , ...command]) => ({ pid: Number(pid), parent: Number(parent), command: command.join(' ') }));
}

/** The ids of all that descend from a process, and whose command line contains `command`. */
export function childrenOf(root: number, command = ''): number[] {
  const all = processes();
  const below = (parent: number): typeof all =>
    all.filter((it) => it.parent === parent).flatMap((it) => [it, ...below(it.pid)]);
  return below(root)
    .filter((it) => it.command.includes(command))
    .map(({ pid }) => pid);
}

/** Those of `pids` that still run. */
export function stillRunning(pids: number[]): number[] {
  return processes()
    .map(({ pid }) => pid)
    .filter((pid) => pids.includes(pid));
}

/** The CPU time that these processes have used, on Linux. */
export function cpuSeconds(pids: number[]): number {
  const ticks = pids.flatMap((pid) =>
    readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]!.split(' ').slice(11, 13),
  );
  return ticks.reduce((sum, count) => sum + Number(count), 0) / 100;
}
