import { randomUUID } from 'node:crypto';
import type { Derived } from '../construct/assemble.js';
import type { Origin } from '../construct/draft.js';
import { withStatedTypes, type Qualifier as Link, type Term as Value } from '../graph/terms.js';
import { violationsOfQualifier, violationsOfTriple } from '../ontology/check-stored.js';
import { loadGraph } from '../ontology/load-graph.js';
import type { OntologyDefinition } from '../ontology/ontology.js';
import { selectOn } from '../sparql/query.js';
import { answererOf } from './answerer.js';
import type { Engine } from './engine.js';
import type { Correction, Entity, Graph, Literal, Qualifier, Quote, Term, Triple } from './types.js';

const quotesOf = (facts: Origin[]): Quote[] => facts.map(({ quote, source }) => ({ ...quote, source: source.name }));

/** A derived graph as linked objects, open for questions. */
export async function graphOf(
  derived: Derived,
  definition: OntologyDefinition,
  engine: Engine,
  unreadSources: number,
): Promise<Omit<Graph, 'heldOutFacts' | 'problems'>> {
  const loaded = await loadGraph(
    definition,
    [derived.entities.filter(({ isHidden }) => !isHidden).map(withStatedTypes)],
    [derived.triples.map(({ triple }) => triple)],
  );
  const { snapshot, ontology } = loaded;
  const termOf = (iri: string): Term => ({ iri, label: ontology.labelOf(iri) });
  const entities = snapshot.entities.map(({ iri, label, aliases, types }): Entity => ({
    iri,
    label,
    aliases: [...aliases],
    types: types.map(termOf),
  }));
  const entityOf = (iri: string): Entity => entities[snapshot.nodeOf(iri)!];
  const valueOf = (value: Value): Entity | Literal => (typeof value === 'string' ? entityOf(value) : { ...value });
  const linkOf = ({ predicate, object }: Link): Omit<Qualifier, 'violations'> => ({
    predicate: termOf(predicate),
    object: valueOf(object),
  });
  const corrections = new Map<string, Correction>();
  for (const { correction, facts } of derived.corrections) {
    const { basis, reason, ...shown } = correction;
    corrections.set(shown.key, { ...shown, quotes: quotesOf(facts) });
  }
  const triples = new Map<string, Triple>();
  for (const { triple, facts } of derived.triples) {
    triples.set(triple.key, {
      subject: entityOf(triple.subject),
      ...linkOf(triple),
      qualifiers: triple.qualifiers.map((one) => ({
        ...linkOf(one),
        violations: violationsOfQualifier(one, triple, loaded),
      })),
      violations: violationsOfTriple(triple, loaded),
      quotes: quotesOf(facts),
      corrections: triple.corrections.map((key) => corrections.get(key)!),
    });
  }
  return {
    entities,
    triples: [...triples.values()],
    corrections: [...corrections.values()],
    ...answererOf(engine, {
      ...loaded,
      select: selectOn(engine.sparql, { ...loaded, version: { graphId: randomUUID(), number: 1, contentHash: '' } }),
      triplesOfSources: async (isMeant) =>
        [...triples].filter(([, { quotes }]) => quotes.some(({ source }) => isMeant(source))).map(([key]) => key),
      countUnreadSources: async () => unreadSources,
      factOf: (key) => triples.get(key)!,
      sentencesOf: ({ quotes }) => quotes.map(({ text }) => text),
    }),
  };
}
