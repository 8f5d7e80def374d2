import * as z from 'zod';

export const seedSchema = z.int().min(0).default(1);

/** Mixes the bits of a 32-bit number (Wellons' lowbias32). */
function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  value = Math.imul(value ^ (value >>> 15), 0x846ca68b);
  return value ^ (value >>> 16);
}

/** Seeded random numbers (Doty-Humphrey's sfc32). Each pair of seed and stream is an independent sequence. */
export class Random {
  private readonly state = new Int32Array(4);

  constructor(
    private readonly seed: number,
    stream = 0,
  ) {
    this.jumpTo(stream);
  }

  /** Starts the given stream from its beginning. */
  jumpTo(stream: number): void {
    const { state, seed } = this;
    state[0] = mix(seed);
    state[1] = mix(stream ^ 0x9e3779b9);
    state[2] = mix(mix(seed / 2 ** 32 + 1) ^ (stream / 2 ** 32));
    state[3] = 1;
    for (let i = 0; i < 12; i++) this.next();
  }

  /** Uniform, strictly between 0 and 1. */
  next(): number {
    const { state } = this;
    const b = state[1]!;
    const c = state[2]!;
    const bits = (state[0]! + b + state[3]!++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + bits;
    return (bits + 2147483648.5) / 4294967296;
  }
}
