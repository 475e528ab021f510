import { isEntity, termKey, type Term, type Triple } from '../graph/terms.js';
import { checkQualifier, checkTriple } from '../ontology/check.js';
import type { Ontology } from '../ontology/ontology.js';
import { compareText, groupBy, unique, uniqueBy } from '../runtime/collections.js';
import { digest } from '../runtime/digest.js';
import type { Recorded } from './corrections.js';
import type { DraftTerm, Finished, KnownEntity, KnownTriple, Origin } from './draft.js';
import { predicateName } from './phrasing.js';

export interface Consistency {
  triples: number;
  validTriples: number;
  qualifiers: number;
  validQualifiers: number;
}

export const NO_TRIPLES: Readonly<Consistency> = { triples: 0, validTriples: 0, qualifiers: 0, validQualifiers: 0 };

/** A triple with the facts that state it. */
export interface Stated {
  triple: KnownTriple;
  facts: Origin[];
}

export interface Derived {
  entities: KnownEntity[];
  triples: Stated[];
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

/** Drafts that say the same become one triple. By key. */
export function assemble(drafts: Finished[], ontology: Ontology): Map<string, Stated> {
  const stated = new Map<string, Stated>();
  for (const [key, same] of groupBy(drafts, keyOf))
    stated.set(key, { triple: tripleOf(same, ontology, key), facts: same.map(({ fact }) => fact) });
  return stated;
}

export function tripleOf(same: Finished[], ontology: Ontology, key = keyOf(same[0])): KnownTriple {
  const [{ subject, predicate, object }] = same;
  const label = ontology.labelOf(predicate);
  const differing = same
    .filter(
      ({ wording }) => wording && wording.label !== label && predicateName(wording.label) !== predicateName(label),
    )
    .map(({ wording }) => wording!);
  return {
    key,
    subject: subject.iri,
    predicate,
    object: termOf(object),
    qualifiers: distinctQualifiers(same[0]).map((one) => ({ predicate: one.predicate, object: termOf(one.object) })),
    wordings: uniqueBy(differing, (wording) => `${wording.reversed} ${predicateName(wording.label)}`),
    corrections: same.some(({ corrections }) => corrections.length > 0)
      ? unique(same.flatMap(({ corrections }) => corrections))
      : [],
  };
}

export const irisIn = ({ subject, object, qualifiers }: Triple): string[] =>
  [subject, object, ...qualifiers.map((one) => one.object)].filter((term) => typeof term === 'string');

type Typed = Pick<KnownEntity, 'label' | 'types'>;

/** Adds a triple to the counts, or with `sign` -1 takes it from them. A hidden one counts for nothing. */
export function count(
  counts: Consistency,
  triple: KnownTriple,
  entityOf: (iri: string) => Typed,
  ontology: Ontology,
  sign = 1,
): void {
  if (triple.isHidden) return;
  const { subject, predicate, object, qualifiers } = triple;
  const resolve = (term: Term): Typed | Exclude<Term, string> => (typeof term === 'string' ? entityOf(term) : term);
  counts.triples += sign;
  if (checkTriple({ subject: entityOf(subject), predicate, object: resolve(object) }, ontology).length === 0)
    counts.validTriples += sign;
  counts.qualifiers += sign * qualifiers.length;
  for (const one of qualifiers)
    if (checkQualifier({ predicate: one.predicate, object: resolve(one.object) }, predicate, ontology).length === 0)
      counts.validQualifiers += sign;
}

/** Counts triples into the degrees of their entities. An entity is shown if a shown triple names it, or a source describes it. */
export function link(triples: Iterable<KnownTriple>, entities: Map<string, KnownEntity>, sign = 1): void {
  for (const triple of triples)
    if (!triple.isHidden) for (const iri of irisIn(triple)) entities.get(iri)!.degree += sign;
  for (const entity of entities.values()) entity.isHidden = (entity.degree === 0 && !entity.isDescribed) || undefined;
}
