// One view of one version in oxigraph. A query cannot be interrupted, so a runaway one costs this process.
import { Store } from 'oxigraph';
import { BASE } from '../rdf/parse.js';
import { PREFIXES } from '../rdf/vocabulary.js';
import { serveConfined } from '../runtime/confined.js';
import { messageOf, UserError } from '../runtime/user-error.js';
import type { Changes } from './engine.js';
import { formOf } from './form.js';
import { solutionsOf, withoutFormulas } from './results.js';
import { syntheticPatterns } from './synthetic-patterns.js';

const store = new Store();

/** On a line of its own, so that the query's columns stay where they were. A query's own prefixes override it. */
const PROLOGUE = `${Object.entries(PREFIXES)
  .map(([name, iri]) => `PREFIX ${name}: <${iri}>`)
  .join(' ')}\n`;

function evaluate(query: string, format: string): string {
  try {
    return store.query(PROLOGUE + query, { results_format: format, base_iri: BASE }) as string;
  } catch (error) {
    if ((error as Error).name !== 'Error' || (error as { code?: string }).code)
      throw new UserError(
        'LIMIT_EXCEEDED',
        'The query is nested too deeply, or its result is too large. Simplify it, or add a LIMIT.',
      );
    const cause = messageOf(error).replace(
      /^error at (\d+):(\d+)/,
      (_all, line, column) => `line ${line - 1}, column ${column}`,
    );
    throw new UserError(
      'BAD_USER_INPUT',
      `The SPARQL query cannot be run: ${cause.replace(/\s+/g, ' ').slice(0, 300)}.`,
    );
  }
}

const load = (nTriples: string | string[], into = store): void =>
  into.load(nTriples, { format: 'application/n-triples', no_transaction: true, lenient: true });

const WITH_BLANK_NODE = /(?<![^\n])(?:_:[^\n]*|[^\n]* _:\w+ \.)\n/g;

/** oxigraph names the blank nodes of each load anew, so all their lines must go in at once. */
const waiting: string[] = [];

const functions = {
  load(nTriples: string): void {
    load(nTriples.includes('_:') ? nTriples.replace(WITH_BLANK_NODE, (line) => (waiting.push(line), '')) : nTriples);
  },

  endLoad: (): void => load(waiting.splice(0)),

  /** False if the store is of no further use. */
  change({ removed, added }: Changes): boolean {
    if ((removed + added).includes('_:')) return false;
    const gone = new Store();
    load(removed, gone);
    try {
      for (const quad of gone.match()) store.delete(quad);
    } catch {
      // Unlike a load, this refuses an IRI or a language that is not well formed.
      return false;
    }
    load(added);
    return true;
  },

  query(query: string, mediaType: string, maxMegabytes: number): Uint8Array {
    const isGraphAsSolutions = mediaType.includes('sparql-results') && formOf(query) === 'graph';
    const text = isGraphAsSolutions
      ? solutionsOf(evaluate(query, 'application/n-triples'))
      : evaluate(query, mediaType);
    if (Buffer.byteLength(text) > maxMegabytes * 1e6)
      throw new UserError(
        'LIMIT_EXCEEDED',
        `The result is larger than ${maxMegabytes} MB. Page it with ORDER BY, LIMIT and OFFSET, or export the graph.`,
      );
    return Buffer.from(withoutFormulas(text, mediaType));
  },

  /** How many solutions each pattern has, up to a limit. */
  count: (patterns: string[], most: number): number[] =>
    patterns.map((pattern) =>
      Number(evaluate(`SELECT (COUNT(*) AS ?n) { SELECT * { ${pattern} } LIMIT ${most} }`, 'text/csv').split('\n')[1]),
    ),

  syntheticPatterns,
};

export type StoreFunctions = typeof functions;

serveConfined(functions);
