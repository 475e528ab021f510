import { MAX_LABEL_LENGTH, type Assertion, type RawQualifier } from '../graph/extraction.js';
import { literalKind } from '../graph/literal.js';
import { isEntity, localName, termKey, XSD, type Literal, type Qualifier, type Term } from '../graph/terms.js';
import type { Ontology } from '../ontology/ontology.js';
import { namesInRdf } from '../rdf/names.js';
import { ALT_LABEL, LABEL, PREF_LABEL, RDF_TYPE, SCHEMA } from '../rdf/vocabulary.js';
import { lineOf, quadOf } from '../rdf/write.js';
import { unique, uniqueBy, upsert } from '../runtime/collections.js';
import { digest } from '../runtime/digest.js';
import type { DraftTerm, Finished, KnownEntity, Origin, SourcedFact, SourceRef } from './draft.js';

export type SourcedAssertion = Assertion & Omit<Origin, 'quote'>;

export interface Curated {
  finished: Finished[];
  /** Those that a source gives a type or a name. They belong to the graph even if no triple names them. */
  described: KnownEntity[];
}

const NAMING = [PREF_LABEL, LABEL, ALT_LABEL];
/** These stay triples, and also name an entity. */
const ALSO_NAMING =
  /^(?:https?:\/\/schema\.org\/name|http:\/\/xmlns\.com\/foaf\/0\.1\/name|http:\/\/purl\.org\/dc\/(?:terms|elements\/1\.1)\/title)$/;

const isName = (term: Term): term is Literal =>
  typeof term !== 'string' && term.label !== '' && term.label.length <= MAX_LABEL_LENGTH;

/** Takes what sources say in IRIs as it stands: nothing is aligned, merged or mended. `minted` are the graph's own entities. */
export function curate(assertions: SourcedAssertion[], minted: KnownEntity[], ontology: Ontology): Curated {
  if (assertions.length === 0) return { finished: [], described: [] };
  const entities = new Map(minted.flatMap((entity) => [entity.iri, ...entity.formerIris].map((iri) => [iri, entity])));
  const scopes = new Map<SourceRef, string>();
  const names = new Map<KnownEntity, Qualifier[]>();
  const described = new Set<KnownEntity>();
  const finished: Finished[] = [];

  function entityOf(node: string, source: SourceRef): KnownEntity {
    const iri = node.startsWith('_:')
      ? `_:b${upsert(scopes, source, () => digest(source.name).slice(0, 12))}_${node.slice(2)}`
      : node;
    return upsert(entities, iri, () => {
      const label = node.startsWith('_:') ? node : localName(iri).replaceAll('_', ' ');
      return { iri, serial: 0, label, aliases: [], types: [], formerIris: [], mentions: [], names: [] };
    });
  }
  // schema.org is one vocabulary under two schemes.
  function known(iri: string): string {
    const twin = iri.startsWith('http://schema.org/') && SCHEMA + localName(iri);
    return twin && (ontology.types.has(twin) || ontology.predicates.has(twin)) ? twin : iri;
  }

  for (const assertion of assertions) {
    const { source, extraction, predicate, object, qualifiers = [], wordings = [], graph } = assertion;
    const subject = entityOf(assertion.subject, source);
    const isType = predicate === RDF_TYPE && typeof object === 'string' && !object.startsWith('_:');
    if (isType && !subject.types.includes(known(object))) subject.types.push(known(object));
    const isNaming = NAMING.includes(predicate) && isName(object);
    if (isNaming || (isName(object) && ALSO_NAMING.test(predicate)))
      upsert(names, subject, () => []).push({ predicate, object });
    if (isType || isNaming) described.add(subject);
    if ((isType || isNaming) && qualifiers.length === 0) continue;

    const termOf = (term: Term): DraftTerm => (typeof term === 'string' ? entityOf(term, source) : term);
    const quote = assertion.quote ?? {
      text: lineOf(quadOf(assertion.subject, predicate, object, graph)).trimEnd(),
      start: null,
      end: null,
    };
    const triple: Finished = {
      fact: { source, extraction, quote },
      subject,
      predicate: known(predicate),
      object: termOf(object),
      qualifiers: qualifiers.map((one) => ({ predicate: known(one.predicate), object: termOf(one.object) })),
      corrections: [],
    };
    finished.push(...(wordings.length === 0 ? [triple] : wordings.map((wording) => ({ ...triple, wording }))));
  }
  for (const [entity, given] of names) name(entity, given);
  return { finished, described: [...described] };
}

/** The label is a preferred name, in English or in no language where there is a choice. */
function name(entity: KnownEntity, given: Qualifier[]): void {
  const all = uniqueBy([...namesInRdf(entity), ...given], ({ predicate, object }) => `${predicate} ${termKey(object)}`);
  const rank = ({ predicate, object }: Qualifier): number =>
    4 * Number(predicate === ALT_LABEL) +
    2 * Number(!/^(?:en\b|$)/.test((object as Literal).language ?? '')) +
    Number(!NAMING.includes(predicate));
  const [label, ...aliases] = unique(
    all.toSorted((a, b) => rank(a) - rank(b)).map(({ object }) => (object as Literal).label),
  );
  const names = all.filter(({ predicate }) => NAMING.includes(predicate));
  const isUsual = JSON.stringify(names) === JSON.stringify(namesInRdf({ label, aliases }));
  Object.assign(entity, { label, aliases, names: isUsual ? undefined : names });
}

/** RDF as a file of labels would have it, for a user who asked to have it merged and mended. */
export function asFacts(assertions: SourcedAssertion[], ontology: Ontology): SourcedFact[] {
  const { finished } = curate(assertions, [], ontology);
  const labels = new Map(finished.map(({ subject }) => [subject.iri, subject.label]));
  const called = (iri: string): string =>
    ontology.types.has(iri) || ontology.predicates.has(iri) ? iri : (labels.get(iri) ?? localName(iri));
  const typeOf = ({ types }: Pick<KnownEntity, 'types'>): string | undefined => types.slice(0, 1).map(called)[0];
  const linkOf = ({ predicate, object }: Finished['qualifiers'][number]): RawQualifier => ({
    predicate: called(predicate),
    object: object.label,
    ...(isEntity(object)
      ? { objectType: typeOf(object) }
      : { isText: literalKind(object.datatype) === 'text' && object.datatype !== `${XSD}string` }),
  });
  return finished
    .filter(({ object }) => object.label)
    .map((triple) => ({
      ...triple.fact,
      ...linkOf(triple),
      subject: triple.subject.label,
      subjectType: typeOf(triple.subject),
      qualifiers: triple.qualifiers.map(linkOf),
      quotesRow: true,
    }));
}
