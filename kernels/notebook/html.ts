// A notebook as one web page that loads nothing: pictures are inside it, and formulas are MathML.
import { stripVTControlCharacters } from 'node:util';
import { Marked } from 'marked';
import markedKatex from 'marked-katex-extension';
import type { Content } from '../protocol/wire.js';
import { type Cell, joined, type Notebook, type Output, type Text } from './notebook.js';

const markdown = new Marked(markedKatex({ output: 'mathml', throwOnError: false, nonStandard: true }));

const style = `
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff }
pre { margin: 0; padding: .6rem .8rem; font-size: 13px; overflow-x: auto }
.source { margin-top: 1rem; background: #f5f5f5; border: 1px solid #e0e0e0; border-radius: 3px }
.output { margin: .5rem 0; overflow-x: auto }
.stderr { background: #fdd }
img { max-width: 100% }
table { border-collapse: collapse }
th, td { padding: .2rem .6rem; border-bottom: 1px solid #e0e0e0 }`;

const escape = (text: string): string => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
const plain = (text: string, kind = ''): string =>
  `<pre class="${kind}">${escape(stripVTControlCharacters(text))}</pre>`;
const dataUrl = (type: string, base64: string): string => escape(`data:${type};base64,${base64.replace(/\s/g, '')}`);
const picture = (type: string, base64: string): string => `<img alt="" src="${dataUrl(type, base64)}">`;

/** How to show each MIME type, the most preferred first. */
const views: Record<string, (data: string, type: string) => string> = {
  'text/html': (html) => html,
  'text/markdown': (text) => markdown.parse(text, { async: false }),
  'text/latex': (text) => markdown.parse(text, { async: false }),
  'image/svg+xml': (svg, type) => picture(type, Buffer.from(svg).toString('base64')),
  'image/png': (data, type) => picture(type, data),
  'image/jpeg': (data, type) => picture(type, data),
  'image/gif': (data, type) => picture(type, data),
  'text/plain': (text) => plain(text),
};

function bundleHtml(data: Content): string {
  const type = Object.keys(views).find((known) => known in data);
  return type ? views[type]!(joined(data[type] as Text), type) : '';
}

function outputHtml(output: Output): string {
  if (output.output_type === 'stream') return plain(joined(output.text), output.name === 'stderr' ? 'stderr' : '');
  return output.output_type === 'error' ? plain(output.traceback.join('\n'), 'stderr') : bundleHtml(output.data);
}

function cellHtml({ cell_type: type, source, outputs = [], attachments = {} }: Cell): string {
  const text = joined(source);
  if (text.trim() === '') return '';
  if (type !== 'markdown') {
    return plain(text, 'source') + outputs.map((output) => `<div class="output">${outputHtml(output)}</div>`).join('');
  }
  return markdown.parse(text, { async: false }).replace(/(?<=src=")attachment:([^"]+)/g, (whole, name: string) => {
    const [attached] = Object.entries(attachments[decodeURI(name)] ?? {});
    return attached ? dataUrl(attached[0], joined(attached[1] as Text)) : whole;
  });
}

export function toHtml(notebook: Notebook, title: string): string {
  return `<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(title)}</title>
<style>${style}</style>
</head>
<body>
${notebook.cells.map(cellHtml).join('\n')}
</body>
</html>
`;
}
