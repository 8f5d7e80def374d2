import type { Cell } from './figure.js';

/** A number to at most `digits` significant digits. Whole numbers below a billion keep all of theirs. */
export function formatNumber(value: number, digits = 4): string {
  if (!Number.isFinite(value) || (Number.isInteger(value) && Math.abs(value) < 1e9)) return String(value);
  const rounded = Number(value.toPrecision(digits));
  const plain = Math.abs(rounded) >= 1e-3 && Math.abs(rounded) < 1e6;
  return plain ? String(rounded) : rounded.toExponential().replace('e+', 'e');
}

/** "mean ± error", with the mean given to the error's second digit. */
export function formatEstimate(mean: number, stderr: number): string {
  if (!Number.isFinite(stderr)) return `${formatNumber(mean)} (error unknown)`;
  const decimals = 1 - Math.floor(Math.log10(stderr));
  if (decimals >= 0 && decimals <= 6 && Math.abs(mean) < 1e6)
    return `${mean.toFixed(decimals)} ± ${stderr.toFixed(decimals)}`;
  if (stderr === 0) return `${formatNumber(mean, 7)} ± 0`;
  const digits = Math.floor(Math.log10(Math.abs(mean))) - Math.floor(Math.log10(stderr)) + 2;
  return `${formatNumber(mean, Math.min(7, Math.max(2, digits)))} ± ${formatNumber(stderr, 2)}`;
}

/** A table's cell as text. */
export function formatCell(cell: Cell): string {
  return typeof cell === 'number' ? formatNumber(cell, 5) : String(cell ?? '');
}

/** Text made safe for HTML and XML, in content and in quoted attributes. */
export function escapeMarkup(text: string): string {
  return text
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd');
}
