/** A typed array that grows as numbers are added. */
export class Growing<Data extends Float64Array | Int32Array> {
  length = 0;
  /** Holds the numbers, then spare room. */
  data: Data;

  constructor(private readonly Type: new (length: number) => Data) {
    this.data = new Type(64);
  }

  push(value: number): void {
    if (this.length === this.data.length) {
      const larger = new this.Type(2 * this.length);
      larger.set(this.data);
      this.data = larger;
    }
    this.data[this.length++] = value;
  }

  view(): Data {
    return this.data.subarray(0, this.length) as Data;
  }
}
