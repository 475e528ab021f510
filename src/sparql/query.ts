import type { Quad } from 'n3';
import { textLiteral } from '../graph/literal.js';
import { isOpenIri } from '../graph/terms.js';
import type { CheckedVersion } from '../ontology/check-stored.js';
import { quadsOf } from '../rdf/graph-quads.js';
import { LABEL, RDFS, VG } from '../rdf/vocabulary.js';
import { linesOf, quadOf } from '../rdf/write.js';
import type { SparqlEngine, View } from './engine.js';
import { formOf } from './form.js';

export const JSON_RESULTS = 'application/sparql-results+json';

export interface Request {
  query: string;
  mediaType: string;
  maxMegabytes: number;
  signal?: AbortSignal;
}

/** `sources` is set when the snapshot has only their facts. */
type Queried = CheckedVersion & { sources?: { id: string }[] };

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
  const { snapshot, version } = state;
  const view: View = {
    key: `${version.graphId} ${version.number} ${version.contentHash} ${state.sources?.map(({ id }) => id) ?? ''}`,
    triples: snapshot.tripleCount + snapshot.entities.length,
    *lines() {
      yield* linesOf(quadsOf(snapshot, version));
      yield* linesOf(vocabularyOf(state));
    },
  };
  return engine.run(view, (store) => store.query(query, mediaType, maxMegabytes), signal);
}

/** The labels and parents of the terms in use, and the sources' own types, so that a query can name a term in words and reach subtypes. */
function* vocabularyOf({ snapshot, ontology }: CheckedVersion): Generator<Quad> {
  const used = new Set(snapshot.predicateIris.values);
  for (const { iri, types, statedTypes = [] } of snapshot.entities) {
    for (const type of [...types, ...statedTypes]) used.add(type);
    for (const type of statedTypes) yield quadOf(iri, `${VG}statedType`, type);
  }
  for (let at = 0; at < snapshot.tripleCount; at++)
    for (const { predicate } of snapshot.detailsOf(at).qualifiers) used.add(predicate);
  for (const iri of used) {
    if (!ontology.types.has(iri) && !ontology.predicates.has(iri) && !isOpenIri(iri)) continue;
    yield quadOf(iri, LABEL, textLiteral(ontology.labelOf(iri)));
    for (const parent of ontology.type(iri).parents) {
      used.add(parent);
      yield quadOf(iri, `${RDFS}subClassOf`, parent);
    }
  }
}
