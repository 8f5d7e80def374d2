import { formatWithOptions, inspect, type InspectOptions, types } from 'node:util';

/** Arrays of numbers longer than this are summarised. */
const longArray = 100;
/** A description longer than this is made again with fewer items of each array. */
const longText = 10_000;
const longestText = 50_000;

const short = (value: number): string => String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));

function isLongAndNumeric(value: unknown): value is ArrayLike<number> {
  if (!(Array.isArray(value) || types.isTypedArray(value)) || value.length <= longArray) return false;
  return Array.isArray(value)
    ? value.findIndex((item) => typeof item !== 'number') < 0
    : typeof value[0] === 'number' && !Buffer.isBuffer(value);
}

/** The two ends of an array, its range and its mean. */
function summarise(values: ArrayLike<number>): string {
  let [min, max, sum, nans] = [Infinity, -Infinity, 0, 0];
  for (let i = 0; i < values.length; i++) {
    const value = values[i]!;
    if (value < min) min = value;
    if (value > max) max = value;
    if (Number.isNaN(value)) nans++;
    else sum += value;
  }
  const items = (start: number): string => [0, 1, 2].map((i) => short(values[start + i]!)).join(', ');
  const count = values.length - nans;
  const facts = count > 0 ? [`min ${short(min)}`, `max ${short(max)}`, `mean ${short(sum / count)}`] : [];
  if (nans > 0) facts.push(`${nans} NaN`);
  const more = `... ${values.length - 6} more items`;
  return `${values.constructor.name}(${values.length}) [ ${items(0)}, ${more}, ${items(values.length - 3)} ] (${facts.join(', ')})`;
}

function fitted(format: (options: InspectOptions) => string): string {
  let text = '';
  for (const maxArrayLength of [longArray, 10, 3]) {
    text = format({ maxArrayLength, depth: 3, breakLength: 100 });
    if (text.length <= longText) return text;
  }
  return text.length <= longestText
    ? text
    : `${text.slice(0, longestText)}\n... ${text.length - longestText} more characters`;
}

/** Plain text for any value, with huge arrays summarised. */
export function describe(value: unknown): string {
  return isLongAndNumeric(value) ? summarise(value) : fitted((options) => inspect(value, options));
}

/** What `console.log` prints for these arguments. */
export function describeAll(values: unknown[]): string {
  if (values.every((value) => typeof value !== 'object')) return formatWithOptions({}, ...values);
  if (typeof values[0] === 'string' && /%[sdifjoOc]/.test(values[0])) {
    return fitted((options) => formatWithOptions(options, ...values));
  }
  return values.map((value) => (typeof value === 'string' ? value : describe(value))).join(' ');
}

/** Node 20 and 22 hang each async context on promises and timers, as symbols that would be printed with them. */
export function hideAsyncContexts(): void {
  function hide(this: object): object {
    for (const symbol of Object.getOwnPropertySymbols(this))
      Reflect.defineProperty(this, symbol, { enumerable: false });
    return this;
  }
  for (const sample of [Promise.resolve(), setTimeout(() => {}), setImmediate(() => {})]) {
    const prototype = Object.getPrototypeOf(sample) as object;
    const value = sample instanceof Promise ? hide : () => `[${sample.constructor.name}]`;
    Object.defineProperty(prototype, inspect.custom, { value, configurable: true, writable: true });
  }
}
