import type { Quad } from 'n3';
import { textLiteral } from '../graph/literal.js';
import type { Snapshot } from '../graph/snapshot.js';
import { isOpenIri } from '../graph/terms.js';
import type { CheckedVersion } from '../ontology/check-stored.js';
import { predicatesWithNodes, quadsOf } from '../rdf/graph-quads.js';
import { LABEL, RDFS, VG } from '../rdf/vocabulary.js';
import { linesOf, quadOf } from '../rdf/write.js';
import { take } from '../runtime/collections.js';
import { paced } from '../runtime/pace.js';
import type { Changes, View } from './engine.js';

/** `sources` is set when the snapshot has only their facts. */
export type Queried = CheckedVersion & { sources?: { id: string }[] };

/** Past this many lines, a fresh copy is loaded. */
const MAX_CHANGED = 20_000;

/** A version as the endpoint shows it. */
export function viewOf(state: Queried): View {
  const { snapshot, version, sources } = state;
  return {
    key: `${version.graphId} ${version.number} ${version.contentHash} ${sources?.map(({ id }) => id) ?? ''}`,
    triples: snapshot.tripleCount + snapshot.entities.length,
    *lines() {
      yield* linesAbout(state, [...snapshot.entities.keys()]);
      yield* linesOf(vocabularyOf(state));
    },
    succession: sources
      ? undefined
      : {
          line: version.graphId,
          number: version.number,
          state,
          changesSince: (earlier) => changesOf(earlier as Queried, state),
        },
  };
}

function* linesAbout({ snapshot, version }: Queried, nodes: number[]): Generator<string> {
  yield* linesOf(quadsOf(snapshot, version, nodes));
  for (const { iri, statedTypes = [] } of nodes.map((node) => snapshot.entities[node]))
    for (const type of statedTypes) yield* linesOf([quadOf(iri, `${VG}statedType`, type)]);
}

/** The labels and parents of the terms in use, so that a query can name a term in words and reach subtypes. */
function* vocabularyOf({ snapshot, ontology }: CheckedVersion): Generator<Quad> {
  const used = new Set(snapshot.predicateIris.values);
  for (const { types, statedTypes = [] } of snapshot.entities)
    for (const type of [...types, ...statedTypes]) used.add(type);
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

/** Each line but the vocabulary's belongs to one entity, so an entity that differs is written anew. Undefined if that will not do. */
async function changesOf(from: Queried, to: Queried): Promise<Changes | undefined> {
  const vocabulary = new Set(linesOf(vocabularyOf(to)));
  const [before, after] = [from, to].map(({ snapshot }) => [...predicatesWithNodes(snapshot)].sort().join(' '));
  if (before !== after || [...linesOf(vocabularyOf(from))].some((line) => !vocabulary.has(line))) return undefined;
  const removed = take(linesAbout(from, await differing(from.snapshot, to.snapshot)), MAX_CHANGED);
  const added = take(linesAbout(to, await differing(to.snapshot, from.snapshot)), MAX_CHANGED);
  if (removed.length + added.length >= MAX_CHANGED) return undefined;
  return { removed: removed.join(''), added: [...added, ...vocabulary].join('') };
}

/** The entities of one snapshot that another does not surely hold alike. What has not changed is the very same object in both. */
async function differing(one: Snapshot, other: Snapshot): Promise<number[]> {
  const isSame = (triple: number, twin: number): boolean =>
    one.keys[triple] === other.keys[twin] &&
    one.detailsOf(triple) === other.detailsOf(twin) &&
    (one.objects[triple] < one.entities.length || one.nodes[one.objects[triple]] === other.nodes[other.objects[twin]]);
  const found: number[] = [];
  await paced(one.entities.length, (node) => {
    const twin = other.nodeOf(one.entities[node].iri) ?? -1;
    if (one.entities[node] !== other.entities[twin]) return void found.push(node);
    const [own, others] = [one.outgoing(node), other.outgoing(twin)];
    if (own.length !== others.length || own.some((triple, at) => !isSame(triple, others[at]))) found.push(node);
  });
  return found;
}
