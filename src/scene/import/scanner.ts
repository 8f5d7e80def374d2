import { InputError } from '../../support/input.js';

const [tab, lf, cr, space, hash, plus, minus, point, slash, zero, backslash] = Buffer.from('\t\n\r #+-./0\\');
const powersOfTen = Array.from({ length: 16 }, (_, power) => 10 ** power);

/** Reads words and numbers straight from the bytes of a text, which may be longer than a string can be. */
export class Scanner {
  constructor(
    readonly bytes: Buffer,
    public at = bytes.toString('utf8', 0, 3) === '\uFEFF' ? 3 : 0,
  ) {}

  /** Moves to the next word, over line ends and comments. False at the end of the text. */
  nextWord(): boolean {
    const { bytes } = this;
    while (this.at < bytes.length) {
      if (bytes[this.at] === hash) this.skipLine();
      else if (bytes[this.at]! > space!) return true;
      else this.at++;
    }
    return false;
  }

  /** Moves to the next word of this line, which a backslash continues. False if it has no more. */
  more(): boolean {
    const { bytes } = this;
    for (; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at]!;
      if (byte === space || byte === tab) continue;
      if (byte !== backslash) return byte > space! && byte !== hash;
      const next = bytes[this.at + 1];
      if (next !== lf && next !== cr) return true;
      this.at += next === cr && bytes[this.at + 2] === lf ? 2 : 1;
    }
    return false;
  }

  skipLine(): void {
    const { bytes } = this;
    let { at } = this;
    while (at < bytes.length && bytes[at] !== lf && bytes[at] !== cr) at++;
    this.at = at;
  }

  /** The rest of the line, trimmed. */
  rest(): string {
    const start = this.at;
    this.skipLine();
    return this.bytes.toString('utf8', start, this.at).trim();
  }

  word(): string {
    const { bytes, at: start } = this;
    while (this.at < bytes.length && bytes[this.at]! > space!) this.at++;
    if (this.at === start + 1) return String.fromCharCode(bytes[start]!);
    if (this.at === start + 2) return String.fromCharCode(bytes[start]!, bytes[start + 1]!);
    return bytes.toString('utf8', start, Math.min(this.at, start + 400));
  }

  /** Steps over a slash, if one is next. */
  slash(): boolean {
    if (this.bytes[this.at] !== slash) return false;
    this.at++;
    return true;
  }

  /** True inside a word, but for at a slash or a comment. */
  inField(): boolean {
    const byte = this.at < this.bytes.length ? this.bytes[this.at]! : 0;
    return byte > space! && byte !== slash && byte !== hash && byte !== backslash;
  }

  /** The number that starts here. It may be NaN or infinite only if it is spelled so. */
  number(): number {
    const { bytes, at: start } = this;
    const sign = bytes[start] === minus ? -1 : 1;
    let at = sign < 0 || bytes[start] === plus ? start + 1 : start;
    let [value, digits, whole] = [0, 0, -1];
    for (; at < bytes.length; at++) {
      const digit = bytes[at]! - zero!;
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
        digits++;
      } else if (bytes[at] === point && whole < 0) whole = digits;
      else break;
    }
    this.at = at;
    // Up to 15 digits and their power of ten are exact, so the quotient is rounded just as Number() rounds.
    if (digits > 0 && digits < 16 && !this.inField())
      return (sign * value) / powersOfTen[whole < 0 ? 0 : digits - whole]!;
    while (this.inField()) this.at++;
    const text = bytes.toString('latin1', start, Math.min(this.at, start + 400));
    if (text === '') this.fail(start < bytes.length ? 'a number is missing' : 'the file is cut short');
    if (Number.isNaN(Number(text)) && !/^[-+]?(nan|inf)/i.test(text))
      this.fail(`"${text.slice(0, 40)}" is not a number`);
    return Number(text);
  }

  /** Throws an error that names the current line. */
  fail(reason: string): never {
    let line = 1;
    for (let i = 0; i < this.at; i++) {
      if (this.bytes[i] === lf || (this.bytes[i] === cr && this.bytes[i + 1] !== lf)) line++;
    }
    throw new InputError(`line ${line}: ${reason}`);
  }
}
