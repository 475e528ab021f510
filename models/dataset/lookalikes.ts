import { allPhrases, bare, entryOf, type Entry } from './entry.js';
import { isValue, type Kind, type Lexicon } from './lexicon.js';
import { entryWords, mayMeanTheSame } from './neighbours.js';
import type { Random } from './random.js';

/** A relation easily taken for another: one between the same kinds, one that shares a word, or a hedged form. */
export function lookalikeOf(
  entry: Entry,
  subject: Kind,
  object: Kind,
  lexicon: Lexicon,
  random: Random,
): Entry | undefined {
  const words = entryWords(entry);
  const fits = (other: Entry): boolean =>
    other.objects.length === 0
      ? !isValue(object)
      : other.objects.some((name) => lexicon.kinds.get(name)!.asks === object.asks);
  const [verb] = entry.phrases.v.map(bare).filter((phrase) => !phrase.startsWith('be '));
  const [noun] = entry.phrases.n.map(bare);
  const options = [
    lexicon.relations.filter((other) => other.subjects.includes(subject.name) && fits(other)),
    lexicon.relations.filter((other) => other.subjects.includes(subject.name) && other.objects.includes(object.name)),
    [...lexicon.relations, ...(random.chance(0.4) ? lexicon.wikidata : [])].filter(
      (other) =>
        (other.subjects.length === 0 || other.subjects.includes(subject.name)) &&
        allPhrases(other).some((phrase) => phrase.split(' ').some((word) => words.includes(word))),
    ),
    entry.subjects.length === 0 ? lexicon.generic.filter((other) => fits(other) && !mayMeanTheSame(entry, other)) : [],
    ...Array<Entry[]>(3).fill(
      lexicon
        .neighboursOf(entry)
        .map((other) => ({ ...other, subjects: [subject.name], objects: [object.name] }))
        .filter((other) => suits(other, object)),
    ),
    random.chance(0.35) ? hedged(verb, noun, object) : [],
  ].filter((entries) => entries.length > 0);
  return options.length > 0 ? random.pick(random.pick(options)) : undefined;
}

/** A date is reached by "in" or "on", or is named by a noun. A number is named by a noun. */
function suits({ phrases: { v, n, b, r } }: Entry, { asks }: Kind): boolean {
  if (asks === 'number') return n.length > 0 && v.length + b.length + r.length === 0;
  return asks !== 'when' || (v.length > 0 && b.length + r.length === 0 && v.every((verb) => / (?:in|on)$/.test(verb)));
}

function hedged(verb: string | undefined, noun: string | undefined, object: Kind): Entry[] {
  const verbs = ['plan to', 'refuse to', 'fail to', 'want to', 'try to', 'agree to', 'do not'];
  const nouns =
    object.asks === 'who'
      ? ['former', 'deputy', 'assistant', 'vice', 'proposed']
      : ['former', 'planned', 'proposed', 'alleged'];
  return [
    ...(verb ? verbs.map((hedge) => entryOf({ v: [`${hedge} ${verb}`] }, [object.name])) : []),
    ...(noun ? nouns.map((hedge) => entryOf({ n: [`${hedge} ${noun}`] }, [object.name])) : []),
  ];
}
