import { anchorsOf, type Anchor, type Decision, type DecisionOf, type Ruling } from '../../graph/decision.js';
import type { Mention } from '../../graph/terms.js';
import { groupBy } from '../../runtime/collections.js';
import type { Origin } from '../draft.js';
import { keyOfOrigin } from './fact-key.js';

/** People's decisions, as one build looks them up. */
export class People {
  /** The keys of the decisions that changed something in this build. */
  readonly applied = new Set<string>();
  private readonly byFact: Map<string, { decision: Decision }[]>;
  private readonly sources: Set<string>;

  constructor(readonly decisions: Decision[]) {
    this.byFact = groupBy(
      decisions.flatMap((decision) => decision.facts.map((fact) => ({ fact, decision }))),
      ({ fact }) => fact,
    );
    this.sources = new Set(decisions.flatMap(({ sources }) => sources));
  }

  get anchors(): Anchor[] {
    return this.decisions.flatMap(anchorsOf);
  }

  of<Kind extends Ruling['kind']>(kind: Kind, among = this.decisions): DecisionOf<Kind>[] {
    return among.filter((decision): decision is DecisionOf<Kind> => decision.kind === kind);
  }

  /** The decisions of a kind that are about a fact, oldest first. */
  about<Kind extends Ruling['kind']>(fact: Origin, kind: Kind): DecisionOf<Kind>[] {
    const found = this.sources.has(fact.source.name) && this.byFact.get(keyOfOrigin(fact));
    return found
      ? this.of(
          kind,
          found.map(({ decision }) => decision),
        )
      : [];
  }

  /** A mention in a fact that a person split off is another than the same words elsewhere. */
  marked(mention: Mention, fact: Origin): Mention {
    const split =
      this.sources.size > 0 && this.about(fact, 'SPLIT').findLast(({ labels }) => labels.includes(mention[0]));
    return split ? [mention[0], mention[1], mention[2], split.key] : mention;
  }
}
