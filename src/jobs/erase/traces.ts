import { blankPrefix, labelFrom } from '../../construct/curated.js';
import type { KnownEntity } from '../../construct/draft.js';
import type { Correction } from '../../graph/correction.js';
import { anchorsIn, anchorsOf, type Anchor, type Decision } from '../../graph/decision.js';
import { termKey, type Mention, type Term } from '../../graph/terms.js';
import type { Ontology } from '../../ontology/ontology.js';
import { RDF_TYPE } from '../../rdf/vocabulary.js';
import { textsIn, unique } from '../../runtime/collections.js';
import { digest } from '../../runtime/digest.js';
import { allRows } from '../../store/ranged.js';
import type { DeriveHost } from '../version/host.js';
import { statedIn, type SourceInput, type Statements } from '../version/stated.js';

const pair = (...parts: string[]): string => parts.join('\n');

/** All that some sources say: names, values, wordings and IRIs, each name with its type, and each thing that RDF says of an IRI. */
function* saidIn({ facts, assertions }: Statements): Generator<string> {
  for (const fact of facts) {
    for (const { predicate, object, objectType = '' } of [
      { predicate: fact.predicate, object: fact.subject, objectType: fact.subjectType },
      fact,
      ...(fact.qualifiers ?? []),
    ])
      yield* [predicate, object, pair(object, objectType)];
  }
  for (const source of new Set(facts.map((fact) => fact.source)))
    for (const { name, meaning = name } of source.terms ?? []) yield* [name, meaning];
  const textOf = (term: Term): string => (typeof term === 'string' ? term : term.label);
  for (const { subject, predicate, object, qualifiers = [], wordings = [] } of assertions) {
    yield* [
      subject,
      textOf(object),
      pair(subject, predicate, termKey(object)),
      ...qualifiers.map((one) => textOf(one.object)),
    ];
    yield* wordings.map(({ label }) => label);
  }
}

/** What only one source has said, in any of its revisions, and how to take that out of what is stored. */
export class Traces {
  private readonly blanks: string;

  private constructor(
    readonly name: string,
    readonly sourceIds: Set<string>,
    readonly only: Set<string>,
    /** Words that are also terms of the ontology tell nothing. */
    private readonly wordings: Set<string>,
  ) {
    this.blanks = blankPrefix(name);
  }

  static async of(
    { name, erased, others }: { name: string; erased: SourceInput[]; others: SourceInput[] },
    ontology: Ontology,
    host: DeriveHost,
  ): Promise<Traces> {
    const own = await statedIn(erased, ontology, host.extractions);
    const only = new Set(saidIn(own));
    for (const source of others)
      for (const text of saidIn(await statedIn([source], ontology, host.extractions))) only.delete(text);
    // What a person added is that person's word.
    for (const { body } of await allRows<{ body: Decision }>((after) =>
      host.rows('Decision', ['body'], undefined, after),
    )) {
      const add = body.kind === 'EDIT' ? body.add : undefined;
      for (const text of [
        ...textsIn(add),
        ...anchorsIn(add).map(({ mention }) => pair(mention?.[0] ?? '', mention?.[1] ?? '')),
      ])
        only.delete(text);
    }
    const wordings = new Set(
      own.facts
        .flatMap(({ predicate, qualifiers = [] }) => [predicate, ...qualifiers.map((one) => one.predicate)])
        .filter((label) => only.has(label)),
    );
    return new Traces(name, new Set(erased.map(({ id }) => id)), only, wordings);
  }

  /** The names and values that nothing else says. */
  get labels(): string[] {
    return [...this.only].filter((text) => !text.includes('\n') && !this.wordings.has(text));
  }

  isOwn(text: string): boolean {
    return (this.only.has(text) && !this.wordings.has(text)) || text.startsWith(this.blanks);
  }

