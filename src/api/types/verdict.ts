import { Field, Float, Int, ObjectType } from 'type-graphql';
import type { EvidenceStep as StoredStep } from '../../answer/verdict.js';
import type { GivenGraph } from '../../jobs/answerer.js';
import type { StoredVerdict } from '../../jobs/stored-verdict.js';
import type { GraphState } from '../../store/states.js';
import { enumType } from '../enum.js';
import { GraphTerm, Qualifier, termOf, Triple } from './facts.js';

/** A stored version, or the triples that a caller brought. */
export type Judged = GraphState | GivenGraph;

const Status = enumType(
  'VerdictStatus',
  ['SUPPORTED', 'FLAGGED', 'NOT_IN_GRAPH', 'UNVERIFIABLE'],
  'UNVERIFIABLE: there is nothing to judge by, such as no topic entity.',
);

@ObjectType({ description: 'A triple in its own direction, whichever way the path walks it.' })
export class EvidenceStep {
  @Field(() => String) readonly subject: string;
  @Field(() => String) readonly predicate: string;
  @Field(() => String) readonly object: string;
  @Field(() => Triple, { nullable: true, description: 'Null for triples that the caller gave.' })
  readonly triple?: Triple;
  @Field(() => Int, { nullable: true, description: 'The position in the triples that the caller gave.' })
  readonly inputIndex?: number;
  @Field(() => Qualifier, { nullable: true, description: "Set when the step leads to a stored qualifier's value." })
  readonly qualifier?: Qualifier;
  @Field(() => Int, {
    nullable: true,
    description: "The position in the caller's qualifiers, when the step leads to one.",
  })
  readonly inputQualifierIndex?: number;

  constructor(judged: Judged, step: StoredStep) {
    const { snapshot } = judged;
    const index = snapshot.findTriple(step.triple)!;
    const { subject, predicate, object } = snapshot.triple(index);
    [this.subject, this.predicate, this.object] = [
      snapshot.labelOfTerm(subject),
      snapshot.labelOf(predicate),
      snapshot.labelOfTerm(object),
    ];
    if ('graph' in judged) {
      this.triple = new Triple(judged, index);
      this.qualifier = step.qualifier === undefined ? undefined : this.triple.qualifiers[step.qualifier];
    } else {
      this.inputIndex = Number(step.triple);
      this.inputQualifierIndex = step.qualifier;
    }
  }
}

@ObjectType()
export class EvidencePath {
  @Field(() => [EvidenceStep]) steps!: EvidenceStep[];
}

export const pathsOf = (judged: Judged, { paths }: { paths: StoredStep[][] }): EvidencePath[] =>
  paths.map((path) => ({ steps: path.map((step) => new EvidenceStep(judged, step)) }));

@ObjectType({ description: 'Entities, literals and qualifier values can all be answers.' })
export class Verdict {
  @Field(() => String, { description: 'The answer as it was proposed.' }) readonly answer: string;
  @Field(() => Status) readonly status: string;
  @Field(() => Float, {
    nullable: true,
    description:
      "The estimated probability that the answer is wrong. Null unless it is supported or flagged, and for a computed answer's operands.",
  })
  readonly hallucinationRisk?: number;
  @Field(() => String, {
    nullable: true,
    description:
      'What a check held against it, that sources disagree, or which entity a part of a name or a typo was taken for.',
  })
  readonly reason?: string;

  constructor(
    private readonly judged: Judged,
    private readonly verdict: StoredVerdict,
  ) {
    ({ answer: this.answer, status: this.status, risk: this.hallucinationRisk, reason: this.reason } = verdict);
  }

  @Field(() => GraphTerm, { nullable: true, description: 'Null when the answer names nothing in a stored graph.' })
  get term(): GraphTerm | undefined {
    return 'graph' in this.judged && this.verdict.term ? termOf(this.judged, this.verdict.term) : undefined;
  }

  @Field(() => [EvidencePath], {
    description: 'The paths from the topic entities that speak for it most: for each topic, best first.',
  })
  get paths(): EvidencePath[] {
    return pathsOf(this.judged, this.verdict);
  }
}

@ObjectType()
export class AnswerVerification {
  @Field(() => [Verdict], { description: 'One for each answer, in order.' }) verdicts!: Verdict[];
  @Field(() => String, { description: 'The name and version of the model that judged.' }) verifier!: string;
  @Field(() => Float, { description: 'The risk above which an answer is flagged.' }) threshold!: number;
}
