import { type Correction, type CorrectionState } from '../graph/correction.js';
import { isEntity, type Entity, type Qualifier, type Triple } from '../graph/terms.js';
import type { Ontology } from '../ontology/ontology.js';
import { digest } from '../runtime/digest.js';
import { quoted } from '../runtime/user-error.js';
import { labelOf, type Cluster, type Merge } from './entities/clusters.js';
import { mergeKey } from './entities/names.js';
import type { Draft, KnownEntity, SourcedFact } from './draft.js';
import type { MentionUse } from './entities/mentions.js';
import type { Problem } from './mend/problem.js';
import type { Repair } from './mend/repairs.js';
import type { Vetoes } from './people/vetoes.js';

export type Decider = Pick<Correction, 'decidedBy' | 'actor'>;

export interface Recorded {
  correction: Correction;
  /** The facts whose quotes are its evidence. */
  facts: SourcedFact[];
  /** The names of the sources that a person's decision is about. */
  sources?: string[];
}

const QUOTES_PER_MERGE = 3;

export const copyOfEntity = (
  { iri, label, types }: Entity,
  ontology: Ontology,
): CorrectionState['entities'][number] => ({ iri, label, types: types.map(ontology.labelOf) });

type TripleCopy = CorrectionState['triples'][number];

export function copyOfTriple(triple: Triple, entityOf: (iri: string) => Entity, { labelOf }: Ontology): TripleCopy {
  const copyOf = ({ predicate, object }: Qualifier): TripleCopy['qualifiers'][number] => ({
    predicate: labelOf(predicate),
    object: (typeof object === 'string' ? entityOf(object) : object).label,
  });
  return { subject: entityOf(triple.subject).label, ...copyOf(triple), qualifiers: triple.qualifiers.map(copyOf) };
}

/** Applies repairs, and keeps the record of each. */
export class CorrectionLog {
  readonly records = new Map<string, Recorded>();

  constructor(
    private readonly ontology: Ontology,
    private readonly vetoes: Vetoes,
  ) {}

  /** False, with nothing changed, if a person has ruled it out. */
  repair(problem: Problem, repair: Repair, offered: Repair[], decider: Decider): boolean {
    const { draft, qualifier } = problem;
    const { source, subject, predicate, object } = draft.fact;
    const { action, iri } = repair.candidate;
    // The key rests on the source's name and the fact's words, so it outlives an edit elsewhere in the file.
    const key = digest([
      action,
      iri,
      source.name,
      subject,
      predicate,
      object,
      qualifier?.raw.predicate,
      qualifier?.raw.object,
    ]);
    if (this.vetoes.forbid(draft, repair, key)) return false;
    const violations = problem.violations();
    const before = this.stateOf(draft);
    repair.apply();
    const after = this.stateOf(draft);
    const basis = repair.typed && { iri: repair.typed.iri, type: iri };
    const candidates = offered.map(({ candidate }) => candidate);
    this.add({ key, action, ...decider, summary: repair.summary, violations, before, after, candidates, basis }, [
      draft.fact,
    ]);
    draft.corrections.push(key);
    return true;
  }

  /** Records each spelling that a rule merged into an entity, and each other name. */
  merges(entity: KnownEntity, cluster: Cluster, merges: Merge[]): void {
    const spellings = [entity.label, ...entity.aliases].map((label) => cluster.find((use) => labelOf(use) === label)!);
    for (const merged of spellings.slice(1)) {
      const kept = spellings.find((use) => mergeKey(labelOf(use)) === mergeKey(labelOf(merged)))!;
      if (kept !== merged && kept.count * merged.count > 0)
        this.merge(entity, kept, merged, { decidedBy: 'RULE', actor: 'same-name' });
    }
    for (const { kept, merged, ...decider } of merges) this.merge(entity, kept, merged, decider);
  }

  private merge(entity: KnownEntity, kept: MentionUse, merged: MentionUse, decider: Decider): void {
    const copy = copyOfEntity(entity, this.ontology);
    const parts = [kept, merged].map(({ mention: [label, type] }) => ({
      iri: entity.iri,
      label,
      types: type ? [type] : [],
    }));
    const correction: Correction = {
      key: digest(['MERGE_ENTITIES', entity.iri, parts.map(({ label }) => label).sort()]),
      action: 'MERGE_ENTITIES',
      ...decider,
      summary: `Merged ${quoted(labelOf(merged))} with ${quoted(labelOf(kept))}.`,
      violations: [],
      basis: { iri: entity.iri, mention: merged.mention },
      before: { triples: [], entities: parts },
      after: { triples: [], entities: [copy] },
      candidates: [{ action: 'MERGE_ENTITIES', label: entity.label, iri: entity.iri }],
    };
    this.add(
      correction,
      [merged, kept].flatMap(({ facts }) => facts.slice(0, QUOTES_PER_MERGE)),
    );
  }

  private add(correction: Correction, facts: SourcedFact[]): void {
    const known = this.records.get(correction.key);
    if (known) known.facts.push(...facts);
    else this.records.set(correction.key, { correction, facts });
  }

  private stateOf({ subject, predicate, object, qualifiers }: Draft): CorrectionState {
    const { labelOf } = this.ontology;
    const copies = qualifiers.map((qualifier) => ({
      predicate: labelOf(qualifier.predicate),
      object: qualifier.object.label,
    }));
    const terms = [subject, object, ...qualifiers.map((qualifier) => qualifier.object)];
    return {
      triples: [{ subject: subject.label, predicate: labelOf(predicate), object: object.label, qualifiers: copies }],
      entities: terms.filter((term) => isEntity(term)).map((entity) => copyOfEntity(entity, this.ontology)),
    };
  }
}
