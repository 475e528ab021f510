import { during, isBefore, today } from '../graph/interval.js';
import { sentencesOf } from '../graph/sentences.js';
import type { Snapshot } from '../graph/snapshot.js';
import { contentWords } from '../graph/words.js';
import { quoteOf, statesCondition, type Condition, type Sentences } from './conditions.js';
import { verbShare } from './english/kinship.js';
import type { Doubt } from './forms.js';
import { firstPath, pathsAlong, type Path } from './paths.js';
import { datesOf, heldDuring, isAboutThePresent, NOW } from './period.js';
import { askingWords, type LinkedQuestion } from './question.js';
import { relationText } from './relation-text.js';
import type { Route } from './route.js';

/** A path from each topic. With an objection, they do not bear the answer out. */
export interface Support {
  paths: Path[];
  /** With no risk, nothing speaks either way. */
  objection?: Pick<Doubt, 'reason'> & Partial<Doubt>;
}

const PATHS_TRIED = 2000;
const SENTENCES_TRIED = 4;
const CONTRADICTED = 0.98;

/**
 * The network scores routes, and cannot see which statements they pass through. This checks the statements: that the
 * topics' paths agree on them, that they still hold or held at the asked time, and that they meet a condition.
 */
export class SupportFinder {
  private readonly asking: string[];

  constructor(
    private readonly snapshot: Snapshot,
    question: LinkedQuestion,
    private readonly sentences: Sentences,
    private readonly condition?: Condition,
  ) {
    this.asking = askingWords(question).map(({ text }) => text);
  }

  /** `routes` holds each topic's believable routes to the node, best first. */
  async find(routes: Route[][], node: number): Promise<Support> {
    let first: Support | undefined;
    let asked = 0;
    for (const paths of this.agreeing(routes, node)) {
      let objection = this.objectionTo(paths);
      if (objection && objection.risk === undefined && asked++ < SENTENCES_TRIED && (await this.isStated(paths)))
        objection = undefined;
      if (!objection) return { paths };
      first ??= { paths, objection };
    }
    const objection = { reason: 'Each topic leads to it by another fact.', risk: CONTRADICTED };
    return first ?? { paths: routes.flatMap((own) => firstPath(own, node)), objection };
  }

  private *agreeing(
    routes: Route[][],
    node: number,
    chosen: Path[] = [],
    budget = { left: PATHS_TRIED },
  ): Generator<Path[]> {
    if (chosen.length === routes.length) return yield chosen;
    for (const path of pathsAlong(routes[chosen.length], node)) {
      if (budget.left-- <= 0) return;
      if (chosen.every((other) => this.agree(path, other)))
        yield* this.agreeing(routes, node, [...chosen, path], budget);
    }
  }

  /** "When did A join B" needs one statement, and "who directed the film that stars A and B" needs one film. */
  private agree(a: Path, b: Path): boolean {
    const [one, other] = [a.hops.at(-1)!, b.hops.at(-1)!];
    const { predicates } = this.snapshot;
    const isQualified = one.qualifier !== undefined || other.qualifier !== undefined;
    if (isQualified && predicates[one.triple] === predicates[other.triple]) return one.triple === other.triple;
    return a.route.depth === 1 || b.route.depth === 1 || a.route.step !== b.route.step || one.from === other.from;
  }

  private objectionTo(paths: Path[]): Support['objection'] {
    if (!this.condition) return this.ended(paths);
    const { period } = this.condition;
    const unstated = { reason: `No source says ${quoteOf(this.condition)} of it.` };
    if (!period) return this.ended(paths) ?? unstated;
    const held = paths
      .flatMap(({ hops }) => hops.flatMap(({ triple }) => datesOf(this.snapshot, triple) ?? []))
      .map((dates) => heldDuring(dates, during(period)));
    if (held.length > 0 && held.every((one) => one)) return undefined;
    return held.length > 0 && held.every((one) => one === false)
      ? { reason: `Its dates rule out ${quoteOf(this.condition)}.`, risk: CONTRADICTED }
      : unstated;
  }

  /** A statement that has ended answers no question about the present, unless its dates are what is asked. */
  private ended(paths: Path[]): Doubt | undefined {
    if (paths.some(({ hops }) => hops.some(({ qualifier }) => qualifier !== undefined && this.isAboutDates())))
      return undefined;
    for (const { route, hops } of paths) {
      for (const [at, { triple }] of hops.entries()) {
        const later = this.asking.some((word) => NOW.test(word)) && this.laterCount(triple);
        if (later) return { reason: `The graph has a later value, of ${later}.`, risk: CONTRADICTED };
        const end = datesOf(this.snapshot, triple)?.end;
        if (!end || !isBefore(end, today())) continue;
        // In "where was the head of X born", the past tense belongs to the last step alone.
        const isRole = at < hops.length - 1 && this.isNoun(route.steps[at]);
        const words = isRole ? this.asking.filter((word) => /^(?:former|previous|past|ex)$/.test(word)) : this.asking;
        if (isAboutThePresent(words)) return { reason: `It rests on a fact that ended in ${end}.`, risk: CONTRADICTED };
      }
    }
    return undefined;
  }

  /** Of the values that are given for several points in time, only the last is current. */
  private laterCount(triple: number): string | undefined {
    const { snapshot } = this;
    const [own] = datesOf(snapshot, triple)?.points ?? [];
    if (!own || snapshot.objects[triple] < snapshot.entities.length) return undefined;
    return [...snapshot.outgoing(snapshot.subjects[triple])]
      .filter((other) => snapshot.predicates[other] === snapshot.predicates[triple])
      .flatMap((other) => datesOf(snapshot, other)?.points ?? [])
      .find((point) => isBefore(own, point) && point <= today());
  }

  private isAboutDates(): boolean {
    return this.asking.some((word) => /^(?:when|year|date|since|until)$/.test(word));
  }

  private isNoun(step: number): boolean {
    const { own } = relationText(this.snapshot.links.relationOf(step));
    return contentWords(own).every((word) => (verbShare(word) ?? 0) < 0.6);
  }

  private async isStated(paths: Path[]): Promise<boolean> {
    const triples = paths.flatMap(({ hops }) => hops.map(({ triple }) => triple));
    const sentences = await this.sentences(triples);
    return sentences.some((own, at) =>
      own
        .flatMap((quote) => sentencesOf(quote))
        .some(({ text }) => statesCondition(text, this.condition!, this.snapshot, triples[at])),
    );
  }
}
