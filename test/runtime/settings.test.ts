import { readSettings } from '../../src/runtime/settings.js';

it.each([
  ['VOUCHGRAPH_LMM', 'VOUCHGRAPH_LLM'],
  ['VOUCHGRAPH_LLM_ULR', 'VOUCHGRAPH_LLM_URL'],
  ['VOUCHGRAPH_LLM_BASE_URL', 'VOUCHGRAPH_LLM_URL'],
  ['VOUCHGRAPH_DATABSE_URL', 'VOUCHGRAPH_DATABASE_URL'],
  ['VOUCHGRAPH_DATADIR', 'VOUCHGRAPH_DATA_DIR'],
  ['vouchgraph_host', 'VOUCHGRAPH_HOST'],
])('refuses %s, which would leave the default of %s in force', (name, meant) => {
  expect(() => readSettings({ [name]: 'x' })).toThrow(
    `There is no setting ${name}. Rename it to ${meant}, or unset it.`,
  );
});

it.each(['PORT', 'SERVICE_HOST', 'PORT_4000_TCP', 'DATASETS', 'GRAPH'])(
  "passes over another program's VOUCHGRAPH_%s",
  (name) => {
    expect(readSettings({ [`VOUCHGRAPH_${name}`]: 'x' })).toEqual(readSettings({}));
  },
);

it("never takes OpenAI's server for llama.cpp's", () => {
  const model = { VOUCHGRAPH_LLM: 'openai:qwen3.gguf' };
  expect(() => readSettings(model)).toThrow(/Set VOUCHGRAPH_LLM_URL/);
  expect(readSettings({ ...model, VOUCHGRAPH_LLM_URL: 'http://127.0.0.1:8080/v1' }).chat.model).toBe('qwen3.gguf');
});
