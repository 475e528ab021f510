import type { Random } from '../../models/dataset/random.js';
import type { Edit } from './changes.js';
import { mentionsIn, overlap, spanOf } from './mentions.js';
import type { Text } from './texts.js';

/** Forms that are seldom a noun or a participle, with their stems. */
const PRESENT =
  'serves plays belongs lies comes works operates lives includes contains uses owns leads publishes makes';
const PAST = { died: 'die', wrote: 'write', became: 'become', took: 'take', began: 'begin', won: 'win', flew: 'fly' };
/** These are finite only straight after their subject. */
const REGULAR = 'played worked served studied graduated starred directed created designed founded discovered opened';
const STEMS: Record<string, string> = {
  studied: 'study',
  starred: 'star',
  served: 'serve',
  graduated: 'graduate',
  created: 'create',
  publishes: 'publish',
};

const stemOf = (verb: string): string => STEMS[verb] ?? verb.replace(/ed$|s$/, '');

/** Edits that deny a clause in which a name or a number of the triples follows the verb. */
export function negationEdits(row: Text, random: Random): Edit[] {
  const names = mentionsIn(row);
  return [...row.text.matchAll(/(?<= )[a-z]+(?= )/g)].flatMap((match) => {
    const [[verb], span] = [match, spanOf(match)];
    const before = row.text.slice(0, span.start);
    const [rest] = row.text.slice(span.end).split(/[,;:(\n]|\. | (?:and|but|which|who|where|that|is|was) /);
    const statesFact =
      / \**\d/.test(rest) || names.some(({ start }) => start > span.end && start < span.end + rest.length);
    const isAwkward =
      /\b(?:[Tt]?[Hh]ere|what|as|also|to|I|you|not|currently|still|now|and) $/.test(before) ||
      /^ (?:not|no|also|both|still|either|where)\b|\?/.test(rest);
    if (!statesFact || isAwkward || names.some((name) => overlap(name, span))) return [];
    const followsSubject =
      /(?:^|\. )(?:He|She|It|They) $|\bwho $/.test(before) ||
      names.some(({ start, end }) => start === 0 && end === span.start - 1);
    const denials = denialsOf(verb, rest, followsSubject, before);
    return denials.length > 0 ? { ...span, written: random.pick(denials) } : [];
  });
}

function denialsOf(verb: string, rest: string, followsSubject: boolean, before: string): string[] {
  const not = (auxiliary: string, stem = ''): string[] =>
    [`${auxiliary} not`, `${auxiliary} not`, `${auxiliary}n't`].map((denial) => `${denial} ${stem}`.trim());
  const isPerfect = /^ (?:been|\w+ed) /.test(rest);
  if (['was', 'were'].includes(verb) && isPerfect) return [...not(verb), `${verb} never`];
  if (['is', 'was', 'are', 'were', 'can'].includes(verb)) return verb === 'can' ? ['cannot'] : not(verb);
  if (['has', 'have', 'had'].includes(verb) && isPerfect) return [...not(verb), `${verb} never`];
  if (['has', 'had'].includes(verb))
    return /^ (?:an?|the|\d)/.test(rest) ? not(verb === 'has' ? 'does' : 'did', 'have') : [];
  if (/\b(?:has|have|had|having|was|is|the|its|his|her|their|of) $/.test(before)) return [];
  if (PRESENT.split(' ').includes(verb)) return not('does', stemOf(verb));
  if (Object.hasOwn(PAST, verb) && !rest.startsWith(' by')) return not('did', PAST[verb as keyof typeof PAST]);
  if (REGULAR.split(' ').includes(verb) && followsSubject && !rest.startsWith(' by'))
    return [...not('did', stemOf(verb)), `never ${verb}`];
  return [];
}
