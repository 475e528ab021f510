import { stanceOf } from '../graph/hedges.js';
import { AUXILIARIES, contentWords, foldedWords, isCapitalised, type Word } from '../graph/words.js';
import { kinship, verbShare } from './english/kinship.js';
import { isOnly } from './english/places.js';
import { periodsIn } from './period.js';
import { askingWords, type LinkedQuestion } from './question.js';

/** What a walk through the graph found, as far as the question's form is concerned. */
export interface Finding {
  /** The words of the relations that were walked. */
  words: string[];
  /** The walk leads to other nodes too. */
  hasRivals: boolean;
  /** The answer's label. */
  label: string;
  /** Its statements say when they held. */
  isDated: boolean;
}

/** Why an answer that the network would accept may be wrong, and how likely that is at least. */
export interface Doubt {
  reason: string;
  risk: number;
}

const NEGATION = /^(?:not|never|no|neither|nor|without|except|excluding|besides|cannot)$/;
const COMPARISON =
  /^(?:than|older|younger|larger|bigger|smaller|taller|longer|shorter|higher|lower|earlier|later|newer|or)$/;
const BOUND = /^(?:before|after|between|over|under|above|below)$/;
const RANKING =
  /^(?:first|second|third|last|most|least|fewest|best|worst|(?:old|young|larg|bigg|small|tall|long|short|high|low|earli|lat|new|cheap|fast|great|heavi|rich|near|clos)est)$/;
const ARITHMETIC = /^(?:average|mean|sum|total|combined)$/;

/** The asking words, less the parts of unknown names. */
export const plainWords = (question: LinkedQuestion): Word[] =>
  askingWords(question).filter(
    (word) => word.start === question.words[0].start || !isCapitalised(word) || NEGATION.test(word.text),
  );

/** A word that a walked relation has in its own name ("largest city") is no obstacle. */
const unexplained = (question: LinkedQuestion, finding: Finding, pattern: RegExp): string | undefined =>
  plainWords(question).find(({ text }) => pattern.test(text) && !finding.words.includes(text))?.text;

/**
 * The network judges whether a node is what a question asks for. It does not count or negate, and would accept the
 * plain question's answers and flag the right ones. This says why no answer to a question can be judged.
 */
export function obstacleIn(question: LinkedQuestion, finding: Finding): string | undefined {
  const asking = plainWords(question);
  const text = asking.map((word) => word.text).join(' ');

  if (
    AUXILIARIES.has(asking[0]?.text) &&
    asking[0].start === question.words[0].start &&
    !/\b(?:wh\w+|how)\b/.test(text)
  )
    return 'It asks for a yes or a no.';
  const negation = unexplained(question, finding, NEGATION);
  if (negation) return `It is negated by "${negation}".`;
  const arithmetic = finding.hasRivals && unexplained(question, finding, ARITHMETIC);
  if (arithmetic) return `It asks for a calculation, with "${arithmetic}".`;
  return !/\d/.test(finding.label) && /\bhow many\b/.test(text) ? 'It asks for a count.' : undefined;
}

/** Nor does the network compare or choose. And some words are too alike for the encoder, though they differ. */
export function doubtAbout(question: LinkedQuestion, finding: Finding): Doubt | undefined {
  const bound = question.words.find(
    ({ text }, at) =>
      BOUND.test(text) &&
      !finding.words.includes(text) &&
      /^\d/.test(question.words[at + 1]?.text ?? '') &&
      askingWords(question).some((word) => word.text === text),
  );
  const comparison = unexplained(question, finding, COMPARISON) ?? bound?.text;
  if (comparison) return { reason: `The question compares, with "${comparison}".`, risk: 0.5 };
  const ranking =
    finding.hasRivals &&
    (unexplained(question, finding, RANKING) ?? (!finding.isDated && unexplained(question, finding, /^current$/)));
  if (ranking) return { reason: `Several things fit, and "${ranking}" asks to choose among them.`, risk: 0.5 };

  const asking = askingWords(question);
  const dated = periodsIn(asking).some(({ span: { from } }) => asking[from + 1].start === asking[from].end + 1);
  if (dated) return { reason: 'The facts do not have the date that the question gives.', risk: 0.5 };

  const words = plainWords(question).map(({ text }) => text);
  const place = /^(?:\w+ )?wh(?:at|ich) (country|city)\b/.exec(words.join(' '))?.[1];
  const other = place === 'city' ? 'country' : 'city';
  if (place && isOnly(other, foldedWords(finding.label)))
    return { reason: `It is a ${other}, and not a ${place}.`, risk: 0.8 };
  const opposed = opposedWord(words, finding.words);
  if (opposed) return { reason: `The nearest facts say the opposite of "${opposed}".`, risk: 0.8 };
  const acronym = askedAcronym(question);
  if (acronym && !standsFor(acronym.text, finding.words))
    return { reason: `No fact is about "${acronym.raw}".`, risk: 0.5 };
  // "Must not" answers no question about "must", nor "plans to" one about "did not".
  const [stated, asked] = [finding.words, words].map((some) => stanceOf(some.join(' ')));
  const isNegative = (stances: string[]): boolean => stances.includes('negative') || stances.includes('denied');
  const isHedged =
    stated.length > 0 &&
    (asked.length === 0 ||
      isNegative(stated) !== isNegative(asked) ||
      (asked.includes('duty') && !stated.includes('duty')));
  return isHedged ? { reason: 'The nearest facts are denials, plans, duties or doubts.', risk: 0.8 } : undefined;
}

/**
 * A word of the question that is the antonym of a walked relation's word, when neither has a match on the other
 * side. Nouns are left to the network: "parent" is the antonym of "child", and is rightly found by walking it backwards.
 */
function opposedWord(asked: string[], walked: string[]): string | undefined {
  const [askedWords, walkedWords] = [asked, walked].map(contentWords);
  const unmatched = (words: string[], others: string[]): string[] =>
    words.filter((word) => !others.some((other) => kinship(word, other).same > 0));
  const stated = unmatched(walkedWords, askedWords);
  const isVerb = (word: string): boolean => (verbShare(word) ?? 0) > 0.3;
  const oppose = (word: string, other: string): boolean => {
    const { opposite, synonym } = kinship(word, other);
    return opposite >= 0.5 && synonym === 0 && (isVerb(word) || isVerb(other));
  };
  return unmatched(askedWords, walkedWords).find((word) => stated.some((other) => oppose(word, other)));
}

/** As in "the CFO of X" and "X's CFO". The encoder can hardly tell one acronym from another. */
function askedAcronym(question: LinkedQuestion): Word | undefined {
  const words = askingWords(question);
  if (!words.some(({ raw }) => /\p{Ll}/u.test(raw))) return undefined;
  return words.find(
    ({ raw }, at) =>
      /^[A-Z]{2,5}$/.test(raw) && (/^(?:of|at)$/.test(words[at + 1]?.text) || words[at - 1]?.text === "'s"),
  );
}

function standsFor(acronym: string, walked: string[]): boolean {
  const initials = [walked, contentWords(walked)].map((words) => words.map(([letter]) => letter).join(''));
  const isSpelled = initials.some(
    (letters) => letters.includes(acronym) || (acronym.length > 2 && letters.includes(acronym.slice(0, -1))),
  );
  return isSpelled || walked.some((word) => word === acronym || kinship(acronym, word).synonym > 0.5);
}
