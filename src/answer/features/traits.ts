import { LRUCache } from 'lru-cache';
import { literalKind } from '../../graph/literal.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { isEntity } from '../../graph/terms.js';
import { isFunctionWord, PREPOSITIONS } from '../../graph/words.js';
import { isInDictionary, kinshipWith, UNRELATED, verbShare } from '../english/kinship.js';
import type { ViewWord } from '../question.js';

const ENDINGS = [
  /..(ed|en|wn|orn|lt|ght)$/,
  /..ing$/,
  /..[^su]s$/,
  /..(er|or|ist|ant|ent|ian)s?$/,
  /..ees?$/,
  /...est$/,
  /\d/,
];

export const WORD_TRAITS = 5 + ENDINGS.length;

const traits = new LRUCache<string, (number | boolean)[]>({
  max: 20_000,
  memoMethod(word) {
    const asVerb = isPlainWord(word) ? verbShare(word) : undefined;
    const grammar = [isFunctionWord(word), word === 'by', word === 'of', asVerb ?? 0, 1 - (asVerb ?? 1)];
    return [...grammar, ...ENDINGS.map((end) => end.test(word))];
  },
});

/** What can be seen of a word without knowing it: its part in the grammar carries over to words never trained on. */
export const wordTraits = (word: string): (number | boolean)[] => traits.memo(word);

/** One content word in lower case, which the dictionary may know. */
export const isPlainWord = (text: string): boolean => /^[^\s\p{Lu}]{1,40}$/u.test(text) && !isFunctionWord(text);

/** For each word of a question, what to look up: the word, and a phrasal verb or compound that it starts ("set up"). */
export function lookupsOf(view: ViewWord[]): string[][] {
  return view.map(({ text, role }, at) => {
    if (role !== 'word' || !isPlainWord(text)) return [];
    const [next, past] = [view[at + 1], view[at + 2]];
    const partner = next?.role === 'word' ? next.text : PREPOSITIONS.has(past?.text) && past.text;
    return partner && isInDictionary(`${text}_${partner}`) ? [text, `${text}_${partner}`] : [text];
  });
}

export const KINSHIPS = Object.keys(UNRELATED).length;

/** The closest kinship of each sort between some words and any others, or undefined if there is none. */
export function kinshipFlags(asked: string[]): (stated: string[]) => number[] | undefined {
  const kinships = asked.map(kinshipWith);
  return (stated) => {
    let flags: number[] | undefined;
    for (const kinshipTo of kinships) {
      for (const other of stated) {
        const found = kinshipTo(other);
        if (found !== UNRELATED) flags = Object.values(found).map((value, at) => Math.max(value, flags?.[at] ?? 0));
      }
    }
    return flags;
  };
}

/** Stores that model a statement as a node give it an id for a label. */
const UNNAMED = /^(?:[mg]\.[\da-z_]+|Q\d+|_:.*|UnName_Entity)$/;

export const NODE_TRAITS = 4;

export function nodeTraits(snapshot: Snapshot, node: number): boolean[] {
  const term = snapshot.nodes[node];
  if (isEntity(term)) return [false, false, UNNAMED.test(term.label), term.types.length > 0];
  const kind = literalKind(term.datatype);
  return [kind === 'time', kind === 'number', false, false];
}

/** Text that tells what kind of thing a node is: its type where it has one, and otherwise its label. */
export function kindText(snapshot: Snapshot, node: number): string {
  const term = snapshot.nodes[node];
  if (!isEntity(term)) return { time: 'date', number: 'number', text: term.label }[literalKind(term.datatype)];
  if (term.types.length > 0) return snapshot.labelOf(term.types[0]);
  return UNNAMED.test(term.label) ? 'unnamed' : term.label;
}
