import type { PlainTensor } from '../../inference/onnx.js';

export type Tensors = Record<string, PlainTensor>;

export const integers = (values: number[]): PlainTensor => ({ data: new Int32Array(values), dims: [values.length] });

/** Rows padded with zeros to one width. */
export function table(rows: number[][], width: number): PlainTensor {
  const data = new Int32Array(rows.length * width);
  rows.forEach((row, index) => data.set(row, index * width));
  return { data, dims: [rows.length, width] };
}

/** Rows of one width. `leading` splits them over several axes. */
export function floats(rows: ArrayLike<number | boolean>[], width: number, leading = [rows.length]): PlainTensor {
  const data = new Float32Array(rows.length * width);
  rows.forEach((row, index) => {
    if (row instanceof Float32Array) data.set(row, index * width);
    // `set` is slow with booleans.
    else for (let at = 0; at < row.length; at++) data[index * width + at] = Number(row[at]);
  });
  return { data, dims: [...leading, width] };
}

export const stack = (groups: Float32Array[][]): PlainTensor =>
  floats(groups.flat(), groups[0][0].length, [groups.length, groups[0].length]);
