import { allPhrases, bare, entryOf, type Entry } from './entry.js';
import { anyNoun, isValue, listOf, type Kind, type Lexicon } from './lexicon.js';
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

const CONTRASTS = listOf(
  `maximum/minimum/average, max/min, top/bottom, upper/lower, inner/outer, gross/net, primary/secondary/backup,
  front/rear, input/output, opening/closing, initial/final, old/new, internal/external, local/foreign, planned/actual,
  daily/annual/hourly, home/work, billing/shipping, senior/junior, chief/deputy, sales/finance/technical/general,
  north/south, day/night, summer/winter, source/target, legal/medical, import/export, start/end, left/right`,
);

/** Two relations whose names share one word of two: "top speed" and "average speed", "rated voltage" and "rated current". */
export function twinsOf(like: Entry, object: Kind, lexicon: Lexicon, random: Random): Entry[] {
  const nounsOf = (entries: Entry[]): string[] =>
    entries
      .filter(({ objects }) => (objects[0] ? lexicon.kinds.get(objects[0])!.asks : 'what') === object.asks)
      .flatMap(({ phrases }) => phrases.n.slice(0, 1))
      .filter((noun) => /^\w+$/.test(noun));
  const heads = random.sample([...nounsOf([like]), ...nounsOf(lexicon.generic)], 2);
  const modifiers = random.chance(0.6)
    ? random.sample(random.pick(CONTRASTS).split('/'), 2)
    : [anyNoun(lexicon, random), anyNoun(lexicon, random)];
  const sharesHead = random.chance(0.65);
  const nouns = heads.map((head, at) => (sharesHead ? `${modifiers[at]} ${heads[0]}` : `${modifiers[0]} ${head}`));
  return nouns.map((noun) => entryOf({ n: [noun] }, [object.name], '1'));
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
