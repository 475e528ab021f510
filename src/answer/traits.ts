import { literalKind } from '../graph/literal.js';
import type { Snapshot } from '../graph/snapshot.js';
import { isEntity } from '../graph/terms.js';
import { contentWords, foldedWords, isFunctionWord } from '../graph/words.js';
import { verbShare } from './english/kinship.js';

const ENDINGS = [
  /..(ed|en|wn|orn|lt|ght)$/,
  /..ing$/,
  /..[^su]s$/,
  /..(er|or|ist|ant|ent|ian)s?$/,
  /..ees?$/,
  /...est$/,
  /\d/,
];

/** What can be seen of a word without knowing it: its part in the grammar carries over to words never trained on. */
export function wordTraits(word: string): (number | boolean)[] {
  const asVerb = /^[a-z]+$/.test(word) && !isFunctionWord(word) ? verbShare(word) : undefined;
  const grammar = [isFunctionWord(word), word === 'by', word === 'of', asVerb ?? 0, 1 - (asVerb ?? 1)];
  return [...grammar, ...ENDINGS.map((end) => end.test(word))];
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

/** The share of a label's words that the question uses, and whether a number is among them. */
export function overlapWith(questionWords: string[]): (label: string) => [share: number, number: boolean] {
  return (label) => {
    const words = contentWords(foldedWords(label));
    const shared = words.filter((word) => questionWords.includes(word));
    return [shared.length / (words.length || 1), shared.some((word) => /\d/.test(word))];
  };
}
