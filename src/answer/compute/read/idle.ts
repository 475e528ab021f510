import { ARTICLES, isFunctionWord } from '../../../graph/words.js';
import { lemmasOf } from '../../english/inflection.js';
import { covers } from '../../question.js';
import { degreeOf } from './degrees.js';
import { FILLER, WEIGHTY } from './small-words.js';
import type { Draft } from './search.js';
import type { Sketch } from './sketch.js';

/** Verbs that only join a thing to its place or its number. */
const LIGHT =
  /^(?:located|based|situated|belongs?|belonging|comes?|came|coming|lies?|sits?|falls?|stands?|associated|linked|connected|related|involv(?:es?|ed|ing)|measur(?:es?|ed|ing)|reach(?:es|ed|ing)?|going|go(?:es)?|went|takes?|took|place[sd]?|happen(?:s|ed)?|occur(?:s|red)?|appears?|contains?|considered|classed|classified|marked|tagged|called|named|typical(?:ly)?|range|bracket)$/;

const HOLDINGS =
  'collection|fleet|portfolio|inventory|estate|company|firm|business|organi[sz]ation|network|league|market|programme|menu|range|shop|store|school|college|university|hospital|clinic|museum|library|zoo|farm|hotel|agency|council';
const HOLD = 'use|own|hold|keep|stock|run|operate|manage|employ|sell|offer|carry|house|track|list|maintain|deal|work';

/** The asker's own holdings are all that the graph has. */
const OURS = new RegExp(
  `\\b(?:(?:we|you|does (?:the|our) (?:${HOLDINGS}))(?: \\w+ly| still)? (?:${HOLD})|(?:in|across|of|at|on|does) (?:the|our|my)(?: whole| entire)? (?:${HOLDINGS}))$`,
);

/** After these, a thing has not got what follows. */
const UNDOING =
  /^(?:lose|miss|refuse|reject|decline|cancel|change|switch|drop|fail|avoid|stop|leave|quit|owe|request|want|need|plan|expect|claim|deny|waive|cut|raise|reduce|increase|decrease|gain|add|remove|double|halve|save|concede|exceed|beat|seek|ask|bid|forecast|predict|target|lack|abandon|replace|return|share|dispute)$/;

/** A word that filters nothing, whatever the rest means. */
export function isIdle(position: number, { words }: Sketch): boolean {
  const upTo = words.slice(0, position + 1).map(({ text }) => text);
  return (
    (FILLER.test(upTo[position]) && !WEIGHTY.test(upTo[position])) ||
    LIGHT.test(upTo[position]) ||
    OURS.test(upTo.join(' ')) ||
    (upTo[position] === 'part' && words[position + 1]?.text === 'of')
  );
}

/** So it is a noun, or says what kind of one. */
export const followsArticle = (position: number, { words }: Sketch): boolean =>
  /^(?:an?|the|our|my|their)$/.test(words[position - 1]?.text);

/** A verb whose object names the predicate says no more than "has": to "score" 200 goals, or "pay" a fee. */
export function governs(position: number, { owners, options }: Draft, sketch: Sketch): boolean {
  const { words, focus } = sketch;
  const { text } = words[position];
  const bases = lemmasOf(text, 'verb').map(({ base }) => base);
  const isPast = !/(?:s|ing)$/.test(text) && !bases.includes(text);
  const isPassive = isPast && /^(?:is|are|was|were|be|been)$/.test(words[position - 1]?.text);
  if (
    bases.length === 0 ||
    followsArticle(position, sketch) ||
    WEIGHTY.test(text) ||
    bases.some((base) => UNDOING.test(base)) ||
    isPassive ||
    position === focus.from
  )
    return false;
  let next = position + 1;
  if (!isPast && /^(?:under|with|as)$/.test(words[next]?.text)) next++;
  while (ARTICLES.has(words[next]?.text)) next++;
  if (degreeOf(words[next]?.text ?? '', 'er') || /^(?:more|less)$/.test(words[next]?.text)) next++;
  const option =
    options.find(({ given }) => covers(given.span, next) || given.span.from === next + 1) ?? owners.get(next)?.option;
  if (!option) return false;
  const isPreposition =
    isFunctionWord(words[next]?.text ?? 'of') && !/^(?:over|under|at|between|up|to)$/.test(words[next]?.text);
  const isNamed = [...owners].some(
    ([at, owner]) =>
      at > position && owner.option === option && !owner.types && owner.step === option.stepCosts.length - 1,
  );
  return !isPreposition && (isNamed || (option.hasUnit === true && !option.way!.qualifier));
}
