import { type ChildProcess, fork } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { packagePath } from '../../src/support/package.js';
import type { Content } from '../protocol/wire.js';
import type { TypeRequest } from './requests.js';

/** Cells are checked once none has started for this many milliseconds, so that checking never competes with a burst. */
const quietTime = 100;
/** With no cell yet, the server starts after this long, to be warm for the first completion. */
const warmUpTime = 1000;

/** TypeScript's language service, in a process of low priority that is started when needed, and again if it dies. */
export class TypeService {
  private server?: ChildProcess;
  private readonly cells: string[] = [];
  private sent = 0;
  private readonly waiting: { resolve(answer: Content): void; reject(error: Error): void }[] = [];
  private readonly unchecked: { cell: number; report(errors: string): void }[] = [];
  private checking = Promise.resolve();
  private timer = setTimeout(() => void this.ask('complete', { code: '', cursor_pos: 0 }).catch(() => {}), warmUpTime);

  /** Adds a cell's declarations. `report` is called later, if the cell has type errors. */
  add(code: string, report: (errors: string) => void): void {
    this.unchecked.push({ cell: this.cells.push(code) - 1, report });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.finish(), quietTime);
  }

  ask(kind: 'complete' | 'inspect', content: Content): Promise<Content> {
    return this.request({ kind, content });
  }

  /** Checks the cells that wait, one at a time, so that a completion never waits for more than one. */
  finish(): Promise<void> {
    return (this.checking = this.checking.then(async () => {
      for (let next; (next = this.unchecked.shift());) {
        const { errors } = await this.request({ kind: 'check', cell: next.cell }).catch((error: Error) => ({
          errors: `Types were not checked. ${error.message}\n`,
        }));
        if (errors) next.report(errors as string);
      }
    }));
  }

  close(): void {
    clearTimeout(this.timer);
    this.unchecked.length = 0;
    this.server?.kill();
  }

  private request(request: TypeRequest): Promise<Content> {
    const server = (this.server ??= this.start());
    for (const code of this.cells.slice(this.sent)) server.send({ kind: 'add', code } satisfies TypeRequest);
    this.sent = this.cells.length;
    server.send(request);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  private start(): ChildProcess {
    const server = fork(packagePath('dist', 'kernel-types.js'), {
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    server.once('spawn', () => setPriority(server.pid!, constants.priority.PRIORITY_BELOW_NORMAL));
    server.on('message', (answer: Content) => {
      const asker = this.waiting.shift();
      if (answer.failure) asker?.reject(new Error(String(answer.failure)));
      else asker?.resolve(answer);
    });
    const lost = (): void => {
      if (this.server !== server) return;
      this.server = undefined;
      this.sent = 0;
      for (const asker of this.waiting.splice(0)) asker.reject(new Error('The type checker stopped.'));
    };
    return server.on('error', lost).on('exit', lost);
  }
}
