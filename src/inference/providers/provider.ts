export interface Call {
  model: string;
  /** VOUCHGRAPH_LLM_URL. */
  url?: string;
  grammar: string;
  signal?: AbortSignal;
}

/** What one of LangChain's providers needs beyond a model's name. */
export interface Provider {
  /** For its chat model's constructor. */
  options(call: Call): object;
  /** The option that limits a reply, where it is not `maxTokens`. */
  replyLimit?: string;
}

/** A server of one's own often needs no key, but the client wants one. */
export const keyIn = (variable: string): string => process.env[variable] || 'none';
