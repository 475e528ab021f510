import type { Quad } from 'n3';
import { cleanLabel } from '../graph/extraction.js';
import { textLiteral } from '../graph/literal.js';
import type { Snapshot } from '../graph/snapshot.js';
import { tripleIri, type Qualifier, type Term, type Triple } from '../graph/terms.js';
import { namesInRdf } from './names.js';
import { inRole, RDF, RDF_TYPE, VG } from './vocabulary.js';
import { quadOf } from './write.js';

export interface QuadOptions {
  graphId: string;
  /** Also how sources wrote each value and predicate, so that nothing is lost. */
  withSpellings?: boolean;
  /** The IRI of a named graph to put them in. */
  named?: string;
}

const hasUnit = (term: Term): boolean => typeof term !== 'string' && term.unit !== undefined;
const isRespelled = (term: Term): boolean => typeof term !== 'string' && term.label !== cleanLabel(term.value);

/** A predicate that has a qualifier or a unit anywhere has a statement node for each of its triples, so that a query through them misses none. */
export function predicatesWithNodes(snapshot: Snapshot): Set<string> {
  const hasUnits = snapshot.nodes.map((node) => 'unit' in node);
  const iris = new Set<string>();
  for (let at = 0; at < snapshot.tripleCount; at++) {
    if (snapshot.detailsOf(at).qualifiers.length > 0 || hasUnits[snapshot.objects[at]])
      iris.add(snapshot.predicateIris.values[snapshot.predicates[at]]);
  }
  return iris;
}

/** A version as RDF, entity by entity. Each triple stands plainly, and some also as a statement node, as in Wikidata. */
export function* quadsOf(
  snapshot: Snapshot,
  options: QuadOptions,
  nodes: Iterable<number> = snapshot.entities.keys(),
): Generator<Quad> {
  const { named, withSpellings } = options;
  const hasNodes = predicatesWithNodes(snapshot);
  for (const node of nodes) {
    const entity = snapshot.entities[node];
    for (const type of entity.types) yield quadOf(entity.iri, RDF_TYPE, type, named);
    for (const { predicate, object } of namesInRdf(entity)) yield quadOf(entity.iri, predicate, object, named);
    const stated: Triple[] = [];
    for (const at of snapshot.outgoing(node)) {
      const triple = snapshot.triple(at);
      yield quadOf(entity.iri, triple.predicate, triple.object, named);
      const isSpelled = withSpellings && (triple.wordings.length > 0 || isRespelled(triple.object));
      if (!hasNodes.has(triple.predicate) && !isSpelled) continue;
      stated.push(triple);
      yield quadOf(entity.iri, inRole('p', triple.predicate), tripleIri(options.graphId, triple), named);
    }
    for (const triple of stated) yield* statementOf(triple, options);
  }
}

function* statementOf(triple: Triple, { graphId, named, withSpellings }: QuadOptions): Generator<Quad> {
  const iri = tripleIri(graphId, triple);
  const values: Quad[] = [];
  const links: Qualifier[] = [triple, ...triple.qualifiers];
  for (const [at, { predicate, object }] of links.entries()) {
    yield quadOf(iri, inRole(at === 0 ? 'ps' : 'pq', predicate), object, named);
    if (typeof object === 'string' || !(hasUnit(object) || (withSpellings && isRespelled(object)))) continue;
    const value = `${iri}:${at}`;
    yield quadOf(iri, inRole(at === 0 ? 'psv' : 'pqv', predicate), value, named);
    values.push(
      quadOf(value, `${RDF}value`, object, named),
      quadOf(value, `${VG}written`, textLiteral(object.label), named),
    );
    if (object.unit) values.push(quadOf(value, `${VG}unit`, textLiteral(object.unit), named));
  }
  for (const { label, reversed } of withSpellings ? triple.wordings : [])
    yield quadOf(iri, VG + (reversed ? 'inverseWording' : 'wording'), textLiteral(label), named);
  yield* values;
}
