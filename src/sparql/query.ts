import type { SparqlEngine } from './engine.js';
import { formOf } from './form.js';
import { viewOf, type Queried } from './view.js';

export const JSON_RESULTS = 'application/sparql-results+json';

export interface Request {
  query: string;
  mediaType: string;
  maxMegabytes: number;
  signal?: AbortSignal;
}

const MAX_RESULT_MB = 200;

export const selectOn =
  (engine: SparqlEngine, state: Queried) =>
  async (query: string): Promise<string> =>
    new TextDecoder().decode(
      await runQuery(engine, state, { query, mediaType: JSON_RESULTS, maxMegabytes: MAX_RESULT_MB }),
    );

export function runQuery(
  engine: SparqlEngine,
  state: Queried,
  { query, mediaType, maxMegabytes, signal }: Request,
): Promise<Uint8Array> {
  formOf(query);
  return engine.run(viewOf(state), (store) => store.query(query, mediaType, maxMegabytes), signal);
}
