import type { PlainTensor } from '../inference/onnx.js';

export const integers = (values: number[]): PlainTensor => ({ data: Int32Array.from(values), dims: [values.length] });

/** Rows padded with zeros to one width. */
export function table(rows: number[][], width: number): PlainTensor {
  const data = new Int32Array(rows.length * width);
  rows.forEach((row, index) => data.set(row, index * width));
  return { data, dims: [rows.length, width] };
}

/** Rows of one width, split evenly into `groups` when that is given. */
export function floats(rows: (number | boolean)[][], groups?: number): PlainTensor {
  const leading = groups === undefined ? [rows.length] : [groups, rows.length / groups];
  return { data: Float32Array.from(rows.flat(), Number), dims: [...leading, rows[0]?.length ?? 0] };
}

export function stack(groups: Float32Array[][]): PlainTensor {
  const dims = [groups.length, groups[0].length, groups[0][0].length];
  const data = new Float32Array(dims[0] * dims[1] * dims[2]);
  groups.flat().forEach((vector, index) => data.set(vector, index * dims[2]));
  return { data, dims };
}
