import type { HeldOut, Passage, RawFact, RawQualifier } from '../../graph/extraction.js';
import { isEnglish } from '../../graph/language.js';
import type { Check } from '../../inference/readers.js';
import { quoted } from '../../runtime/user-error.js';
import { claimPieces } from '../../inference/reader-inputs.js';
import { withoutColumnNames } from './cells.js';
import { converse, type Extractor } from './converse.js';
import { ground, withWholeRelation } from './ground.js';
import { withoutPronouns } from './pronouns.js';

export interface Extracted {
  facts: RawFact[];
  heldOut: HeldOut[];
  /** The model ran out of tokens, so the passage may state more. */
  isPartial: boolean;
}

/** The checker's least log odds for a fact to be kept. A small model is wrong far more often, so it needs more. */
const SUPPORT = { small: 1.5, strong: -2 };

/** The facts of a passage that pass two checks which are not the chat model's own: the text's letter, then its sense. */
export async function extractPassage(passage: Passage, extractor: Extractor, check: Check): Promise<Extracted> {
  const turns = await converse(passage, extractor);
  const grounded: RawFact[] = [];
  const heldOut: HeldOut[] = [];
  const seen = new Set<string>();
  for (const { sentences, statements } of turns) {
    for (const stated of statements) {
      // A small model says some facts again at every sentence.
      if (seen.has(JSON.stringify(stated))) continue;
      seen.add(JSON.stringify(stated));
      const whole = withWholeRelation(withoutColumnNames(stated, passage));
      const outcome = ground(withoutPronouns(whole, grounded, passage), sentences, passage);
      if (outcome.fact) grounded.push(outcome.fact);
      heldOut.push(...outcome.heldOut);
    }
  }

  const facts: RawFact[] = [];
  for (const fact of grounded) {
    const { quote, context, qualifiers = [], ...bare } = fact;
    const versions: RawQualifier[][] = [[], ...qualifiers.map((qualifier) => [qualifier])];
    const claims = versions.map((some) => claimPieces({ ...bare, qualifiers: some }, { text: quote.text, context }));
    const least = extractor.small ? SUPPORT.small : SUPPORT.strong;
    const [holds, ...each] = isEnglish(quote.text) ? (await check(claims)).map((odds) => odds >= least) : [true];
    if (!holds) {
      heldOut.push({ fact: { ...bare, qualifiers }, reason: 'its sentence does not say so', quote });
      continue;
    }
    // To drop a condition would widen the fact.
    const doubted = qualifiers.filter(({ predicate }, at) => each[at] === false && predicate !== 'condition');
    for (const qualifier of doubted) {
      const reason = `its sentence does not bear out the qualifier ${quoted(qualifier.object)}`;
      heldOut.push({ fact: { ...bare, qualifiers: [qualifier] }, reason, quote });
    }
    facts.push({ ...fact, qualifiers: qualifiers.filter((qualifier) => !doubted.includes(qualifier)) });
  }
  return { facts, heldOut, isPartial: turns.some(({ isPartial }) => isPartial) };
}
