import { claimPieces, ownWords } from '../../inference/reader-inputs.js';
import type { Evidence } from '../../graph/evidence.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { contentWords, identifierWords, isFunctionWord } from '../../graph/words.js';
import type { Check } from '../../inference/readers.js';
import { degreeAfter } from '../compute/read/degrees.js';
import type { Sentences } from '../conditions.js';
import { ALIKE, likeness } from '../english/likeness.js';
import type { Mention } from './mentions.js';
import type { Pairing } from './pairings.js';
import { affirmed, type Statement } from './statement.js';

/** What it is worth that the text has the predicate's own word. */
const CUED = 3;
/** Log odds. */
const BORNE_OUT = 2;
const MAX_CHECKS = 600;
const VAGUE = /^(?:name|number|date|year|type|total|title|place)$/;

export type Said = Pick<Pairing, 'triple' | 'subject' | 'object' | 'qualifier' | 'value'>;

/** Asks the checker whether statements say triples, in the words that the statements have for their ends. */
export class Reading {
  /** The nodes that the text names anywhere. */
  readonly named: Set<number>;
  private checks = 0;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly check: Check,
    /** All of the text's, after the question's. */
    private readonly statements: Statement[],
  ) {
    this.named = new Set(statements.flatMap(({ mentions }) => mentions.flatMap(({ nodes }) => nodes)));
  }

  /** The names of a triple's predicate, or of its qualifier. */
  labelsOf({ triple, qualifier }: Pick<Said, 'triple' | 'qualifier'>): string[] {
    const { predicate, qualifiers, wordings } = this.snapshot.triple(triple);
    return qualifier === undefined
      ? [this.snapshot.labelOf(predicate), ...wordings.map(({ label }) => label)]
      : [this.snapshot.labelOf(qualifiers[qualifier].predicate)];
  }

  isCue(word: string, said: Pick<Said, 'triple' | 'qualifier'>): boolean {
    const parts = contentWords(this.labelsOf(said).flatMap(identifierWords));
    // "High" stands for an elevation.
    const { senses, takesNext } = degreeAfter(true, word);
    if (takesNext && senses.some(({ usual, possible }) => parts.some((part) => [...usual, ...possible].includes(part))))
      return true;
    return (
      !isFunctionWord(word) &&
      parts.some((part) => (parts.length === 1 || !VAGUE.test(part)) && likeness(word, part) >= ALIKE)
    );
  }

  /** NaN once a text has used up its checks. A denial is left out, since the rules deal with it. */
  async odds(statement: Statement, all: Said[]): Promise<number[]> {
    if ((this.checks += all.length) > MAX_CHECKS) return all.map(() => NaN);
    const inputs = all.map((said) => {
      const { triple, subject, object, qualifier, value } = said;
      const { wordings } = this.snapshot.triple(triple);
      const [label] = this.labelsOf({ triple });
      const isDenial = /\b(?:not|never|no)\b/i.test(label);
      const evidence = this.evidenceOf(
        statement,
        said,
        isDenial || statement.denials(this.anchorOf(statement, said)) === 0,
      );
      const qualifiers = value ? [{ predicate: this.labelsOf({ triple, qualifier })[0], object: value.text }] : [];
      // The source's own wording may be nearer to the text's than the ontology's is.
      return [{ label, reversed: false }, ...wordings.slice(0, 1)].map(({ label: predicate, reversed }) => {
        const [first, second] = reversed ? [object, subject] : [subject, object];
        return claimPieces({ subject: first.text, predicate, object: second.text, qualifiers }, evidence);
      });
    });
    const odds = await this.check(inputs.flat());
    return inputs.map(({ length }, at) => {
      const { clause } = statement.pieceOf(this.anchorOf(statement, all[at]));
      const isCued = statement.words.some(
        (word) => statement.pieceOf(word).clause === clause && this.isCue(word.text, all[at]),
      );
      return Math.max(...odds.splice(0, length)) + CUED * Number(isCued);
    });
  }

  /** The other way round: whether the triple, or else its source's sentence, says what some words do. */
  async bearsOut(
    { triple, subject, object }: Said,
    wording: string,
    isTurned: boolean,
    sentences: Sentences,
  ): Promise<boolean> {
    if (++this.checks > MAX_CHECKS) return false;
    const [first, second] = isTurned ? [object, subject] : [subject, object];
    const claim = { subject: first.text, predicate: wording, object: second.text };
    const { predicate, wordings } = this.snapshot.triple(triple);
    const own = [{ label: this.snapshot.labelOf(predicate), reversed: false }, ...wordings.slice(0, 1)].map(
      ({ label, reversed }) =>
        ownWords({
          subject: (reversed ? object : subject).text,
          predicate: label,
          object: (reversed ? subject : object).text,
        }),
    );
    const holds = async (texts: Evidence[]): Promise<boolean> =>
      (await this.check(texts.map((text) => claimPieces(claim, text)))).some((odds) => odds > BORNE_OUT);
    return (
      (await holds(own)) ||
      holds(
        (await sentences([triple]))[0]
          .filter(Boolean)
          .slice(0, 2)
          .map((text) => ({ text })),
      )
    );
  }

  private anchorOf({ mentions }: Statement, { subject, object, value }: Said): Mention {
    return [value, object, subject].find((one) => one && mentions.includes(one)) ?? object;
  }

  private evidenceOf(statement: Statement, { subject, object }: Said, keepsDenial: boolean): Evidence {
    const { reading, lead } = statement.segment;
    const led = lead && /:$/.test(lead.reading) && !reading.includes(':') && reading.split(' ').length < 8;
    // The checker marks a name wherever it stands, so its other places get another.
    let seen = 0;
    const twins = statement.mentions.filter(({ text }) => text === object.text);
    const single =
      twins.length > 1 ? reading.replaceAll(object.text, (name) => (twins[seen++] === object ? name : 'Zed')) : reading;
    const own = led ? `${lead.reading.slice(0, -1)} ${single}` : single;
    const at = this.statements.indexOf(statement);
    const homeOf = (mention: Mention): number =>
      this.statements.findIndex(({ mentions }) => mentions.includes(mention));
    const home = Math.min(...[subject, object].map(homeOf).filter((index) => index >= 0));
    const isLead = led && this.statements[home]?.segment === lead;
    const context =
      home < at && !isLead
        ? [...new Set([home, ...(lead ? [] : [at - 1])])]
            .map((index) => this.statements[index].segment.reading)
            .join(' ')
        : undefined;
    // What the context says of a name that is here too is not this statement's claim.
    const here = [subject, object].find((one) => statement.mentions.includes(one));
    return {
      text: keepsDenial ? own : affirmed(own),
      context: here ? context?.replaceAll(here.text, 'Zed') : context,
    };
  }
}
