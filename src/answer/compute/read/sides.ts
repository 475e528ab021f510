import { ARTICLES, AUXILIARIES, PREPOSITIONS } from '../../../graph/words.js';
import { lemmasOf } from '../../english/inflection.js';
import { verbShare } from '../../english/kinship.js';
import { ALIKE, kindsOf, likeness } from '../../english/likeness.js';
import type { Sketch } from './sketch.js';

type Side = 'subject' | 'object';

/** After a noun they describe that thing, as in "vehicle class". */
const ATTRIBUTES = /^(?:class|type|kind|category|genre|status)$/;
/** After a noun they only say what it is, as in "parent company". */
const GENERIC = /^(?:company|organi[sz]ation|firm|person|entity|member|name)$/;

/** A word with this share of its use as a verb may be one. */
const EITHER = 0.3;

const isVerb = (word: string): boolean => (verbShare(word) ?? 0) >= 0.8 || /ed$/.test(word);
const hasDoersEnding = (word: string): boolean => /(?:er|or)s?$/.test(word);
const isPerson = kindsOf('person');

/** The side of the first noun in a predicate of two words. */
function sideOfModifier([first, second]: string[]): Side | undefined {
  if (PREPOSITIONS.has(second)) return undefined;
  // "Position held", "award received".
  if (GENERIC.test(second) || /ed$/.test(second) || (isVerb(second) && lemmasOf(second, 'noun').length === 0))
    return 'object';
  return ATTRIBUTES.test(second) || (hasDoersEnding(second) && !isPerson(first)) ? 'subject' : undefined;
}

/**
 * Which end of a relation a noun for it means: the supplier is the subject of "supplies", and the object of "supplied by".
 * Undefined where English does not tell: a paper's "citations" may be those that it cites, or those that cite it.
 */
export function sideOf(noun: string, names: string[][]): Side | undefined {
  const isSame = (word: string): boolean =>
    likeness(word, noun) >= 0.7 && !isVerb(word) && hasDoersEnding(noun) === hasDoersEnding(word);
  const own = names.find((name) => name.some(isSame));
  if (own && /^(?:of|for|to|into)$/.test(own.at(-1)!)) return 'subject';
  // The label "sponsors" may say who a thing's sponsors are, or whom it sponsors.
  if (own?.length === 1 && own[0].endsWith('s') && isPerson(noun) && (verbShare(own[0]) ?? 0) >= EITHER)
    return undefined;
  if (own) return own.length === 2 && likeness(own[1], noun) < 0.7 ? sideOfModifier(own) : 'object';

  const verb = names.find(([word]) => likeness(word, noun) >= ALIKE && (isVerb(word) || word.endsWith('s')));
  const isPassive = verb?.at(-1) === 'by';
  // "Donations" are what is "donated by".
  if (/(?:ion|ing|ment)s?$/.test(noun) && names.some((name) => name[1] === 'by' && likeness(name[0], noun) >= ALIKE))
    return 'subject';
  if (!verb) return undefined;
  if (/ees?$/.test(noun)) return isPassive ? 'subject' : undefined;
  if (hasDoersEnding(noun) || isPerson(noun)) return isPassive ? 'object' : 'subject';
  return undefined;
}

/**
 * In "what flows into Kelder" a word leads straight to a name, so it is a verb and no plural. Tells whether the answers
 * are then the predicate's subjects. They are never taken for its objects. Undefined if the word may be a noun.
 */
export function asksForSubjects(
  focus: number,
  [verb, ...rest]: string[],
  { words, givens }: Sketch,
): boolean | undefined {
  const { text } = words[focus];
  const name = givens.find(({ names, span }) => names && span.from > focus);
  if (!name || /^(?:of|by)$/.test(rest.at(-1) ?? '')) return undefined;
  const between = words
    .slice(focus + 1, name.span.from)
    .map((word) => word.text)
    .filter((word) => !ARTICLES.has(word));
  const isAlike = likeness(text, verb) >= ALIKE;
  const isFinite = lemmasOf(text, 'verb').length > 0 && [text, verb].some((word) => word.endsWith('s'));
  if (isAlike && isFinite && between.join() === rest.join()) return true;

  const isOnlyVerb =
    words[focus - 1]?.text === 'what' &&
    text.endsWith('s') &&
    between.every((word) => PREPOSITIONS.has(word) && word !== 'of') &&
    !words.slice(name.span.to).some((word) => AUXILIARIES.has(word.text) || isVerb(word.text));
  if (!isOnlyVerb) return undefined;
  // What "hosts" a site is not "hosted on" it, and what "falls under" a manager does not "manage" them.
  if (isAlike) return between.length > 0 || !PREPOSITIONS.has(rest.at(-1)!);
  return PREPOSITIONS.has(rest.at(-1)!) || !(isVerb(verb) || AUXILIARIES.has(verb));
}
