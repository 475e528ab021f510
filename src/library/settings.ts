export const SETTING_NAMES = [
  'VOUCHGRAPH_LLM',
  'VOUCHGRAPH_LLM_URL',
  'VOUCHGRAPH_LLM_TIMEOUT',
  'VOUCHGRAPH_LLM_CONCURRENCY',
  'VOUCHGRAPH_READ_TIMEOUT',
  'VOUCHGRAPH_READ_MEMORY',
  'VOUCHGRAPH_VERIFIER_DIR',
  'VOUCHGRAPH_MODEL_DIR',
  'HF_ENDPOINT',
  'HF_TOKEN',
] as const;

/** The server's settings of these names. One that is not given is read from the environment. */
export type Settings = Partial<Record<(typeof SETTING_NAMES)[number], string>>;
