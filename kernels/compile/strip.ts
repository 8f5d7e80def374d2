import { createRequire } from 'node:module';
import { type OxcError, type SourceMap, transformSync } from 'oxc-transform';
import { pathToFileURL } from 'node:url';

/** TypeScript that does not parse. */
export class SourceError extends SyntaxError {
  /** Where the fault is, as an index into the source. */
  readonly offset: number;
  /** True if more text at the end could mend it. */
  readonly incomplete: boolean;

  constructor(
    readonly source: string,
    { message, labels }: OxcError,
  ) {
    super(message);
    const bytes = labels.at(-1)?.start ?? 0;
    const atEnd = message.includes('`EOF`') ? Buffer.byteLength(source.trimEnd()) : bytes;
    this.offset = Buffer.from(source).subarray(0, atEnd).toString().length;
    this.incomplete =
      this.offset >= source.trimEnd().length ||
      (message.startsWith('Unterminated') && /^(`|}|\/\*)/.test(source.slice(this.offset)));
  }
}

/**
 * Turns TypeScript into JavaScript that this Node runs. With `keepImports`, an import that nothing uses stays,
 * as it must in a cell, where a later one may use it.
 */
export function strip(file: string, source: string, keepImports: boolean): { code: string; map: SourceMap } {
  const { code, map, errors } = transformSync(file, source, {
    sourceType: 'module',
    sourcemap: true,
    target: `node${process.versions.node}`,
    decorator: { legacy: true },
    typescript: { onlyRemoveTypeImports: keepImports },
  });
  const error = errors.find(({ severity }) => (severity as string) === 'Error');
  if (error) throw new SourceError(source, error);
  // `using` and decorators need helpers, which are installed beside the kernel and not beside the user's file.
  const located = code.replace(/(?<=^import \w+ from )"(@oxc-project\/runtime\/[\w/]+)"/gm, (_, helper: string) =>
    JSON.stringify(pathToFileURL(createRequire(import.meta.url).resolve(helper))),
  );
  return { code: located, map: map! };
}
