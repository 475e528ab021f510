import { AUXILIARIES, isFunctionWord } from '../../../graph/words.js';
import type { Span } from '../../question.js';
import type { Scanner } from './scanner.js';
import type { Sketch } from './sketch.js';
import { FILLER } from './small-words.js';

/** What kind of answer is wanted, and where the words that say so end. */
export interface Opener {
  asks: Sketch['asks'];
  to: number;
}

const COUNTING = [
  'how many',
  "^(?:(?:what|is|the|'s|a|total|·) )*(?:number|count|no) of",
  '^(?:· )*(?:count|tally)(?: up)?(?: the number of| how many)?',
].join('|');
const ASKING = '(?:(?:in|on|for|at|to|from|by|with) )?(wh(?:ich|at|o|om|ose|en|ere)|whats|how(?: much)?)';
const WHETHER = `(?:is it (?:true|correct|the case)|true or false)(?: that)?|whether|if|${[...AUXILIARIES].join('|')}|will`;
const KINDS: Record<string, Sketch['asks'] | undefined> = {
  who: 'who',
  whom: 'who',
  whose: 'who',
  when: 'when',
  where: 'where',
  how: 'how much',
  'how much': 'how much',
};

export function takeOpener(scanner: Scanner): Opener {
  const { words, taken } = scanner;
  const counting = scanner.takeOne(COUNTING);
  if (counting) return { asks: 'how many', to: counting.to };
  if (scanner.gapBefore(0) === '#' && words[0].text === 'of') return { asks: 'how many', to: 1 };
  // As in "order count for March".
  const counted = scanner.from(1, 'count(?=$| (?:for|in|by|per|at|of))');
  if (counted) return (scanner.take(counted), { asks: 'how many', to: 0 });

  // Later in a sentence, "which" and "is" only begin a clause.
  const opens = ({ from }: Span): boolean =>
    words.slice(0, from).every(({ text }, at) => taken[at] || FILLER.test(text)) ||
    /[,:;.?!–—-]/.test(scanner.gapBefore(from));
  const asking = scanner.find(ASKING).find(opens);
  if (asking) return (scanner.take(asking), { asks: KINDS[asking.groups[1]] ?? 'which', to: asking.to });
  if (scanner.find('\\w+n t').some(opens)) return { asks: 'whether', to: 0 };
  const whether = scanner.find(WHETHER).find(opens);
  if (!whether) return { asks: 'which', to: 0 };
  scanner.take(whether);
  const any = scanner.from(whether.to, '(?:there(?: is| are| been)?|we have|we got)(?: any| an?)?|any|anyone|anybody');
  return { asks: any ? 'whether any' : 'whether', to: any?.to ?? whether.to };
}

/** The first run of words that are no grammar, which holds the noun that the answers are. */
export function focusAfter({ asks, to: position }: Opener, scanner: Scanner, free: number[]): Span {
  const { words, taken, masked } = scanner;
  const leads =
    asks === 'who'
      ? /^(?:is|are|was|were|'s|the|our|an?)$/
      : /^(?:is|are|was|were|'s|the|our|my|an?|of|these|those|there)$/;
  const isIdle = (at: number): boolean => taken[at] || (FILLER.test(words[at].text) && !free.includes(at));
  let from = position;
  while (from < words.length && (isIdle(from) || leads.test(words[from].text))) from++;
  const goesOn = (at: number): boolean =>
    masked.has(at) ||
    ((at === from || !/[,;:?]/.test(scanner.gapBefore(at))) &&
      (/^(?:'s|and|or)$/.test(words[at].text) ||
        !(isFunctionWord(words[at].text) || /^(?:among|amongst|having)$/.test(words[at].text))));
  let to = from;
  while (to < words.length && goesOn(to)) to++;
  // "Who supplies", "when did" and "which is worth more" name no kind of answer.
  const isVerb = from === position && /^(?:who|when|where)$/.test(asks);
  const isSaid = /^(?:is|are|was|were)$/.test(words[from - 1]?.text) && words[position - 1]?.text === 'which';
  return { from, to: isVerb || isSaid || asks === 'whether' ? from : to };
}
