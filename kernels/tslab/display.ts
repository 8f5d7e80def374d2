import type { Display, Host, MimeBundle } from '../host.js';

/** tslab's `Display`: one method for each kind of content. */
export interface TslabDisplay {
  javascript(text: string): void;
  html(text: string): void;
  markdown(text: string): void;
  latex(text: string): void;
  svg(text: string): void;
  png(bytes: Uint8Array): void;
  jpeg(bytes: Uint8Array): void;
  gif(bytes: Uint8Array): void;
  pdf(bytes: Uint8Array): void;
  text(text: string): void;
  /** Shows data of any MIME type. */
  raw(contentType: string, data: string | Uint8Array): void;
}

/** What `import * as tslab from 'tslab'` gives in this kernel. */
export interface TslabModule {
  /** Each call adds an output. */
  display: TslabDisplay;
  /** Returns a display whose calls replace one output. */
  newDisplay(): TslabDisplay;
  versions: { tslab: string; typescript: string; node: string };
}

function displayOn(show: (bundle: MimeBundle) => void): TslabDisplay {
  const raw: TslabDisplay['raw'] = (type, data) =>
    void show({ [type]: typeof data === 'string' ? data : Buffer.from(data).toString('base64') });
  const as = (type: string) => (data: string | Uint8Array) => raw(type, data);
  return {
    javascript: as('text/javascript'),
    html: as('text/html'),
    markdown: as('text/markdown'),
    latex: as('text/latex'),
    svg: as('image/svg+xml'),
    png: as('image/png'),
    jpeg: as('image/jpeg'),
    gif: as('image/gif'),
    pdf: as('application/pdf'),
    text: as('text/plain'),
    raw,
  };
}

/** The display interface of tslab 1.0, on our kernel. */
export function createTslab(host: Host): TslabModule {
  return {
    display: displayOn(host.display.bind(host)),
    newDisplay() {
      let output: Display | undefined;
      return displayOn((bundle) => (output ? output.update(bundle) : (output = host.display(bundle))));
    },
    versions: { tslab: '1.0', typescript: '6.0', node: process.version },
  };
}
