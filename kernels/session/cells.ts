import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { Interrupted, type Watcher, within } from '../../src/work/task.js';
import { asExpression, compileCell } from '../compile/cell.js';
import type { Content, Message } from '../protocol/wire.js';
import type { CellWidgets, Widgets } from '../widgets/index.js';
import { describe } from './describe.js';
import type { Evaluator } from './evaluator.js';
import { Execution } from './execution.js';
import { History } from './history.js';
import type { Context, Link } from './link.js';
import type { Failure, Tracebacks } from './traceback.js';

/** Milliseconds that a failed cell's reply waits, so that cells sent together with it arrive and are cancelled. */
const stragglers = 25;

/** Runs `execute_request`s one after another. */
export class Cells {
  readonly history = new History();
  /** The cell that is running. */
  current?: { request: Message; execution: Execution };
  private readonly queue: Message[] = [];
  private readonly byId = new Map<unknown, Context['cell']>();
  private withTasks: Execution[] = [];
  private count = 0;

  constructor(
    private readonly link: Link,
    private readonly evaluator: Evaluator,
    private readonly tracebacks: Tracebacks,
    private readonly widgets: Widgets,
  ) {}

  submit(request: Message): void {
    this.queue.push(request);
    if (!this.current) this.startNext();
  }

  /** Stops the cell that is running, and the tasks that earlier cells started without waiting for them. */
  stop(): void {
    for (const execution of this.withTasks) if (execution.hasTasks) execution.stop();
    this.current?.execution.stop();
  }

  private startNext(): void {
    this.current = undefined;
    const request = this.queue.shift();
    if (!request) return;
    const execution = new Execution();
    this.current = { request, execution };
    const cell = this.byId.get(request.metadata.cellId) ?? {};
    if (request.metadata.cellId) this.byId.set(request.metadata.cellId, cell);
    cell.request = request;
    const context = { cell, cause: request.header, execution };
    if (!request.content.silent) this.link.latest = { cell, cause: request.header };
    const widgets = this.widgets.beginCell(request.metadata.cellId as string | undefined);
    const watch = (label: string): Watcher => {
      this.withTasks = [...this.withTasks.filter((other) => other !== execution && other.hasTasks), execution];
      return execution.follow(widgets.watch(label));
    };
    void this.link
      .run(context, () => within({ signal: execution.signal, watch }, () => this.execute(request, execution, widgets)))
      .then(() => this.startNext());
  }

  private async execute(request: Message, execution: Execution, widgets: CellWidgets): Promise<void> {
    const { link } = this;
    const { silent, store_history: store = !silent, stop_on_error: stopOnError = true } = request.content;
    const code = String(request.content.code ?? '');
    link.status('busy', request);
    if (store && !silent) this.history.add(++this.count, code);
    link.output('execute_input', { code, execution_count: this.count });

    const label = `cell [${this.count}]`;
    const explain = (error: unknown): Failure | Promise<Failure> =>
      error instanceof Interrupted ? this.keepPartial(error, execution) : this.tracebacks.explain(error);
    const ownFailure = await execution.attempt(() => this.run(code, label, request)).catch(explain);
    const widgetsFailure = await execution.attempt(widgets.finish).catch(explain);
    const failure = ownFailure ?? widgetsFailure;
    execution.end();
    await nextTurn(); // Node first reports the rejections that the cell left unhandled.
    if (failure) link.output('error', failure);
    const expressions = failure ? {} : await this.evaluateAll(request.content.user_expressions as Content);
    const cancels = failure && stopOnError && !silent;
    if (cancels) await sleep(stragglers);

    const outcome = failure ? { status: 'error', ...failure } : { payload: [], user_expressions: expressions };
    link.reply(request, { execution_count: this.count, ...outcome });
    link.status('idle', request);
    for (const waiting of cancels ? this.queue.splice(0) : []) {
      link.status('busy', waiting);
      link.reply(waiting, { status: 'aborted' });
      link.status('idle', waiting);
    }
  }

  private async run(code: string, label: string, request: Message): Promise<void> {
    const source = asExpression(code);
    const compiled = compileCell(source, this.evaluator.variables);
    if (code.trim() !== '')
      this.link.post({ kind: 'cell', code: source, parent: request.content.silent ? undefined : request.header });
    const [value] = (await this.evaluator.run(compiled, this.tracebacks.add(label, source, compiled))) ?? [];
    if (value === undefined || request.content.silent) return;
    await this.link.run({ ...this.link.context, resultCount: this.count }, () => this.widgets.show(value));
  }

  private async keepPartial({ name, partial }: Interrupted, execution: Execution): Promise<Failure> {
    let evalue = 'Stopped. Every variable is kept.';
    if (partial !== undefined) {
      const { variables } = this.evaluator;
      let holder = 'partial';
      while (variables.isDeclared(holder)) holder += '_';
      variables.set(holder, partial);
      evalue += ` What was finished is in \`${holder}\`.`;
      await execution.attempt(() => within({}, () => this.widgets.show(partial))).catch(() => {}); // Stop must not fail.
    }
    return { ename: name, evalue, traceback: [evalue] };
  }

  private async evaluateAll(expressions: Content | undefined): Promise<Content> {
    const results: Content = {};
    for (const [name, expression] of Object.entries(expressions ?? {})) {
      try {
        const [value] =
          (await this.evaluator.run(compileCell(`(${expression})`, this.evaluator.variables), '<expression>')) ?? [];
        results[name] = { status: 'ok', data: { 'text/plain': describe(value) }, metadata: {} };
      } catch (error) {
        results[name] = { status: 'error', ...this.tracebacks.explain(error) };
      }
    }
    return results;
  }
}
