import type { Literal } from '../graph/terms.js';
import type { Embed } from '../inference/onnx.js';
import type { Readers } from '../inference/readers.js';
import type { Ontology } from '../ontology/ontology.js';
import { groupBy } from '../runtime/collections.js';
import { Guesser } from './align/guess.js';
import { PredicateAlignment } from './align/predicates.js';
import { alignTypes } from './align/types.js';
import { Vocabulary } from './align/vocabulary.js';
import { assemble, type Derived } from './assemble.js';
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

/** Derives a graph from raw facts: align, deduplicate, check, mend. Assertions join it as they are. */
export async function derive(
  { facts, assertions = [] }: { facts: SourcedFact[]; assertions?: SourcedAssertion[] },
  ontology: Ontology,
  identities: Identities,
  { embed, readers, memory, counsel, report, skipsMending }: Tools,
): Promise<Derived> {
  const judge = new Judge(counsel);
  const log = new CorrectionLog(ontology);
  let [stage, done]: [DeriveStage, number] = ['ALIGN', 0];
  // Facts that were read in an earlier build take no time, so a stage may end before its count is full.
  const advance = (count: number): Promise<void> =>
    report(stage, Math.min(facts.length, (done += count)), facts.length);
  const begin = (next: DeriveStage): Promise<void> => (([stage, done] = [next, 0]), advance(0));

  await begin('ALIGN');
  const vocabulary = new Vocabulary(ontology);
  const reader = new FactReader(vocabulary, { readers, embed }, memory, advance);
  const types = await alignTypes(facts, vocabulary, reader);
  const predicates = await PredicateAlignment.of(facts, vocabulary, new Guesser(vocabulary, types, reader));

  await begin('DEDUPLICATE');
  const kinds = new Kinds(ontology, types);
  const mentions = new Mentions(facts, kinds, ontology.open);
  const sketches = facts.map((fact) => sketch(fact, predicates, mentions));
  const { clusters, merges } = await deduplicate(mentions.uses, ontology.open, { kinds, embed, judge });
  const { entities, minted } = identify(clusters, identities, types, kinds);
  const entityOf = new Map(clusters.flatMap((cluster, at) => cluster.map((use) => [use, entities[at]])));
  const mergesOf = groupBy(merges, ({ kept }) => entityOf.get(kept));
  entities.forEach(
    (entity, at) => entity.aliases.length > 0 && log.merges(entity, clusters[at], mergesOf.get(entity) ?? []),
  );
  const drafts = sketches.map((finish) => finish(entityOf));

  await begin('MEND');
  const evidence = new TypeEvidence(ontology.open ? [] : drafts, ontology, reader);
  if (!skipsMending)
    await mend(drafts, { ontology, types, predicates, reader, evidence, repairs: new Repairs(ontology), log }, judge);
  const { finished, described } = curate(assertions, entities, ontology);
  return { ...assemble([...drafts, ...finished], described, ontology), corrections: [...log.records.values()], minted };
}

/** Notes a fact's mentions now, and makes its draft once it is known which entities they are. */
function sketch(
  fact: SourcedFact,
  predicates: PredicateAlignment,
  mentions: Mentions,
): (entities: Map<MentionUse, KnownEntity>) => Draft {
  const [{ predicate, reversed }] = predicates.readings({ fact });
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
