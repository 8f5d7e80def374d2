import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type TS from 'typescript';
import { packagePath } from '../../src/support/package.js';
import { declaredIn } from './declared.js';
import { ts } from './typescript.js';

/** Where a name in a cell's scope is declared. */
interface Origin {
  module: string;
  exported: string;
  /** A `let` or a `var`, which an import would make read-only. */
  mutable?: boolean;
}

/** A cell as TypeScript sees it. What the user wrote starts at `offset`, on the second line. */
export interface CellFile {
  name: string;
  offset: number;
  /** Names that it declares again. It may use their old values first. */
  redeclared?: string[];
}

/** Ends the names that this file makes up. */
export const mark = '$cell';

const slashed = (path: string): string => path.replaceAll('\\', '/');
const declarations = (...parts: string[]): string => slashed(packagePath('dist', 'types', ...parts));
const nodeTypes = dirname(createRequire(import.meta.url).resolve('@types/node/package.json'));

const options: TS.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  lib: ['lib.es2023.d.ts', 'lib.esnext.disposable.d.ts'],
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  strict: true,
  noImplicitThis: false,
  useUnknownInCatchVariables: false,
  allowJs: true,
  allowImportingTsExtensions: true,
  experimentalDecorators: true,
  skipLibCheck: true,
  noEmit: true,
  types: [],
  paths: { freeflight: [declarations('src', 'index.d.ts')], tslab: [declarations('kernels', 'tslab', 'module.d.ts')] },
};

/**
 * The notebook as a TypeScript project. Each cell is a module whose first line imports, from earlier cells, the newest
 * declaration of each name that it uses. So a cell may redeclare any name, and earlier cells keep their types.
 */
export class Project {
  readonly service: TS.LanguageService;
  private readonly folder = slashed(process.cwd());
  private readonly files = new Map<string, { text: string; version: number }>();
  private readonly scope = new Map<string, Origin>();
  private readonly cells: CellFile[] = [];
  private root = '';

  constructor() {
    // TypeScript asks for every file's text at every keystroke. Installed files are read once, as Node loads them once.
    const installed = new Map<string, string | undefined>();
    const library = declarations();
    const fixed = (name: string): boolean => name.includes('/node_modules/') || name.startsWith(library);
    const read = (name: string): string | undefined => {
      const text = this.files.get(name)?.text ?? installed.get(name) ?? ts.sys.readFile(name);
      if (fixed(name)) installed.set(name, text);
      return text;
    };
    this.service = ts.createLanguageService({
      getCompilationSettings: () => options,
      getScriptFileNames: () => [slashed(join(nodeTypes, 'index.d.ts')), declarations('src', 'index.d.ts'), this.root],
      getScriptVersion: (name) =>
        String(this.files.get(name)?.version ?? (fixed(name) || statSync(name, { throwIfNoEntry: false })?.mtimeMs)),
      getScriptSnapshot: (name) => {
        const text = read(name);
        return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
      },
      getCurrentDirectory: () => this.folder,
      getDefaultLibFileName: ts.getDefaultLibFilePath,
      useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
      readFile: read,
      fileExists: (name) => this.files.has(name) || ts.sys.fileExists(name),
      directoryExists: ts.sys.directoryExists,
      getDirectories: ts.sys.getDirectories,
      readDirectory: ts.sys.readDirectory,
      realpath: ts.sys.realpath,
    });
    this.addGlobals();
  }

  /** Adds a cell that has run. Its declarations replace earlier ones of the same names. */
  add(code: string): void {
    const module = `cell${this.cells.length}${mark}`;
    const declared = declaredIn(code);
    const exports = [...declared.keys()].map((name) => `${name} as ${name}${mark}`);
    const head = `${this.imports(new Set(code.match(/[\p{ID_Continue}$]+/gu)), declared)} export { ${exports} };`;
    const redeclared = [...declared.keys()].filter((name) => this.scope.has(name));
    this.cells.push({ ...this.write(module, head, code), redeclared });
    for (const [name, mutable] of declared)
      this.scope.set(name, { module: `./${module}`, exported: name + mark, mutable });
  }

  /** Makes an added cell the one that the service looks at. */
  open(cell: number): CellFile {
    this.root = this.cells[cell]!.name;
    return this.cells[cell]!;
  }

  /** Makes text that is being typed the one that the service looks at, with every variable in scope. */
  draft(code: string): CellFile {
    const file = this.write(`draft${mark}`, this.imports(this.scope.keys(), declaredIn(code)), code);
    this.root = file.name;
    return file;
  }

  private write(module: string, head: string, code: string): CellFile {
    const name = `${this.folder}/${module}.ts`;
    const [text, old] = [`${head}\n${code}`, this.files.get(name)];
    if (old?.text !== text) this.files.set(name, { text, version: (old?.version ?? 0) + 1 });
    return { name, offset: head.length + 1 };
  }

  private imports(names: Iterable<string>, declared: Map<string, boolean>): string {
    const byModule = new Map<string, string>();
    let variables = '';
    for (const name of names) {
      const origin = this.scope.get(name);
      if (!origin || declared.has(name)) continue;
      const { module, exported, mutable } = origin;
      byModule.set(
        module,
        `${byModule.get(module) ?? ''}${exported === name || mutable ? exported : `${exported} as ${name}`},`,
      );
      if (mutable) variables += `declare let ${name}: typeof ${exported};`;
    }
    return [...byModule].map(([module, list]) => `import {${list}} from '${module}';`).join('') + variables;
  }

  /** Puts the library's exports, types included, and the kernel's globals in scope. */
  private addGlobals(): void {
    const module = `globals${mark}`;
    const head = `import type { CellGlobals } from ${JSON.stringify(declarations('kernels', 'session', 'globals.js'))};`;
    this.root = this.write(module, head, 'declare const all: CellGlobals;').name;
    const program = this.service.getProgram()!;
    const checker = program.getTypeChecker();
    const library = program.getSourceFile(declarations('src', 'index.d.ts'));
    if (!library) throw new Error('The package has no type declarations. Run: npm run build');
    for (const { name } of checker.getExportsOfModule(checker.getSymbolAtLocation(library)!)) {
      this.scope.set(name, { module: 'freeflight', exported: name });
    }
    const all = program.getSourceFile(this.root)!.statements[1] as TS.VariableStatement;
    const globals = checker.getTypeAtLocation(all.declarationList.declarations[0]!).getProperties();
    const lines = globals.map((symbol) => {
      this.scope.set(symbol.name, { module: `./${module}`, exported: symbol.name });
      const comment = ts.getJSDocCommentsAndTags(symbol.declarations![0]!).map((node) => node.getText());
      return `${comment.join('\n')}\nexport declare const ${symbol.name}: CellGlobals['${symbol.name}'];`;
    });
    this.write(module, head, lines.join('\n'));
  }
}
