// The hub may offer SmolLM2 only as safetensors, which llama.cpp cannot run.
// This file and gguf.ts can go once the default model comes as GGUF.
import { open, readFile, rename } from 'node:fs/promises';
import { writeGguf, type Metadata, type TensorSource } from './gguf.js';

export type Checkpoint = Record<'config' | 'tokenizer' | 'tokenizerConfig' | 'weights', string>;

type Config = Record<string, number> & { model_type: string };

interface TokenizerFile {
  model: { vocab: Record<string, number>; merges: (string | string[])[] };
  added_tokens: { id: number }[];
  pre_tokenizer?: { pretokenizers?: { type: string }[] };
}

type Header = Record<string, { dtype: string; shape: number[]; data_offsets: [number, number] }>;

const RENAMED: [string, string][] = [
  ['model.embed_tokens', 'token_embd'],
  ['model.norm', 'output_norm'],
  ['lm_head', 'output'],
  ['model.layers', 'blk'],
  ['input_layernorm', 'attn_norm'],
  ['post_attention_layernorm', 'ffn_norm'],
  ['self_attn.o_proj', 'attn_output'],
  ...['q', 'k', 'v'].map((part): [string, string] => [`self_attn.${part}_proj`, `attn_${part}`]),
  ...['gate', 'up', 'down'].map((part): [string, string] => [`mlp.${part}_proj`, `ffn_${part}`]),
];

const readJson = async <Value>(path: string): Promise<Value> => JSON.parse(await readFile(path, 'utf8')) as Value;

export async function convertToGguf(paths: Checkpoint, target: string): Promise<void> {
  const config = await readJson<Config>(paths.config);
  const tokenizer = await readJson<TokenizerFile>(paths.tokenizer);
  const { chat_template: template } = await readJson<{ chat_template: string }>(paths.tokenizerConfig);
  const file = await open(paths.weights);
  try {
    const read = async (position: number, length: number): Promise<Buffer> =>
      (await file.read(Buffer.alloc(length), 0, length, position)).buffer;
    const headerSize = Number((await read(0, 8)).readBigUInt64LE());
    const entries = Object.entries(JSON.parse(String(await read(8, headerSize))) as Header).filter(
      ([, { shape }]) => shape,
    );
    const isSmolLm = config.model_type === 'llama' && tokenizer.pre_tokenizer?.pretokenizers?.[0].type === 'Digits';
    if (!isSmolLm || entries.some(([, { dtype }]) => dtype !== 'BF16')) {
      throw new Error('only SmolLM2 is converted from safetensors, so name a GGUF file');
    }
    const headSize = config.hidden_size / config.num_attention_heads;
    const tensors = entries.map(
      ([
        name,
        {
          shape,
          data_offsets: [from, to],
        },
      ]): TensorSource => ({
        name: RENAMED.reduce((renamed, [old, now]) => renamed.replace(old, now), name),
        shape,
        async values() {
          const values = widen(await read(8 + headerSize + from, to - from));
          return /[qk]_proj/.test(name) ? interleaveHalves(values, shape[1], headSize) : values;
        },
      }),
    );
    await writeGguf(`${target}.${process.pid}.partial`, metadataOf(config, tokenizer, template), tensors);
    await rename(`${target}.${process.pid}.partial`, target);
  } finally {
    await file.close();
  }
}

/** A bfloat16 is the upper half of a float32. */
function widen(bytes: Buffer): Float32Array {
  const halves = new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
  const bits = new Uint32Array(halves.length);
  for (let index = 0; index < halves.length; index++) bits[index] = halves[index] << 16;
  return new Float32Array(bits.buffer);
}

/** Transformers rotates a head's two halves against each other, where llama.cpp rotates neighbouring rows. */
function interleaveHalves(values: Float32Array, width: number, headSize: number): Float32Array {
  const reordered = new Float32Array(values.length);
  for (let row = 0; row < values.length / width; row++) {
    const inHead = row % headSize;
    const from = row - inHead + (inHead >> 1) + (inHead & 1) * (headSize / 2);
    reordered.set(values.subarray(from * width, (from + 1) * width), row * width);
  }
  return reordered;
}

function metadataOf(config: Config, { model, added_tokens }: TokenizerFile, template: string): Metadata {
  const tokens = Object.keys(model.vocab).sort((a, b) => model.vocab[a] - model.vocab[b]);
  const [NORMAL, CONTROL] = [1, 3];
  return {
    'general.architecture': 'llama',
    'llama.context_length': config.max_position_embeddings,
    'llama.embedding_length': config.hidden_size,
    'llama.block_count': config.num_hidden_layers,
    'llama.feed_forward_length': config.intermediate_size,
    'llama.attention.head_count': config.num_attention_heads,
    'llama.attention.head_count_kv': config.num_key_value_heads,
    'llama.attention.layer_norm_rms_epsilon': { float: config.rms_norm_eps },
    'llama.rope.freq_base': { float: config.rope_theta },
    'tokenizer.ggml.model': 'gpt2',
    'tokenizer.ggml.pre': 'smollm',
    'tokenizer.ggml.tokens': tokens,
    'tokenizer.ggml.token_type': Int32Array.from(tokens, (_, id) =>
      added_tokens.some((added) => added.id === id) ? CONTROL : NORMAL,
    ),
    'tokenizer.ggml.merges': model.merges.map((merge) => [merge].flat().join(' ')),
    'tokenizer.ggml.bos_token_id': config.bos_token_id,
    'tokenizer.ggml.eos_token_id': config.eos_token_id,
    'tokenizer.ggml.add_bos_token': false,
    'tokenizer.chat_template': template,
  };
}
