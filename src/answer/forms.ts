import { hedgesIn } from '../graph/hedges.js';
import { AUXILIARIES, contentWords, isCapitalised, isFunctionWord, type Word } from '../graph/words.js';
import { kinship, verbShare } from './english/kinship.js';
import { askingWords, type LinkedQuestion } from './question.js';

/** What a walk through the graph found, as far as the question's form is concerned. */
export interface Finding {
  /** The words of the relations that were walked. */
  words: string[];
  /** How many nodes the walk leads to. */
  count: number;
  isNumber: boolean;
}

const NEGATION = /^(?:not|never|no|neither|nor|without|except|excluding|besides|cannot)$/;
const COMPARISON =
  /^(?:than|older|younger|larger|bigger|smaller|taller|longer|shorter|higher|lower|earlier|later|newer|or)$/;
const BOUND = /^(?:before|after|between|over|under|above|below)$/;
const RANKING =
  /^(?:first|second|third|last|most|least|fewest|best|worst|current|currently|now|(?:old|young|larg|bigg|small|tall|long|short|high|low|earli|lat|new|cheap|fast|great|heavi|rich|near|clos)est)$/;
const ARITHMETIC = /^(?:average|mean|sum|total|combined)$/;

/**
 * The verifier judges whether a node is what a question asks for. It does not count, compare or negate, and would
 * accept the plain question's answers. This says why a finding cannot be trusted. A word that a walked relation
 * has in its own name ("largest city") is no obstacle.
 */
export function obstacleIn(question: LinkedQuestion, finding: Finding): string | undefined {
  const asking = askingWords(question).filter(
    (word) => word.start === question.words[0].start || !isCapitalised(word) || NEGATION.test(word.text),
  );
  const words = asking.map(({ text }) => text);
  const unexplained = words.filter((word) => !finding.words.includes(word));
  const has = (pattern: RegExp): string | undefined => unexplained.find((word) => pattern.test(word));
  const asksWhat = words.some((word) => /^(?:wh\w+|how)$/.test(word));

  if (isForeign(words, unexplained)) return 'It does not read as English';
  if (AUXILIARIES.has(words[0]) && asking[0].start === question.words[0].start && !asksWhat)
    return 'It asks for a yes or a no';
  if (has(NEGATION)) return `It is negated by "${has(NEGATION)}"`;
  const bound = question.words.find(
    ({ text }, at) => BOUND.test(text) && unexplained.includes(text) && /^\d/.test(question.words[at + 1]?.text ?? ''),
  );
  const comparison = has(COMPARISON) ?? bound?.text;
  if (comparison) return `It compares, with "${comparison}"`;
  if (finding.count > 1 && has(RANKING)) return `Several things fit, and "${has(RANKING)}" asks to choose among them`;
  if (finding.count > 1 && has(ARITHMETIC)) return `It asks for a calculation, with "${has(ARITHMETIC)}"`;
  if (!finding.isNumber && /\bhow many\b/.test(words.join(' '))) return 'It asks for a count';
  const opposed = opposedWord(words, finding.words);
  if (opposed) return `The nearest facts say the opposite of "${opposed}"`;
  const acronym = askedAcronym(question);
  if (acronym && !standsFor(acronym.text, finding.words)) return `No fact is about "${acronym.raw}"`;
  const hedge = hedgesIn(finding.words.join(' ')).length > 0 && hedgesIn(words.join(' ')).length === 0;
  return hedge ? 'The nearest facts are denials, plans or doubts' : undefined;
}

/** The encoder knows English only. It gives all words of a script that it lacks one vector, so they would all match. */
function isForeign(words: string[], unexplained: string[]): boolean {
  const isUnknown = (word: string): boolean =>
    /^\p{L}/u.test(word) && !isFunctionWord(word) && verbShare(word) === undefined;
  const unknown = unexplained.filter(isUnknown);
  return (
    unknown.some((word) => !/\p{sc=Latin}/u.test(word)) ||
    (unknown.length > 0 && words.filter(isUnknown).length * 2 > words.length)
  );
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
