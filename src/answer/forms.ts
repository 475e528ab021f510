import { hedgesIn } from '../graph/hedges.js';
import { AUXILIARIES, isCapitalised } from '../graph/words.js';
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
const RANKING =
  /^(?:first|second|third|last|most|least|fewest|best|worst|current|currently|now|(?:old|young|larg|bigg|small|tall|long|short|high|low|earli|lat|new|cheap|fast|great|heavi|rich|near|clos)est)$/;
const ARITHMETIC = /^(?:average|mean|sum|total|combined)$/;

/**
 * The verifier judges whether a node is what a question asks for. It does not count, compare or negate, and would
 * accept the plain question's answers. This says why a question is of such a form. A word that a walked relation
 * has in its own name ("largest city") is no obstacle.
 */
export function obstacleIn(question: LinkedQuestion, finding: Finding): string | undefined {
  const asking = askingWords(question).filter((word) => word === question.words[0] || !isCapitalised(word));
  const words = asking.map(({ text }) => text);
  const unexplained = words.filter((word) => !finding.words.includes(word));
  const has = (pattern: RegExp): string | undefined => unexplained.find((word) => pattern.test(word));
  const asksWhat = words.some((word) => /^(?:wh\w+|how)$/.test(word));

  if (AUXILIARIES.has(question.words[0].text) && words[0] === question.words[0].text && !asksWhat)
    return 'It asks for a yes or a no';
  if (has(NEGATION)) return `It is negated by "${has(NEGATION)}"`;
  if (has(COMPARISON)) return `It compares, with "${has(COMPARISON)}"`;
  if (finding.count > 1 && has(RANKING)) return `Several things fit, and "${has(RANKING)}" asks to choose among them`;
  if (finding.count > 1 && has(ARITHMETIC)) return `It asks for a calculation, with "${has(ARITHMETIC)}"`;
  if (!finding.isNumber && /\bhow many\b/.test(words.join(' '))) return 'It asks for a count';
  const hedge = hedgesIn(finding.words.join(' ')).length > 0 && hedgesIn(words.join(' ')).length === 0;
  return hedge ? 'The nearest facts are denials, plans or doubts' : undefined;
}
