// Turns a cell, which reads like a module, into the body of an async function whose declarations outlive it.
import {
  type AnyNode,
  type ImportDeclaration,
  parse,
  type Pattern,
  type Program,
  type VariableDeclaration,
} from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { runtimeName as runtime } from '../protocol/threads.js';
import { Splice } from './splice.js';

/** The variables that cells share. */
export interface Scope {
  /** Lets the cell assign `name`. */
  declare(name: string): void;
  /** The global that holds the variable `name`. */
  slot(name: string): string;
}

const json = JSON.stringify;

/** Declarations become assignments to the scope's globals, and the last expression is returned. */
export function rewrite(code: string, scope: Scope): Splice {
  const program = parseCell(code);
  const body = new Splice(code);
  const statements = program.body.map((node) =>
    node.type === 'ExportNamedDeclaration' || node.type === 'ExportDefaultDeclaration'
      ? (node.declaration ?? node)
      : node,
  ) as AnyNode[];
  const vars = hoistVars(program, body);
  for (const name of [...vars, ...statements.flatMap(declaredBy)]) scope.declare(name);
  editWithin(program, body, scope, statements);

  // As in a module, `var`s, functions and imports are ready before the first statement runs.
  if (vars.length > 0) body.write(`${runtime}.hoist(${json(vars)});`);
  // An enum compiles to a `var` that extends its old value, but one declared again should start empty.
  for (const [, name] of code.matchAll(/^var (\S+) = \/\* @__PURE__ \*\/ function\(\1\)/gm)) {
    body.write(`${scope.slot(name!)} = undefined;`);
  }
  for (const node of statements) {
    if (node.type !== 'FunctionDeclaration' || !node.id) continue;
    // Left nameless, it calls itself through the variable, like everyone else, and takes its name from it.
    body.write(`${scope.slot(node.id.name)} = ${node.async ? 'async ' : ''}function${node.generator ? '*' : ''}`);
    body.copy({ start: node.id.end, end: node.end });
    body.write(';\n');
  }
  for (const node of statements) {
    if (node.type !== 'ImportDeclaration') continue;
    body.write(`await ${runtime}.bind(`);
    body.copy(node.source);
    body.write(`, ${json(node.specifiers.map((specifier) => [specifier.local.name, exportedName(specifier)]))});\n`);
  }

  for (const node of statements) {
    if (/^(Import|Export|FunctionDeclaration)/.test(node.type)) continue;
    if (node.type === 'VariableDeclaration' && node.kind !== 'var') {
      for (const { id, init } of node.declarations) {
        body.write('(');
        body.copy({ start: id.start, end: (init ?? id).end });
        body.write(`${init ? '' : ' = undefined'});`);
        body.write(node.kind === 'let' ? '\n' : `${runtime}.seal(${json(boundNames(id))});\n`);
      }
      continue;
    }
    if (node.type === 'ClassDeclaration') {
      if (!node.id) continue;
      body.write(`${scope.slot(node.id.name)} = `);
    }
    // In an array, so that a promise is shown and not waited for.
    const returned = node.type === 'ExpressionStatement' && node === statements.at(-1);
    body.write(returned ? 'return [(' : '');
    body.copy(returned ? node.expression : node);
    body.write(returned ? ')];' : ';\n');
  }
  return body;
}

function parseCell(code: string): Program {
  try {
    // Not as a module, which could not export a variable of another cell.
    const allowed = { allowAwaitOutsideFunction: true, allowImportExportEverywhere: true };
    return parse(code, { ecmaVersion: 'latest', preserveParens: true, ...allowed });
  } catch (error) {
    // Oxc has passed nearly everything. What is left has a position in text that the user never saw.
    throw Object.assign(error as Error, { message: (error as Error).message.replace(/ \(\d+:\d+\)$/, ''), stack: '' });
  }
}

/** Turns each `var` outside a function into an assignment, and returns their names. */
function hoistVars(program: Program, body: Splice): string[] {
  const names: string[] = [];
  fullAncestor(program, (node, _, ancestors) => {
    if (node.type !== 'VariableDeclaration' || node.kind !== 'var') return;
    if (ancestors.some(({ type }) => /Function|StaticBlock/.test(type))) return;
    names.push(...declaredBy(node));
    const isLoopVariable = (ancestors.at(-2) as { left?: VariableDeclaration }).left === node;
    body.edit(node.start, node.declarations[0]!.start, isLoopVariable ? '' : 'void (');
    const { end } = node.declarations.at(-1)!;
    if (!isLoopVariable) body.edit(end, end, ')');
  });
  return names;
}

/** The edits that apply at any depth. Those that insert at one place insert only closing brackets, so their order is free. */
function editWithin(program: Program, body: Splice, scope: Scope, top: AnyNode[]): void {
  const wrap = ({ start, end }: AnyNode, method: string): void => {
    body.edit(start, start, `${runtime}.${method}(`);
    body.edit(end, end, ')');
  };
  fullAncestor(program, (node, _, ancestors) => {
    if (node.type === 'Identifier' && scope.slot(node.name) !== node.name) {
      // Local variables of that name are renamed along with it, so there is no need to tell them apart.
      const parent = ancestors.at(-2) as AnyNode;
      if (parent.type === 'ClassDeclaration' && parent.id === node && top.includes(parent)) return;
      body.edit(
        node.start,
        node.end,
        (isShorthand(node, ancestors as AnyNode[]) ? `${node.name}: ` : '') + scope.slot(node.name),
      );
    } else if (node.type === 'AwaitExpression') {
      body.edit(node.start, node.argument.start, `await ${runtime}.wait(`);
      body.edit(node.end, node.end, ')');
    } else if (node.type === 'ForOfStatement' && node.await) {
      wrap(node.right, 'iterate');
    } else if (node.type === 'ImportExpression') {
      body.edit(node.start, node.start + 'import'.length, `${runtime}.import`);
    } else if (node.type === 'MetaProperty' && node.meta.name === 'import') {
      body.edit(node.start, node.end, `${runtime}.meta`);
    }
  });
}

/** True for the `a` of `{ a }` or `{ a = 1 }`, which is a key too. */
function isShorthand(name: AnyNode, ancestors: AnyNode[]): boolean {
  const object = ancestors.findLast((node) => node.type === 'ObjectExpression' || node.type === 'ObjectPattern');
  return (
    object?.properties.some((part) => part.type === 'Property' && part.shorthand && part.start === name.start) ?? false
  );
}

function exportedName(specifier: ImportDeclaration['specifiers'][number]): string {
  if (specifier.type !== 'ImportSpecifier') return specifier.type === 'ImportDefaultSpecifier' ? 'default' : '*';
  return specifier.imported.type === 'Identifier' ? specifier.imported.name : String(specifier.imported.value);
}

function declaredBy(node: AnyNode): string[] {
  if (node.type === 'VariableDeclaration') return node.declarations.flatMap(({ id }) => boundNames(id));
  if (node.type === 'ImportDeclaration') return node.specifiers.map(({ local }) => local.name);
  return node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration' ? boundNames(node.id) : [];
}

function boundNames(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern.name];
    case 'ObjectPattern':
      return pattern.properties.flatMap((part) => boundNames(part.type === 'Property' ? part.value : part));
    case 'ArrayPattern':
      return pattern.elements.flatMap(boundNames);
    case 'AssignmentPattern':
      return boundNames(pattern.left);
    case 'RestElement':
      return boundNames(pattern.argument);
    default:
      return [];
  }
}
