import type TS from 'typescript';
import { ts } from './typescript.js';

/** The values and types that `code` declares at its top level, each with whether it can be assigned. */
export function declaredIn(code: string): Map<string, boolean> {
  const names = new Map<string, boolean>();
  const visit = (node: TS.Node, isTop: boolean): void => {
    if (ts.isVariableDeclarationList(node)) {
      const isVar = (node.flags & ts.NodeFlags.BlockScoped) === 0;
      const bind = (name: TS.BindingName): void => {
        if (ts.isIdentifier(name)) names.set(name.text, isVar || (node.flags & ts.NodeFlags.Const) === 0);
        else for (const element of name.elements) if (ts.isBindingElement(element)) bind(element.name);
      };
      if (isTop || isVar) for (const { name } of node.declarations) bind(name);
      return;
    }
    const { name } = node as TS.NamedDeclaration;
    if (isTop && name && ts.isIdentifier(name) && !ts.isExpression(node)) names.set(name.text, false);
    if (ts.isFunctionLike(node) || ts.isClassLike(node) || ts.isModuleDeclaration(node) || ts.isExpression(node))
      return;
    const staysTop =
      ts.isVariableStatement(node) ||
      ts.isImportDeclaration(node) ||
      ts.isImportClause(node) ||
      ts.isNamedImports(node);
    node.forEachChild((child) => visit(child, isTop && staysTop));
  };
  ts.createSourceFile('cell.ts', code, ts.ScriptTarget.ESNext).forEachChild((node) => visit(node, true));
  names.delete('');
  return names;
}
