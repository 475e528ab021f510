import { nameKey } from '../graph/words.js';
import { violationsOfTriple, type CheckedVersion } from '../ontology/check-stored.js';
import { RDF_TYPE, WDT } from '../rdf/vocabulary.js';
import { chunks, compareText, upsert } from '../runtime/collections.js';
import { digest } from '../runtime/digest.js';
import { paced } from '../runtime/pace.js';
import { quoted, UserError } from '../runtime/user-error.js';
import type { SparqlEngine, View } from './engine.js';
import type { Pattern, TypedEdge } from './synthetic-patterns.js';

export interface PatternScore {
  counts: number[];
  patterns: number;
  matched: number;
  matches: number;
  hIndex: number;
  i10: number;
  i100: number;
}

/** No count needs to go higher for any score, since there are no more patterns than this. */
const MAX_PATTERNS = 200_000;
const MAX_TRIPLES = 20;
const SEED_PREDICATES = 300;
const BATCH = 200;
const INSTANCE_OF = `${WDT}P31`;

/** OAK+MEND's measure of how much of a graph queries can use. Without patterns, they are drawn from the ontology. */
export async function patternScore(
  engine: SparqlEngine,
  state: CheckedVersion,
  given?: Pattern[],
): Promise<PatternScore> {
  if (given && given.length > MAX_PATTERNS)
    throw new UserError('LIMIT_EXCEEDED', `There may be ${MAX_PATTERNS} patterns. Send fewer.`);
  const { snapshot, version } = state;
  const view: View = {
    key: `${version.graphId} ${version.number} ${version.contentHash} patterns`,
    triples: snapshot.tripleCount + snapshot.entities.length,
    lines: () => validLines(state),
  };
  const edges = given ? [] : await typedEdges(state);
  const patterns = given ?? (await engine.run(view, (store) => store.syntheticPatterns(edges)));

  const nodeOf = predicateFinder(state);
  const asked: { at: number; text: string }[] = [];
  await paced(patterns.length, (at) => {
    const triples = checked(patterns[at], at).map(([subject, predicate, object]) => [
      subject,
      nodeOf(predicate),
      object,
    ]);
    if (triples.every(([, predicate]) => predicate))
      asked.push({ at, text: triples.map((triple) => triple.join(' ')).join(' . ') });
  });
  const counts = patterns.map(() => 0);
  for (const batch of chunks(asked, BATCH)) {
    const found = await engine.run(view, (store) =>
      store.count(
        batch.map(({ text }) => text),
        MAX_PATTERNS,
      ),
    );
    batch.forEach(({ at }, row) => (counts[at] = found[row]));
  }
  return scoreOf(counts);
}

export function scoreOf(counts: number[]): PatternScore {
  const atLeast = (least: number): number => counts.filter((count) => count >= least).length;
  return {
    counts,
    patterns: counts.length,
    matched: atLeast(1),
    matches: counts.reduce((sum, count) => sum + count, 0),
    hIndex: counts.toSorted((a, b) => b - a).filter((count, at) => count > at).length,
    i10: atLeast(10),
    i100: atLeast(100),
  };
}

function checked(pattern: Pattern, at: number): Pattern {
  const isTriple = (parts: string[]): boolean =>
    parts.length === 3 && /^\?\w+$/.test(parts[0]) && /^\?\w+$/.test(parts[2]);
  if (pattern.length > 0 && pattern.length <= MAX_TRIPLES && pattern.every(isTriple)) return pattern;
  throw new UserError(
    'BAD_USER_INPUT',
    `Pattern ${at + 1} is ${quoted(pattern.join(' . '))}. Give 1 to ${MAX_TRIPLES} triples such as ["?a", "P39", "?b"].`,
  );
}

/** A predicate's node in the view, by IRI, Wikidata id or label. Undefined if the graph does not use it. */
function predicateFinder({ snapshot }: CheckedVersion): (name: string) => string | undefined {
  const iris = snapshot.predicateIris.values;
  const byLabel = new Map(iris.map((iri, at) => [nameKey(snapshot.labelOf(iri)), at]));
  const nodes = new Map<string, string>();
  const find = (name: string): string => {
    const at =
      snapshot.predicateIris.find(name) ?? snapshot.predicateIris.find(WDT + name) ?? byLabel.get(nameKey(name));
    return [RDF_TYPE, INSTANCE_OF, 'P31'].includes(name) || iris[at!] === INSTANCE_OF
      ? '<p:type>'
      : at === undefined
        ? ''
        : `<p:${at}>`;
  };
  return (name) => upsert(nodes, name, () => find(name)) || undefined;
}

/** The paper's graph: the valid triples with values as nodes, and the most specific known types of their entities. */
function* validLines(state: CheckedVersion): Generator<string> {
  const { snapshot, ontology } = state;
  const used = new Set<number>();
  for (let at = 0; at < snapshot.tripleCount; at++) {
    const triple = snapshot.triple(at);
    if (violationsOfTriple(triple, state).length > 0) continue;
    used.add(snapshot.subjects[at]).add(snapshot.objects[at]);
    yield `<n:${snapshot.subjects[at]}> <p:${triple.predicate === INSTANCE_OF ? 'type' : snapshot.predicates[at]}> <n:${snapshot.objects[at]}> .\n`;
  }
  for (const node of used) {
    const known = (snapshot.entities[node]?.types ?? []).filter((type) => ontology.open || ontology.types.has(type));
    const isWider = (type: string): boolean =>
      known.some((other) => ontology.lineage(other).has(type) && !ontology.lineage(type).has(other));
    for (const type of known) if (!isWider(type)) yield `<n:${node}> <p:type> <${type}> .\n`;
  }
}

/** They depend on the ontology alone, so versions can be compared. Without one, on the types that the data has. */
async function typedEdges({ snapshot, ontology }: CheckedVersion): Promise<TypedEdge[]> {
  const seen = snapshot.predicateIris.values.map(() => [new Set<string>(), new Set<string>()]);
  await paced(ontology.open ? snapshot.tripleCount : 0, (at) =>
    [snapshot.subjects[at], snapshot.objects[at]].forEach((node, end) => {
      const types = snapshot.entities[node]?.types ?? ['value'];
      for (const type of types.length > 0 ? types : ['untyped']) seen[snapshot.predicates[at]][end].add(type);
    }),
  );
  const edges: TypedEdge[] = ontology.open
    ? seen.map(([domain, range], at) => ({ iri: snapshot.predicateIris.values[at], ends: [[...domain], [...range]] }))
    : [...ontology.predicates.values()]
        .filter(({ usedAs }) => usedAs !== 'qualifier')
        .map(({ iri, domain, range }) => ({ iri, ends: [domain, range] }));
  return edges
    .filter(({ ends }) => ends.some(({ length }) => length > 0))
    .map((edge) => ({ edge, draw: digest(edge.iri) }))
    .sort((a, b) => compareText(a.draw, b.draw))
    .slice(0, SEED_PREDICATES)
    .map(({ edge }) => edge);
}
