/** Item numbers grouped by a small integer key, in two typed arrays. Each group keeps its items' order. */
export class Buckets {
  readonly items: Int32Array;
  /** Where each key's group starts in `items`. */
  readonly starts: Int32Array;

  constructor(keys: ArrayLike<number>, keyCount: number, order?: Int32Array) {
    this.starts = new Int32Array(keyCount + 1);
    this.items = new Int32Array(keys.length);
    for (let item = 0; item < keys.length; item++) this.starts[keys[item] + 1]++;
    for (let key = 0; key < keyCount; key++) this.starts[key + 1] += this.starts[key];
    const next = this.starts.slice();
    for (let index = 0; index < keys.length; index++) {
      const item = order ? order[index] : index;
      this.items[next[keys[item]]++] = item;
    }
  }

  of(key: number): Int32Array {
    return this.items.subarray(this.starts[key], this.starts[key + 1]);
  }
}
