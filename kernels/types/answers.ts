// Completion, hover text and type errors, in the forms that Jupyter wants.
import type TS from 'typescript';
import { excerpt, positionAt } from '../compile/position.js';
import type { Content } from '../protocol/wire.js';
import { mark, type Project } from './project.js';
import { ts } from './typescript.js';

const mostErrors = 8;
/** "Used before its declaration" and "before being assigned". */
const usedTooEarly = [2448, 2454];
/** "Implicitly has type any". A notebook need not annotate, but turning the option off would make `[]` a `never[]`. */
const isLeftUnsaid = (code: number): boolean => code >= 7005 && code <= 7053;

/** Jupyter counts code points, and JavaScript UTF-16 units. */
function cursorIn({ code, cursor_pos: cursor }: Content): { code: string; before: string } {
  const text = String(code ?? '');
  return { code: text, before: [...text].slice(0, cursor as number | undefined).join('') };
}

/** JupyterLab has icons for these. */
const completionTypes: Record<string, string> = {
  const: 'instance',
  let: 'instance',
  var: 'instance',
  alias: 'instance',
  method: 'function',
  getter: 'property',
  directory: 'path',
  script: 'path',
};

export function complete(project: Project, request: Content): Content {
  const { code, before } = cursorIn(request);
  // Without the word being typed, the text is the same for each of its letters, and TypeScript keeps its work.
  const word = /[\p{ID_Continue}$]*$/u.exec(before.slice(-200))![0];
  const stem = before.slice(0, before.length - word.length);
  const { name, offset } = project.draft(stem + code.slice(before.length));
  const found = project.service.getCompletionsAtPosition(name, offset + stem.length, {});
  // Inside quotes, the match replaces all of the string so far.
  const span = found?.entries[0]?.replacementSpan;
  const start = span ? Math.min(span.start - offset, stem.length) : stem.length;
  const typed = before.slice(start);
  const entries = (/^\d/.test(word) && !span ? [] : (found?.entries ?? []))
    .filter((entry) => entry.name.toLowerCase().startsWith(typed.toLowerCase()))
    .filter((entry) => !entry.name.endsWith(mark) && entry.kind !== ts.ScriptElementKind.warning)
    .sort(
      (a, b) => Number(b.name.startsWith(typed)) - Number(a.name.startsWith(typed)) || compare(a.sortText, b.sortText),
    );
  const range = { start: [...before.slice(0, start)].length, end: [...before].length };
  const types = entries.map(({ name: text, kind }) => ({ ...range, text, type: completionTypes[kind] ?? kind }));
  return {
    matches: entries.map((entry) => entry.name),
    cursor_start: range.start,
    cursor_end: range.end,
    metadata: { _jupyter_types_experimental: types },
  };
}

const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** Describes the name at the cursor, or else the function whose brackets the cursor is in. */
export function inspect(project: Project, request: Content): Content {
  const { code, before } = cursorIn(request);
  const { name, offset } = project.draft(code);
  const at = offset + before.length;
  const info = project.service.getQuickInfoAtPosition(name, at);
  if (info?.kind) return help(info.displayParts, info);
  const call = project.service.getSignatureHelpItems(name, at, undefined);
  const item = call?.items[call.selectedItemIndex];
  if (!item) return { found: false, data: {}, metadata: {} };
  const parameters = item.parameters.flatMap((parameter, i) => [
    ...(i > 0 ? item.separatorDisplayParts : []),
    ...parameter.displayParts,
  ]);
  return help([...item.prefixDisplayParts, ...parameters, ...item.suffixDisplayParts], item);
}

function help(parts: TS.SymbolDisplayPart[] | undefined, about: Pick<TS.QuickInfo, 'documentation' | 'tags'>): Content {
  // Variables of other cells are imports, which is no concern of the user's.
  const signature = ts
    .displayPartsToString(parts)
    .replace(/^\(alias\) |\n(import|export) \S+$/g, '')
    .replaceAll(mark, '');
  const summary = ts.displayPartsToString(about.documentation);
  const tags = (about.tags ?? []).map(({ name, text }) => ({ name, text: ts.displayPartsToString(text) }));
  const fence = (code: string): string => (code.startsWith('```') ? code : `\`\`\`typescript\n${code}\n\`\`\``);
  const plain = [signature, summary, ...tags.map(({ name, text }) => `@${name} ${text}`)];
  const marked = [
    fence(signature),
    summary,
    ...tags.map(({ name, text }) => (name === 'example' ? fence(text) : `*${name}* ${text}`)),
  ];
  const join = (blocks: string[]): string => blocks.filter(Boolean).join('\n\n');
  return { found: true, data: { 'text/plain': join(plain), 'text/markdown': join(marked) }, metadata: {} };
}

/** The type errors of a cell that has run, as text to show under it. */
export function check(project: Project, cell: number): Content {
  const { name, offset, redeclared } = project.open(cell);
  if (/^\s*\/\/\s*@ts-nocheck/.test(project.service.getProgram()!.getSourceFile(name)!.text.slice(offset))) return {};
  const errors = project.service
    .getSemanticDiagnostics(name)
    .filter(({ file, start = 0, length = 0, code, category }) => {
      const usesOldValue = usedTooEarly.includes(code) && redeclared?.includes(file!.text.slice(start, start + length));
      return start >= offset && category === ts.DiagnosticCategory.Error && !isLeftUnsaid(code) && !usesOldValue;
    });
  const lines = errors.slice(0, mostErrors).flatMap(({ file, start, code, messageText }) => {
    const source = file!.text.slice(offset);
    const position = positionAt(source, start! - offset);
    const message = ts.flattenDiagnosticMessageText(messageText, '\n').replaceAll(mark, '');
    return [`Type error in line ${position.line + 1}: ${message} (TS${code})`, ...excerpt(source, position)];
  });
  if (errors.length > mostErrors) lines.push(`… and ${errors.length - mostErrors} more`);
  return { errors: lines.map((line) => `${line}\n`).join('') };
}
