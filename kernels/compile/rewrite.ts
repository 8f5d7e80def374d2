// Turns a cell, which reads like a module, into the body of an async function whose declarations outlive it.
import { type AnyNode, parse, type Pattern, type Program, type VariableDeclaration } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { runtimeName as runtime } from '../protocol/threads.js';
import { Splice } from './splice.js';

export interface Rewritten {
  body: Splice;
  /** The names that the cell declares at its top level. */
  declared: string[];
  /** Every identifier in it. */
  mentioned: Set<string>;
}

const json = JSON.stringify;

/** Declarations become assignments to variables of the session, and the last expression is returned. */
export function rewrite(code: string): Rewritten {
  const program = parse(code, { ecmaVersion: 'latest', sourceType: 'module', preserveParens: true });
  const body = new Splice(code);
  const { mentioned, vars } = editWithin(program, body);
  const declared = [...vars];
  if (vars.length > 0) body.write(`${runtime}.hoist(${json(vars)});`);
  // An enum compiles to a `var` that extends its old value, but one declared again should start empty.
  for (const [, name] of code.matchAll(/^var (\S+) = \/\* @__PURE__ \*\/ function\(\1\)/gm))
    body.write(`${name} = undefined;`);

  const statements = program.body.map((node) =>
    node.type === 'ExportNamedDeclaration' || node.type === 'ExportDefaultDeclaration'
      ? (node.declaration ?? node)
      : node,
  ) as AnyNode[];

  // As in a module, imports and functions are ready before the first statement runs.
  for (const node of statements) {
    if (node.type !== 'FunctionDeclaration' || !node.id) continue;
    declared.push(node.id.name);
    // Left nameless, it calls itself through the variable, like everyone else, and takes its name from it.
    body.write(`${node.id.name} = ${node.async ? 'async ' : ''}function${node.generator ? '*' : ''}`);
    body.copy({ start: node.id.end, end: node.end });
    body.write(';\n');
  }
  for (const node of statements) {
    if (node.type !== 'ImportDeclaration') continue;
    const bindings = node.specifiers.map((specifier) => {
      declared.push(specifier.local.name);
      if (specifier.type !== 'ImportSpecifier') {
        return [specifier.local.name, specifier.type === 'ImportDefaultSpecifier' ? 'default' : '*'];
      }
      const { imported } = specifier;
      return [specifier.local.name, imported.type === 'Identifier' ? imported.name : imported.value];
    });
    body.write(`await ${runtime}.bind(`);
    body.copy(node.source);
    body.write(`, ${json(bindings)});\n`);
  }

  for (const node of statements) {
    if (/^(Import|Export|FunctionDeclaration)/.test(node.type)) continue;
    if (node.type === 'VariableDeclaration' && node.kind !== 'var') {
      for (const { id, init } of node.declarations) {
        const names = boundNames(id);
        declared.push(...names);
        body.write('(');
        body.copy({ start: id.start, end: (init ?? id).end });
        body.write(`${init ? '' : ' = undefined'});`);
        body.write(node.kind === 'let' ? '\n' : `${runtime}.seal(${json(names)});\n`);
      }
      continue;
    }
    if (node.type === 'ClassDeclaration') {
      if (!node.id) continue;
      declared.push(node.id.name);
      body.write(`${node.id.name} = `);
    }
    // In an array, so that a promise is shown and not waited for.
    const returned = node.type === 'ExpressionStatement' && node === statements.at(-1);
    body.write(returned ? 'return [(' : '');
    body.copy(returned ? node.expression : node);
    body.write(returned ? ')];' : ';\n');
  }
  return { body, declared, mentioned };
}

/** The edits that apply at any depth: `await`, `import()`, `import.meta` and `var`. */
function editWithin(program: Program, body: Splice): { mentioned: Set<string>; vars: string[] } {
  const mentioned = new Set<string>();
  const vars: string[] = [];
  const hoist = (node: VariableDeclaration, parent: AnyNode): void => {
    vars.push(...node.declarations.flatMap(({ id }) => boundNames(id)));
    const isLoopVariable = 'left' in parent && parent.left === node;
    body.edit(node.start, node.declarations[0]!.start, isLoopVariable ? '' : 'void (');
    const { end } = node.declarations.at(-1)!;
    if (!isLoopVariable) body.edit(end, end, ')');
  };
  // Children are visited before their parents, so closing brackets at one place nest rightly.
  fullAncestor(program, (node, _, ancestors) => {
    if (node.type === 'Identifier') {
      mentioned.add(node.name);
    } else if (node.type === 'AwaitExpression') {
      body.edit(node.start, node.argument.start, `await ${runtime}.wait(`);
      body.edit(node.end, node.end, ')');
    } else if (node.type === 'ForOfStatement' && node.await) {
      body.edit(node.right.start, node.right.start, `${runtime}.iterate(`);
      body.edit(node.right.end, node.right.end, ')');
    } else if (node.type === 'ImportExpression') {
      body.edit(node.start, node.start + 'import'.length, `${runtime}.import`);
    } else if (node.type === 'MetaProperty' && node.meta.name === 'import') {
      body.edit(node.start, node.end, `${runtime}.meta`);
    } else if (node.type === 'VariableDeclaration' && node.kind === 'var') {
      if (!ancestors.some(({ type }) => /Function|StaticBlock/.test(type))) hoist(node, ancestors.at(-2) as AnyNode);
    }
  });
  return { mentioned, vars };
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
