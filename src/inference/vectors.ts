/** For unit vectors, their cosine. */
export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}

/** The mean of rows `from` to `to - 1` of a matrix, scaled to unit length. */
export function pool(matrix: Float32Array, width: number, from: number, to: number): Float32Array {
  const vector = new Float32Array(width);
  for (let row = from; row < to; row++) {
    for (let index = 0; index < width; index++) vector[index] += matrix[row * width + index];
  }
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let index = 0; index < width; index++) vector[index] /= length;
  return vector;
}
