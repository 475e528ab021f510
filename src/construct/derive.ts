import type { Anchor, Decision } from '../graph/decision.js';
import { openIri, type Literal, type Mention } from '../graph/terms.js';
import type { Embed } from '../inference/onnx.js';
import type { Readers } from '../inference/readers.js';
import type { Ontology } from '../ontology/ontology.js';
import { groupBy, upsert } from '../runtime/collections.js';
import { Guesser } from './align/guess.js';
import { PredicateAlignment } from './align/predicates.js';
import { alignTypes } from './align/types.js';
import { Vocabulary } from './align/vocabulary.js';
import { assemble, count, link, NO_TRIPLES, type Derived } from './assemble.js';
import { CorrectionLog } from './corrections.js';
import { curate, type SourcedAssertion } from './curated.js';
import type { Draft, DraftTerm, KnownEntity, SourcedFact } from './draft.js';
import { deduplicate } from './entities/deduplicate.js';
import { identify, type Identities } from './entities/identify.js';
import { Kinds } from './entities/kinds.js';
import { Mentions, type MentionUse } from './entities/mentions.js';
import { Judge, type Counsel } from './judge.js';
import { mend } from './mend/mend.js';
import { Repairs } from './mend/repairs.js';
import { TypeEvidence } from './mend/type-evidence.js';
import { applies, conclude, recordOf } from './people/conclude.js';
import { setTypes, termIn, type EntityOf } from './people/entities.js';
import { People } from './people/people.js';
import { regrouped } from './people/regroup.js';
import { Vetoes } from './people/vetoes.js';
import { FactReader, type ReadingMemory } from './reading/reader.js';

export type DeriveStage = 'ALIGN' | 'DEDUPLICATE' | 'MEND';

export interface Tools {
  embed: Embed;
  readers: Readers;
  memory: ReadingMemory;
  counsel: Counsel;
  report(stage: DeriveStage, done: number, total: number): Promise<void>;
  /** To measure what mending is worth. */
  skipsMending?: boolean;
}

export interface Inputs {
  facts: SourcedFact[];
  assertions?: SourcedAssertion[];
  decisions?: Decision[];
  /** Mentions in facts that are not given, with how many there are of each. */
  elsewhere?: { mention: Mention; type?: string; count: number }[];
}