  /** Undefined if nothing of it is left. `added` are the types that were added to it for the source's facts. */
  entity(row: KnownEntity, added: string[]): KnownEntity | undefined {
    if (row.serial === 0 && this.isOwn(row.iri)) return undefined;
    const kept = [...row.mentions.keys()].filter((at) => !this.hasMention(row.mentions[at]));
    const typesOf = (places: Iterable<number>): (string | undefined)[] => [...places].map((at) => row.tallies[at][1]);
    const isSaid = (predicate: string, object: Term): boolean =>
      [row.iri, ...row.formerIris].some((iri) => this.only.has(pair(iri, predicate, termKey(object))));
    const isLost = (type: string): boolean =>
      !typesOf(kept).includes(type) &&
      (typesOf(row.mentions.keys()).includes(type) ||
        added.includes(type) ||
        isSaid(RDF_TYPE, type) ||
        isSaid(RDF_TYPE, type.replace('https://schema', 'http://schema')));
    const dropped = row.mentions
      .map(([label]) => label)
      .filter((label) => !kept.some((at) => row.mentions[at][0] === label));
    const [label, ...aliases] = [row.label, ...row.aliases].filter(
      (name) => !this.isOwn(name) && !(dropped.includes(name) && kept.length > 0),
    );
    if (row.serial > 0 && label === undefined) return undefined;
    const types = row.types.filter((type) => !isLost(type));
    const names = label === undefined ? [] : row.names?.filter(({ predicate, object }) => !isSaid(predicate, object));
    return {
      ...row,
      label: label ?? labelFrom(row.iri),
      aliases,
      types,
      names,
      formerIris: row.formerIris.filter((iri) => !this.isOwn(iri)),
      isDescribed: (row.isDescribed && (types.length > 0 || names?.length !== 0)) || undefined,
      mentions: kept.map((at) => row.mentions[at]),
      tallies: kept.map((at) => row.tallies[at]),
      origins: row.origins?.map(([serial, first]) => [serial, first && !this.hasMention(first) ? first : null]),
    };
  }

  /** That it was made stays, with its action and its actor. */
  correction<Record extends Correction>(record: Record, sources: string[]): Record {
    const { before, after, basis, summary } = record;
    const isQuoted = [...(summary?.matchAll(/"((?:[^"\\]|\\.)*)"/g) ?? [])].some(([, text]) => this.isOwn(text));
    if (!sources.includes(this.name) && !isQuoted && !textsIn([before, after]).some((text) => this.isOwn(text)))
      return record;
    const hasBasis = basis && !(basis.mention && this.hasMention(basis.mention));
    return {
      ...record,
      reason: null,
      summary: null,
      before: null,
      after: null,
      violations: [],
      candidates: [],
      basis: hasBasis ? basis : null,
    };
  }

  /** Undefined for a decision that was about nothing else. */
  decision(decision: Decision): Decision | undefined {
    const isTraced = ({ iri, mention }: Anchor): boolean => (mention ? this.hasMention(mention) : this.isOwn(iri));
    const sources = decision.sources.filter((name) => name !== this.name);
    const isOnlyOurs = sources.length === 0 && decision.sources.length > 0;
    const kept = {
      ...decision,
      sources,
      facts: isOnlyOurs ? [] : decision.facts,
      record: decision.record && this.correction(decision.record, decision.sources),
    };
    if (kept.kind === 'EDIT' && kept.add) {
      const retract =
        isOnlyOurs || anchorsIn(kept.retract).some(isTraced) || textsIn(kept.retract).some((text) => this.isOwn(text))
          ? undefined
          : kept.retract;
      const add = structuredClone(kept.add);
      for (const { mention } of anchorsIn(add))
        if (mention && this.hasScope(mention[2])) mention[2] = digest(mention[2]);
      return { ...kept, add, retract };
    }
    if (isOnlyOurs || anchorsOf(kept).some(isTraced)) return undefined;
    if (kept.kind !== 'SPLIT') return kept;
    return {
      ...kept,
      names: kept.names.filter(([label, scope]) => !this.isOwn(label) && !this.hasScope(scope)),
      labels: unique(kept.labels.filter((label) => !this.isOwn(label))),
    };
  }

  private hasScope(scope: string): boolean {
    return scope.split('\t')[0] === this.name;
  }

  private hasMention([label, type, scope]: Mention): boolean {
    return this.isOwn(label) || this.only.has(pair(label, type)) || this.hasScope(scope);
  }
}
