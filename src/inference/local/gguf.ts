import { writeFile } from 'node:fs/promises';

/** A plain number is an unsigned integer. */
export type Metadata = Record<string, string | number | boolean | { float: number } | string[] | Int32Array>;

export interface TensorSource {
  name: string;
  /** Rows first. */
  shape: number[];
  values(): Promise<Float32Array>;
}

const VALUE = { uint32: 4, int32: 5, float32: 6, boolean: 7, string: 8, array: 9 };
const TENSOR = { float32: 0, q8_0: 8 };
const ALIGNMENT = 32;
const BLOCK = 32;

const bytesOf = ({ buffer }: ArrayBufferView): Buffer => Buffer.from(buffer);
const u32 = (value: number): Buffer => bytesOf(Uint32Array.of(value));
const u64 = (value: number): Buffer => bytesOf(BigUint64Array.of(BigInt(value)));
const text = (value: string): Buffer => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const padding = (size: number): Buffer => Buffer.alloc((ALIGNMENT - (size % ALIGNMENT)) % ALIGNMENT);

function encode(value: Metadata[string]): Buffer[] {
  if (typeof value === 'string') return [u32(VALUE.string), text(value)];
  if (typeof value === 'number') return [u32(VALUE.uint32), u32(value)];
  if (typeof value === 'boolean') return [u32(VALUE.boolean), Buffer.of(Number(value))];
  if ('float' in value) return [u32(VALUE.float32), bytesOf(Float32Array.of(value.float))];
  if (value instanceof Int32Array) return [u32(VALUE.array), u32(VALUE.int32), u64(value.length), bytesOf(value)];
  return [u32(VALUE.array), u32(VALUE.string), u64(value.length), Buffer.concat(value.map(text))];
}

/** Writes GGUF version 3, with matrices in Q8_0 and one tensor in memory at a time. */
export async function writeGguf(path: string, metadata: Metadata, tensors: TensorSource[]): Promise<void> {
  let offset = 0;
  const table = tensors.flatMap(({ name, shape }) => {
    const count = shape.reduce((a, b) => a * b);
    const [type, size] =
      shape.length === 1 ? [TENSOR.float32, count * 4] : [TENSOR.q8_0, (count / BLOCK) * (BLOCK + 2)];
    const entry = [text(name), u32(shape.length), ...shape.toReversed().map(u64), u32(type), u64(offset)];
    offset += size + padding(size).length;
    return entry;
  });
  const pairs = Object.entries(metadata).flatMap(([key, value]) => [text(key), ...encode(value)]);
  const header = Buffer.concat([
    Buffer.from('GGUF'),
    u32(3),
    u64(tensors.length),
    u64(Object.keys(metadata).length),
    ...pairs,
    ...table,
  ]);
  async function* content(): AsyncGenerator<Buffer> {
    yield* [header, padding(header.length)];
    for (const { shape, values } of tensors) {
      const data = shape.length === 1 ? bytesOf(await values()) : quantise(await values());
      yield* [data, padding(data.length)];
    }
  }
  await writeFile(path, content());
}

/** Each block of 32 weights becomes a float16 scale and 32 signed bytes. */
function quantise(values: Float32Array): Buffer {
  const blocks = new Int8Array((values.length / BLOCK) * (BLOCK + 2));
  for (let from = 0, at = 0; from < values.length; from += BLOCK) {
    let largest = 0;
    for (let index = from; index < from + BLOCK; index++) largest = Math.max(largest, Math.abs(values[index]));
    const scale = float16(largest / 127);
    blocks[at++] = scale & 0xff;
    blocks[at++] = scale >> 8;
    const inverse = largest && 127 / largest;
    for (let index = from; index < from + BLOCK; index++) blocks[at++] = Math.round(values[index] * inverse);
  }
  return bytesOf(blocks);
}

/** The bits of a number that is not negative. */
function float16(value: number): number {
  const exponent = Math.max(-14, Math.floor(Math.log2(value)));
  return ((exponent + 14) << 10) + Math.round((value / 2 ** exponent) * 1024);
}
