import { isEntity, termKey, type Term, type Triple } from '../graph/terms.js';
import { checkQualifier, checkTriple } from '../ontology/check.js';
import type { Ontology } from '../ontology/ontology.js';
import { compareText, groupBy, unique, uniqueBy } from '../runtime/collections.js';
import { digest } from '../runtime/digest.js';
import type { Recorded } from './corrections.js';
import type { DraftTerm, Finished, KnownEntity, Origin } from './draft.js';
import { predicateName } from './phrasing.js';

export interface Consistency {
  triples: number;
  validTriples: number;
  qualifiers: number;
  validQualifiers: number;
}

export interface Derived {
  entities: KnownEntity[];
  /** Each triple with the facts that state it. */
  triples: { triple: Triple; facts: Origin[] }[];
  corrections: Recorded[];
  consistency: Consistency;
  /** How many IRIs the graph has now minted. */
  minted: number;
}

type DraftQualifier = Finished['qualifiers'][number];

const termOf = (term: DraftTerm): Term => (isEntity(term) ? term.iri : term);

const qualifierKey = ({ predicate, object }: DraftQualifier): string => `${predicate} ${termKey(termOf(object))}`;

const distinctQualifiers = ({ qualifiers }: Finished): DraftQualifier[] =>
  qualifiers.length < 2
    ? qualifiers
    : uniqueBy(qualifiers, qualifierKey).sort((a, b) => compareText(qualifierKey(a), qualifierKey(b)));

const keyOf = (draft: Finished): string =>
  digest([
    draft.subject.iri,
    draft.predicate,
    termKey(termOf(draft.object)),
    distinctQualifiers(draft).map(qualifierKey),
  ]);

/** Drafts that say the same become one triple. An entity is kept if some triple names it, or a source describes it. */
export function assemble(
  drafts: Finished[],
  described: KnownEntity[],
  ontology: Ontology,
): Pick<Derived, 'entities' | 'triples' | 'consistency'> {
  const entities = new Set<KnownEntity>();
  const consistency: Consistency = { triples: 0, validTriples: 0, qualifiers: 0, validQualifiers: 0 };
  const triples = [...groupBy(drafts, keyOf)].map(([key, same]) => {
    const [{ subject, predicate, object }] = same;
    const qualifiers = distinctQualifiers(same[0]);
    for (const term of [subject, object, ...qualifiers.map((qualifier) => qualifier.object)]) {
      if (isEntity(term)) entities.add(term as KnownEntity);
    }
    consistency.triples++;
    consistency.validTriples += Number(checkTriple(same[0], ontology).length === 0);
    consistency.qualifiers += qualifiers.length;
    consistency.validQualifiers += qualifiers.filter(
      (qualifier) => checkQualifier(qualifier, predicate, ontology).length === 0,
    ).length;

    const label = ontology.labelOf(predicate);
    const differing = same.flatMap(({ wording }) =>
      wording && wording.label !== label && predicateName(wording.label) !== predicateName(label) ? [wording] : [],
    );
    const triple: Triple = {
      key,
      subject: subject.iri,
      predicate,
      object: termOf(object),
      qualifiers: qualifiers.map((qualifier) => ({ predicate: qualifier.predicate, object: termOf(qualifier.object) })),
      wordings: uniqueBy(differing, (wording) => `${wording.reversed} ${predicateName(wording.label)}`),
      corrections: unique(same.flatMap(({ corrections }) => corrections)),
    };
    return { triple, facts: same.map(({ fact }) => fact) };
  });
  for (const entity of described) entities.add(entity);
  return { entities: [...entities], triples, consistency };
}
