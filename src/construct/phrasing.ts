import { ARTICLES, AUXILIARIES, identifierWords, PREPOSITIONS } from '../graph/words.js';

/** One form for "was directed by", "directedBy" and "directed by". */
export function predicateName(label: string): string {
  const words = identifierWords(label);
  const kept = words.filter(
    (word, at) => !ARTICLES.has(word) && !words.slice(0, at + 1).every((one) => AUXILIARIES.has(one)),
  );
  return (kept.length > 0 ? kept : words).join(' ') || label;
}

/** A type's label without the description that tells namesakes apart. */
export const typeName = (label: string): string =>
  identifierWords(label.replace(/\s*[([].*[)\]]$/, '')).join(' ') || label;

/** "national football team", "football team", "team": ever wider names for a type. */
export function widerNames(name: string): string[] {
  const words = name.split(' ');
  const preposition = words.findIndex((word) => PREPOSITIONS.has(word));
  const head = preposition > 0 ? words.slice(0, preposition) : words;
  // A fictional city is no city.
  if (head.some((word) => /^(?:fictional|fictitious|toy|model|virtual|non)$/.test(word))) return [];
  return head.map((_, at) => head.slice(at).join(' '));
}

/** Names that say the same from the other end: "owner of" for "owner", "owns" for "owned by". */
export function inverseNames(name: string): string[] {
  const [, verb] = /^(\w+ed) by$/.exec(name) ?? [];
  if (verb) return [verb, ...[/ed$/, /d$/].map((ending) => verb.replace(ending, 's')), verb.replace(/ied$/, 'ies')];
  if (/^\w+ed$/.test(name)) return [`${name} by`];
  if (/^\w+[^s]s$/.test(name))
    return [/e?s$/, /ies$/].map((ending, at) => `${name.replace(ending, at ? 'ied' : 'ed')} by`);
  return PREPOSITIONS.has(name.split(' ').at(-1)!) ? [] : [`${name} of`];
}

/** Words that turn a predicate's meaning while hardly changing its look. */
const TURNING =
  /\b(?:former|ex\b|previous|used to|no longer|deputy|vice\b|assistant|acting(?! in)|future|step(?=[mfsdcpb])|grand(?=[mfsdcp])|in law|half)/;

/** True if a label has such a word and the predicate's own names lack it: a former owner is no owner. */
export function dropsATurn(label: string, { label: own, aliases }: { label: string; aliases: string[] }): boolean {
  const turning = (name: string): boolean => TURNING.test(identifierWords(name).join(' '));
  return turning(label) && !turning(own) && !aliases.some((alias) => predicateName(alias) === predicateName(label));
}
