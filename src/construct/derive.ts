import type { Literal } from '../graph/terms.js';
import type { Embed } from '../inference/onnx.js';
import type { Ontology } from '../ontology/ontology.js';
import { groupBy } from '../runtime/collections.js';
import { PredicateAlignment, withdrawGuess } from './align-predicates.js';
import { alignTypes } from './align-types.js';
import { assemble, type Derived } from './assemble.js';
import { CorrectionLog } from './corrections.js';
import { byExactName, byJudgement, byName } from './deduplicate.js';
import type { Draft, DraftTerm, KnownEntity, SourcedFact } from './draft.js';
import { identify, type Identities } from './identify.js';
import { Judge, type Counsel } from './judge.js';
import { Kinds } from './kinds.js';
import { mendByModel } from './mend-by-model.js';
import { mendByRule, type Mending } from './mend-by-rule.js';
import { Mentions, type MentionUse } from './mentions.js';
import { Problem } from './problem.js';
import { Repairs } from './repairs.js';
import { Vocabulary } from './vocabulary.js';

export interface Tools {
  embed: Embed;
  counsel: Counsel;
  report(stage: 'ALIGN' | 'DEDUPLICATE' | 'MEND', done: number, total: number): Promise<void>;
}

/** Derives a graph from raw facts: align, deduplicate, check, mend the triples, then mend the qualifiers. */
export async function derive(
  facts: SourcedFact[],
  ontology: Ontology,
  identities: Identities,
  { embed, counsel, report }: Tools,
): Promise<Derived> {
  const judge = new Judge(counsel);
  const log = new CorrectionLog(ontology);

  await report('ALIGN', 0, 2);
  const vocabulary = new Vocabulary(ontology, embed);
  const types = await alignTypes(facts, vocabulary, judge);
  await report('ALIGN', 1, 2);
  const predicates = await PredicateAlignment.of(facts, vocabulary, judge);

  await report('DEDUPLICATE', 0, 1);
  const kinds = new Kinds(ontology, types);
  const mentions = new Mentions(facts);
  const sketches = facts.map((fact) => sketch(fact, predicates, mentions));
  const { clusters, merges } = ontology.open
    ? { clusters: byExactName(mentions.uses), merges: [] }
    : await byJudgement(byName(mentions.uses, kinds), kinds, embed, judge);
  const { entities, minted } = identify(clusters, identities, types, kinds);
  const entityOf = new Map(clusters.flatMap((cluster, at) => cluster.map((use) => [use, entities[at]])));
  const mergesOf = groupBy(merges, ({ kept }) => entityOf.get(kept));
  entities.forEach(
    (entity, at) => entity.aliases.length > 0 && log.merges(entity, clusters[at], mergesOf.get(entity) ?? []),
  );
  const drafts = sketches.map((finish) => finish(entityOf));

  const mending: Mending = { ontology, vocabulary, types, predicates, repairs: new Repairs(ontology), log };
  const rounds = [
    () => drafts.map((draft) => new Problem(ontology, draft)),
    () => drafts.flatMap((draft) => draft.qualifiers.map((qualifier) => new Problem(ontology, draft, qualifier))),
  ];
  for (const [done, suspects] of rounds.entries()) {
    await report('MEND', done, rounds.length);
    const problems = suspects().filter((problem) => problem.isOpen);
    mendByRule(problems, mending);
    await mendByModel(problems, mending, judge);
    if (ontology.looseAliases) problems.forEach((problem) => withdrawGuess(problem, ontology));
  }
  return { ...assemble(drafts, ontology), corrections: [...log.records.values()], minted };
}

/** Notes a fact's mentions now, and makes its draft once it is known which entities they are. */
function sketch(
  fact: SourcedFact,
  predicates: PredicateAlignment,
  mentions: Mentions,
): (entities: Map<MentionUse, KnownEntity>) => Draft {
  const [{ predicate, reversed }] = predicates.readings('predicates', fact);
  const ends: [label: string, type: string | undefined][] = [
    [fact.subject, fact.subjectType],
    [fact.object, fact.objectType],
  ];
  const [from, to] = reversed ? ends.reverse() : ends;
  const subject = mentions.thing(...from, fact);
  const object = mentions.object(...to, predicate, fact);
  const qualifiers = (fact.qualifiers ?? []).map((raw) => {
    const [{ predicate }] = predicates.readings('qualifiers', raw);
    return { raw, predicate: predicate.iri, object: mentions.object(raw.object, raw.objectType, predicate, fact) };
  });
  return (entities) => {
    const resolve = (term: MentionUse | Literal): DraftTerm => ('mention' in term ? entities.get(term)! : term);
    return {
      fact,
      subject: entities.get(subject)!,
      predicate: predicate.iri,
      object: resolve(object),
      qualifiers: qualifiers.map((qualifier) => ({ ...qualifier, object: resolve(qualifier.object) })),
      wording: fact.predicate === predicate.iri ? undefined : { label: fact.predicate, reversed },
      corrections: [],
    };
  };
}