/** Derives a graph from raw facts: align, deduplicate, check, mend. Assertions join it as they are, and people have the last word. */
export async function derive(
  { facts, assertions = [], decisions = [], elsewhere = [] }: Inputs,
  ontology: Ontology,
  identities: Identities,
  { embed, readers, memory, counsel, report, skipsMending }: Tools,
): Promise<Derived> {
  const [judge, people] = [new Judge(counsel), new People(decisions)];
  let [stage, done]: [DeriveStage, number] = ['ALIGN', 0];
  // Facts that were read in an earlier build take no time, so a stage may end before its count is full.
  const advance = (some: number): Promise<void> => report(stage, Math.min(facts.length, (done += some)), facts.length);
  const begin = (next: DeriveStage): Promise<void> => (([stage, done] = [next, 0]), advance(0));

  await begin('ALIGN');
  const vocabulary = new Vocabulary(ontology);
  const reader = new FactReader(vocabulary, { readers, embed }, memory, advance);
  const types = await alignTypes(facts, vocabulary, reader);
  const predicates = await PredicateAlignment.of(facts, vocabulary, new Guesser(vocabulary, types, reader));

  await begin('DEDUPLICATE');
  const kinds = new Kinds(ontology, types);
  const mentions = new Mentions(facts, kinds, ontology.open, people);
  const sketches = facts.map((fact) => sketch(fact, predicates, mentions));
  for (const { mention, type, count: times = 0 } of [
    ...elsewhere,
    ...(people.anchors as (Anchor & { count?: number })[]),
  ]) {
    if (!mention) continue;
    mentions.use(mention).count += times;
    const [, label] = mention;
    if (label)
      upsert(types, label, () => ({
        type: termIn(ontology, 'types', { iri: type ?? openIri(label), label }),
        named: [],
      }));
  }
  const useOf = ({ mention }: Anchor): MentionUse | undefined => mention && mentions.use(mention);
  const { clusters, merges } = regrouped(
    await deduplicate(mentions.uses, ontology.open, { kinds, embed, judge }),
    people,
    useOf,
  );
  const { entities: minted, minted: serial } = identify(clusters, identities, types, kinds);
  const byUse = new Map(clusters.flatMap((cluster, at) => cluster.map((use) => [use, minted[at]])));
  const mintedFor: EntityOf = (anchor) => byUse.get(useOf(anchor)!);
  const vetoes = new Vetoes(people, mintedFor);
  const log = new CorrectionLog(ontology, vetoes);
  const mergesOf = groupBy(merges, ({ kept }) => byUse.get(kept));
  minted.forEach(
    (entity, at) => entity.aliases.length > 0 && log.merges(entity, clusters[at], mergesOf.get(entity) ?? []),
  );
  setTypes(people, mintedFor, ontology);
  const drafts = sketches.splice(0).map((finish) => finish(byUse));

  await begin('MEND');
  const evidence = new TypeEvidence(ontology.open ? [] : drafts, ontology, reader);
  if (!skipsMending)
    await mend(
      drafts,
      { ontology, types, predicates, reader, evidence, repairs: new Repairs(ontology), log, vetoes },
      judge,
    );

  const curated = curate(assertions, { minted, mintedFor, people }, ontology);
  const entityOf: EntityOf = (anchor) => (anchor.mention ? mintedFor(anchor) : curated.entities.get(anchor.iri));
  const stated = assemble([...drafts, ...curated.finished], ontology);
  conclude(people, stated, entityOf, ontology);

  const triples = [...stated.values()];
  const entities = new Map([...minted, ...curated.entities.values()].map((entity) => [entity.iri, entity]));
  link(
    triples.map(({ triple }) => triple),
    entities,
  );
  const consistency = { ...NO_TRIPLES };
  for (const { triple } of triples) count(consistency, triple, (iri) => entities.get(iri)!, ontology);
  const partsOf = (key: string): KnownEntity[] =>
    minted.filter((entity) => entity.mentions.some((mention) => mention[3] === key));
  const decided = decisions
    .filter((decision) => applies(decision, people, entityOf))
    .flatMap((decision) =>
      recordOf(decision, entityOf, ontology, decision.kind === 'SPLIT' ? partsOf(decision.key) : []),
    );
  return {
    entities: [...entities.values()],
    triples,
    consistency,
    corrections: [...log.records.values(), ...decided],
    minted: serial,
  };
}

/** Notes a fact's mentions now, and makes its draft once it is known which entities they are. */
function sketch(
  fact: SourcedFact,
  predicates: PredicateAlignment,
  mentions: Mentions,
): (entities: Map<MentionUse, KnownEntity>) => Draft {
  const [{ predicate, reversed }] = predicates.readings({ fact });
  fact.alignment = predicates.recordOf({ fact }, { predicate, reversed });
  const ends = [{ object: fact.subject, objectType: fact.subjectType, key: fact.subjectKey }, fact];
  const [from, to] = reversed ? ends.reverse() : ends;
  const subject = mentions.thing(from, fact);
  const object = mentions.object(to, predicate, fact);
  const qualifiers = (fact.qualifiers ?? []).map((raw) => {
    const [{ predicate }] = predicates.readings({ fact, qualifier: raw });
    return { raw, predicate: predicate.iri, object: mentions.object(raw, predicate, fact) };
  });
  return (entities) => {
    const resolve = (term: MentionUse | Literal): DraftTerm => ('mention' in term ? entities.get(term)! : term);
    return {
      fact,
      subject: entities.get(subject)!,
      predicate: predicate.iri,
      object: resolve(object),
      qualifiers: qualifiers.map((qualifier) => ({ ...qualifier, object: resolve(qualifier.object) })),
      isTurned: reversed,
      wording: fact.predicate === predicate.iri ? undefined : { label: fact.predicate, reversed },
      corrections: [],
    };
  };
}
