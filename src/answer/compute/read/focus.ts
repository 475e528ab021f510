import { lemmasOf } from '../../english/inflection.js';
import { isInDictionary, verbShare } from '../../english/kinship.js';
import { singularsOf } from '../../english/likeness.js';
import { covers } from '../../question.js';
import type { Explainer } from './explain.js';

export const isPlural = (word: string): boolean => singularsOf(word).length > 0 || word === 'staff';

/** The noun that says what the answers are, if the question has one. */
export function focusWord({ sketch, schema, typeMentions }: Explainer): number | undefined {
  const { words, focus, free, givens } = sketch;
  const isNoun = (at: number): boolean =>
    /ing$/.test(words[at].text)
      ? schema.hasWord(words[at].text)
      : (verbShare(words[at].text) ?? 0) < 0.7 && !/ed$/.test(words[at].text);
  const isName = (at: number): boolean => givens.some(({ span, names }) => names && covers(span, at));
  const isType = (at: number): boolean =>
    !words[at]?.text.endsWith('ed') && typeMentions.some(({ span }) => span.to - 1 === at);
  const inFocus = free.filter((at) => covers(focus, at));
  const types = inFocus.filter(isType);
  const plural = inFocus.filter((at) => isPlural(words[at].text) && (isType(at) || isNoun(at)));
  // In "which ship costs most" the verb only looks like a plural.
  const isVerb = (at: number): boolean =>
    sketch.asks === 'which' &&
    inFocus.includes(at - 1) &&
    !isName(at - 1) &&
    isNoun(at - 1) &&
    !isType(at) &&
    (verbShare(words[at].text) ?? 0) > 0.1;
  const nouns = plural.filter((at) => !isVerb(at));
  const first =
    nouns.find((at) => !isName(at) && !(isType(at + 1) && isPlural(words[at + 1].text))) ??
    nouns.at(-1) ??
    types[0] ??
    inFocus.find((at) => isNoun(at) && !isName(at));
  // A compound is named by its last noun.
  const goesOn = (at: number): boolean =>
    !isPlural(words[at].text) &&
    inFocus.includes(at + 1) &&
    (isType(at + 1) || (isNoun(at + 1) && !isPlural(words[at + 1].text) && !isAdjective(words[at + 1].text)));
  let last = first;
  while (last !== undefined && goesOn(last)) last++;
  return last;
}

const isAdjective = (word: string): boolean => lemmasOf(word, 'noun').length === 0 && isInDictionary(word);
