import { anchorsIn, type Anchor } from '../graph/decision.js';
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
import type { EntityOf } from './people/entities.js';
import { People } from './people/people.js';

export type SourcedAssertion = Assertion & Omit<Origin, 'quote'>;

export interface Curated {
  finished: Finished[];
  /** By every IRI that a source gave. One that a person merged shares its entity with another. */
  entities: Map<string, KnownEntity>;
}

/** The graph's own entities, and what people have said. */
interface Own {
  minted: KnownEntity[];
  mintedFor: EntityOf;
  people: People;
}

export const blankPrefix = (source: string): string => `_:b${digest(source).slice(0, 12)}_`;

export const labelFrom = (iri: string): string =>
  iri.startsWith('_:') ? `_:${iri.slice(iri.lastIndexOf('_') + 1)}` : localName(iri).replaceAll('_', ' ');

export const bareEntity = (iri: string): KnownEntity => ({
  iri,
  serial: 0,
  label: labelFrom(iri),
  aliases: [],
  types: [],
  formerIris: [],
  mentions: [],
  tallies: [],
  names: [],
  degree: 0,
});

/** The entity for each IRI that is known before any assertion is read. A merge keeps a minted IRI, or else the first. */
function knownAhead({ minted, mintedFor, people }: Own): Map<string, KnownEntity> {
  const entities = new Map(minted.flatMap((entity) => [entity.iri, ...entity.formerIris].map((iri) => [iri, entity])));
  const entityOf = (anchor: Anchor): KnownEntity =>
    mintedFor(anchor) ?? upsert(entities, anchor.iri, () => bareEntity(anchor.iri));
  // A person's triple stands even when no source names its entities any more.
  for (const { add } of people.of('EDIT')) anchorsIn(add).forEach(entityOf);
  for (const { entities: anchors } of people.of('MERGE')) {
    const parts = unique(anchors.map(entityOf));
    const kept = parts.find(({ serial }) => serial > 0) ?? parts[0];
    for (const iri of parts.flatMap((part) =>
      part === kept || part.serial > 0 ? [] : [part.iri, ...part.formerIris],
    )) {
      kept.formerIris.push(iri);
      entities.set(iri, kept);
    }
  }
  return entities;
}

const NAMING = [PREF_LABEL, LABEL, ALT_LABEL];
/** These stay triples, and also name an entity. */
const ALSO_NAMING =
  /^(?:https?:\/\/schema\.org\/name|http:\/\/xmlns\.com\/foaf\/0\.1\/name|http:\/\/purl\.org\/dc\/(?:terms|elements\/1\.1)\/title)$/;

const isName = (term: Term): term is Literal =>
  typeof term !== 'string' && term.label !== '' && term.label.length <= MAX_LABEL_LENGTH;

/** Takes what sources say in IRIs as it stands: no rule or model aligns, merges or mends it. */
export function curate(assertions: SourcedAssertion[], own: Own, ontology: Ontology): Curated {
  const entities =
    assertions.length > 0 || own.people.anchors.some(({ mention }) => !mention)
      ? knownAhead(own)
      : new Map<string, KnownEntity>();
  const scopes = new Map<SourceRef, string>();
  const names = new Map<KnownEntity, Qualifier[]>();
  const finished: Finished[] = [];

  function entityOf(node: string, source: SourceRef): KnownEntity {
    const iri = node.startsWith('_:') ? upsert(scopes, source, () => blankPrefix(source.name)) + node.slice(2) : node;
    return upsert(entities, iri, () => bareEntity(iri));
  }
  // schema.org is one vocabulary under two schemes.
  function known(iri: string): string {
    const twin = iri.startsWith('http://schema.org/') && SCHEMA + localName(iri);
    return twin && (ontology.types.has(twin) || ontology.predicates.has(twin)) ? twin : iri;
  }

  for (const assertion of assertions) {
    const { source, extraction, item, predicate, object, qualifiers = [], wordings = [], graph } = assertion;
    const subject = entityOf(assertion.subject, source);
    const isType = predicate === RDF_TYPE && typeof object === 'string' && !object.startsWith('_:');
    if (isType && !subject.types.includes(known(object))) subject.types.push(known(object));
    const isNaming = NAMING.includes(predicate) && isName(object);
    if (isNaming || (isName(object) && ALSO_NAMING.test(predicate)))
      upsert(names, subject, () => []).push({ predicate, object });
    if (isType || isNaming) subject.isDescribed = true;
    if ((isType || isNaming) && qualifiers.length === 0) continue;

    const termOf = (term: Term): DraftTerm => (typeof term === 'string' ? entityOf(term, source) : term);
    const quote = assertion.quote ?? {
      text: lineOf(quadOf(assertion.subject, predicate, object, graph)).trimEnd(),
      start: null,
      end: null,
    };
    const triple: Finished = {
      fact: { source, extraction, item, assertion, quote },
      subject,
      predicate: known(predicate),
      object: termOf(object),
      qualifiers: qualifiers.map((one) => ({ predicate: known(one.predicate), object: termOf(one.object) })),
      corrections: [],
    };
    finished.push(...(wordings.length === 0 ? [triple] : wordings.map((wording) => ({ ...triple, wording }))));
  }
  for (const [entity, given] of names) name(entity, given);
  return { finished, entities };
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
  const { finished } = curate(assertions, { minted: [], mintedFor: () => undefined, people: new People([]) }, ontology);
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
