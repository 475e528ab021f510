import type { Correction } from '../graph/correction.js';
import type { Quote } from '../graph/extraction.js';
import type { Triple } from '../graph/terms.js';
import type { CheckedVersion } from '../ontology/check-stored.js';

export interface SourceRecord {
  id: string;
  name: string;
  mediaType: string | null;
}

export type QuoteRecord = Omit<Quote, 'page'> & { page: number | null; sourceId: string; model: string | null };

/** A version, with the ways to its provenance, which stays in the database. */
export interface Exported extends CheckedVersion {
  version: CheckedVersion['version'] & { author: string; createdAt: Date };
  sources(): Promise<SourceRecord[]>;
  /** For the key of each triple or correction, its first few quotes. */
  quotes(owners: string[], most: number): Promise<QuoteRecord[][]>;
  corrections(): AsyncIterable<(Correction & { createdAt: string })[]>;
}

/** Gives a file's text in pieces, each made when it is asked for. */
export type Export = (exported: Exported) => AsyncIterable<string> | Iterable<string>;

const BATCH = 500;

/**
 * The text of each triple with its quotes, a batch at a time. No object waits for its batch: V8 would see them
 * all survive, and put their like straight into the old heap, which on a large graph is seldom collected.
 */
export async function* quotedTriples(
  exported: Exported,
  most: number,
  textOf: (triple: Triple, quotes: QuoteRecord[]) => string,
): AsyncGenerator<string> {
  const { snapshot } = exported;
  for (let from = 0; from < snapshot.tripleCount; from += BATCH) {
    const quotes = await exported.quotes(snapshot.keys.slice(from, from + BATCH), most);
    yield quotes.map((some, at) => textOf(snapshot.triple(from + at), some)).join('');
  }
}

export const versionIri = ({ graphId, number }: CheckedVersion['version']): string =>
  `urn:vouchgraph:${graphId}:version:${number}`;
