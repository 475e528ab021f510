import { groupBy, unique } from '../../runtime/collections.js';
import { IRREGULAR_VERBS } from '../../graph/irregular-verbs.js';
import { findLemma, type Lemma, type PartOfSpeech } from './wordnet.js';

const ENDINGS: Record<PartOfSpeech, [RegExp, string][]> = {
  noun: [
    [/(?<!s)s$/, ''],
    [/(?<=[sxzho])es$/, ''],
    [/ies$/, 'y'],
    [/men$/, 'man'],
    [/^children$/, 'child'],
    [/^people$/, 'person'],
    [/ves$/, 'fe'],
  ],
  verb: [
    [/(?<!s)s$/, ''],
    [/(?<=[sxzho])es$/, ''],
    [/ie[sd]$/, 'y'],
    [/(?<=..)(?:ed|ing)$/, 'e'],
    [/(?<=...)(?:ed|ing)$/, ''],
    [/(.)\1(?:ed|ing)$/, '$1'],
  ],
  adj: [],
};

const IRREGULAR = groupBy(
  [...IRREGULAR_VERBS].flatMap(([base, { past, participle }]) => [past, participle].map((form) => ({ base, form }))),
  ({ form }) => form,
);

/** The dictionary's entries that a word may be a form of. In a phrase such as `took_over`, the first word bends. */
export function lemmasOf(word: string, part: PartOfSpeech): (Lemma & { base: string })[] {
  const [head, ...rest] = word.split('_');
  const irregular = part === 'verb' ? (IRREGULAR.get(head) ?? []).map(({ base }) => base) : [];
  return unique([head, ...irregular, ...ENDINGS[part].map(([ending, plain]) => head.replace(ending, plain))])
    .map((form) => [form, ...rest].join('_'))
    .flatMap((base) => {
      const lemma = findLemma(base, part);
      return lemma ? [{ ...lemma, base }] : [];
    });
}
