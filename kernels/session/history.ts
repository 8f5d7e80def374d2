import type { Content } from '../protocol/wire.js';

/** The cells of this session, for `history_request`. */
export class History {
  private readonly entries: { line: number; code: string }[] = [];

  add(line: number, code: string): void {
    this.entries.push({ line, code });
  }

  find(request: Content): Content {
    const { hist_access_type: access, n, start, stop, pattern, unique, output } = request as Query;
    let found = this.entries;
    if (access === 'range') found = found.filter(({ line }) => line >= (start ?? 0) && line < (stop || Infinity));
    if (access === 'search') {
      const escaped = (pattern ?? '*').replace(/[\\^$.+()[\]{}|]/g, '\\$&');
      const glob = new RegExp(`^${escaped.replaceAll('?', '.').replaceAll('*', '.*')}$`, 's');
      found = found.filter(({ code }) => glob.test(code));
    }
    if (unique) found = [...new Map(found.map((entry) => [entry.code, entry])).values()];
    if (access !== 'range' && n) found = found.slice(-n);
    return { history: found.map(({ line, code }) => [1, line, output ? [code, null] : code]) };
  }
}

type Query = Partial<{
  hist_access_type: 'range' | 'tail' | 'search';
  n: number;
  start: number;
  stop: number;
  pattern: string;
  unique: boolean;
  output: boolean;
}>;
