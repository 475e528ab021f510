import type { Tools } from '../construct/derive.js';
import { remembering } from '../inference/cached-embed.js';
import { Priority, type Onnx } from '../inference/onnx.js';
import type { Readers } from '../inference/readers.js';

/** What `derive` needs, in this process, with no database and no chat model. */
export function toolsOf(onnx: Onnx, readers: Readers): Tools {
  const readings = new Map<string, string>();
  return {
    embed: remembering((texts) => onnx.embed(texts, Priority.Build)),
    readers,
    memory: {
      find: async (keys) => keys.map((key) => readings.get(key) ?? null),
      keep: async (keys, values) => keys.forEach((key, at) => readings.set(key, values[at])),
    },
    counsel: { decisions: new Map(), ask: async () => undefined, keep: async () => {} },
    report: async () => {},
  };
}
