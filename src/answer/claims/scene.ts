import { stanceOf } from '../../graph/hedges.js';
import { identifierWords } from '../../graph/words.js';
import { groupBy, maxBy } from '../../runtime/collections.js';
import { typesOf } from '../compute/census.js';
import type { Knowledge } from '../knowledge.js';
import type { EvidenceStep } from '../verdict.js';
import type { Mention } from './mentions.js';
import { mentionsOf, pairingsIn, type Pairing } from './pairings.js';
import type { Reading, Said } from './reading.js';
import type { Statement } from './statement.js';

export type Scored = Pairing & { odds: number };

/** Log odds. Between the two, the checker is not trusted either way. */
const [STATED, UNSTATED] = [3, -4.6];
const MAX_PAIRINGS = 40;

export const hasMention = (some: Said[], mention: Mention): boolean =>
  some.some((one) => mentionsOf(one).includes(mention));

/** One statement, with the triples that join its names and what the checker makes of each. */
export class Scene {
  /** Best first, as the next two are. */
  scored: Scored[] = [];
  possible: Scored[] = [];
  stated: Scored[] = [];

  constructor(
    readonly statement: Statement,
    /** What its pronouns may stand for. */
    readonly earlier: Mention[],
    /** The triples that the text has said so far. */
    readonly used: Set<number>,
    readonly reading: Reading,
    readonly knowledge: Knowledge,
  ) {}

  /** False if the text has used up its checks. */
  async read(): Promise<boolean> {
    const pairings = pairingsIn(this.statement, this.earlier, this.knowledge.snapshot).slice(0, MAX_PAIRINGS);
    const odds = await this.reading.odds(this.statement, pairings);
    this.scored = pairings.map((pairing, at) => ({ ...pairing, odds: odds[at] })).sort((a, b) => b.odds - a.odds);
    this.possible = this.placed(this.scored.filter((one) => one.odds > UNSTATED || this.isAttributive(one)));
    this.stated = this.possible.filter((one) => one.odds > STATED && !one.isLoose && !this.hasTwoAntecedents(one));
    return !odds.some(Number.isNaN);
  }

  drop(pairing: Scored): void {
    [this.stated, this.possible] = [this.stated, this.possible].map((some) =>
      some.filter((other) => other !== pairing),
    );
  }

  /** The other sure names, here or earlier. */
  namesBeside(mention: Mention): Mention[] {
    return [...this.statement.mentions, ...this.earlier].filter((one) => one !== mention && !one.isSoft);
  }

  /** The mention that a claim is built around: what is new in it. */
  anchorOf(said: Said): Mention {
    const { mentions } = this.statement;
    const { subject, object, value } = said;
    const others = this.stated.filter((other) => other !== said);
    // In "Oslo is home to Ann and Bo", the object is shared, and each subject is new.
    const isShared = others.some(
      (other) =>
        !other.value && (other.subject === object || (other.object === object && other.subject.start < subject.start)),
    );
    const isNew = mentions.includes(subject) && subject.start > object.start && !hasMention(others, subject);
    return value ?? (mentions.includes(object) && !(isShared && isNew) ? object : subject);
  }

  pathOf({ triple, qualifier }: Pick<Said, 'triple' | 'qualifier'>): EvidenceStep[] {
    return [{ triple: this.knowledge.snapshot.keys[triple], qualifier }];
  }

  /** The hedges over a mention, beyond those that the predicate has itself. Undefined if the text lacks one of those. */
  stancesOf(mention: Mention, said?: Said): string[] | undefined {
    const { statement } = this;
    const ends = said ? mentionsOf(said).filter((one) => statement.mentions.includes(one)) : [];
    const clauseOf = (one: Mention): number => statement.pieceOf(one).clause;
    const clauses = [mention, ...ends].map(clauseOf);
    // "Acme is not, by any account, the supplier of Bo": a denial between the ends counts, if its clause names nothing else.
    const busy = new Set(statement.mentions.filter((one) => !one.isSoft && !ends.includes(one)).map(clauseOf));
    const isBetween = (clause: number): boolean =>
      clause >= Math.min(...clauses) && clause <= Math.max(...clauses) && !busy.has(clause);
    const stances = statement.stancesOf(
      statement.pieces.filter(({ clause }) => clause === clauses[0] || isBetween(clause)),
    );
    const own = said ? stanceOf(identifierWords(this.reading.labelsOf({ triple: said.triple })[0]).join(' ')) : [];
    return own.every((stance) => stances.includes(stance))
      ? stances.filter((stance) => !own.includes(stance))
      : undefined;
  }

  /** After "Ann is married to Bo", the graph does not say which of them "he" is. */
  private hasTwoAntecedents({ subject }: Said): boolean {
    const { statement, earlier, knowledge } = this;
    if (statement.mentions.includes(subject) || !statement.words.some(({ text }) => /^(?:he|she|his|her)$/.test(text)))
      return false;
    const typesAt = ({ nodes }: Mention): string[] => nodes.flatMap((node) => typesOf(knowledge.snapshot.nodes[node]));
    return earlier.some(
      (other) => other.start > subject.start && typesAt(other).some((type) => typesAt(subject).includes(type)),
    );
  }

  /** "Acme of Oslo" and "Ann's Acme" join two names, and do not say how. */
  private isAttributive({ subject, object }: Said): boolean {
    const [first, second] = [subject, object].sort((a, b) => a.start - b.start);
    const areHere = [first, second].every((one) => this.statement.mentions.includes(one));
    return (
      areHere && /^(?:of|in|at|from|['’]s|[,(]|)$/.test(this.statement.textOf({ start: first.end, end: second.start }))
    );
  }

  /** A triple is said once: by the likeliest pair of mentions, and of equals by the one that stands nearest to its words. */
  private placed(scored: Scored[]): Scored[] {
    const { words, mentions } = this.statement;
    const worth = (one: Scored): number => {
      const cues = words.filter(({ text }) => this.reading.isCue(text, one));
      const near = cues.length > 0 ? cues : mentions.filter((mention) => mention === one.subject);
      const distance = Math.min(1000, ...near.map(({ start }) => Math.abs(start - one.object.start)));
      const apart = mentions.includes(one.subject) ? Math.abs(one.subject.start - one.object.start) / 1000 : 1;
      return 100 * one.odds - distance - apart - 1000 * Number(one.object.fit === 'aside');
    };
    return [...groupBy(scored, ({ triple, qualifier }) => `${triple} ${qualifier}`).values()].map((same) =>
      maxBy(same, worth)!,
    );
  }
}
