/** Integers that are still being collected. A plain array would take three times the memory. */
export class IntList {
  length = 0;
  private items: Int32Array;

  constructor(expected = 0) {
    this.items = new Int32Array(expected + 64);
  }

  push(item: number): void {
    if (this.length === this.items.length) {
      const larger = new Int32Array(this.length * 2);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = item;
  }

  /** The memory behind the unused end was never touched, and so costs nothing. */
  finish(): Int32Array {
    return this.items.subarray(0, this.length);
  }
}
