import { namesOf, type Snapshot } from '../../graph/snapshot.js';
import { foldedWords, isCapitalised, isFunctionWord, PREPOSITIONS, type Word } from '../../graph/words.js';
import { unique } from '../../runtime/collections.js';
import { isEnglishWord } from '../english/language.js';
import { isWellKnownPlace } from '../english/places.js';
import { covers, textsOf, type Span, type Topic } from '../question.js';
import { entitiesByWord } from './name-index.js';
import { correctionsOf } from './typos.js';

type Guess = Topic & { span: Span };

const MAX_NAME_WORDS = 8;
/** A part of a name that more entities share names none of them. */
const MAX_BEARERS = 50;
/** With one of these or a preposition left out, a name is another thing's: West Ardon, Ardon 2, the Bank of Ardon. */
export const DISTINGUISHING =
  /\d|^(?:(?:north|south|east|west)(?:ern)?|central|upper|lower|new|old|great(?:er)?|little|jr|junior|[ivx]+|and)$/;
const TITLE = /^(?:mr|mrs|ms|miss|dr|prof|professor|sir)$/;

export const looksLikeName = (word: Word, words: Word[]): boolean =>
  /\d/.test(word.text) || (isCapitalised(word) && word !== words[0] && word.raw !== 'I' && !isShouted(words));

const isShouted = (words: Word[]): boolean => words.every((word) => !/^\p{Ll}/u.test(word.raw));

/** Neither grammar, nor a title, nor a word of the graph's predicates. */
export const mayBeInName = ({ text }: Word, { links }: Snapshot): boolean =>
  !isFunctionWord(text) && !TITLE.test(text) && !links.vocabulary.has(text);

/** The positions of the words that are in no topic's name, and are written like names or are not English. */
export function unexplainedIn(words: Word[], topics: Topic[], snapshot: Snapshot): number[] {
  const isOdd = (word: Word): boolean =>
    mayBeInName(word, snapshot) && (looksLikeName(word, words) || !isEnglishWord(word.text));
  return [...words.keys()].filter((at) => isOdd(words[at]) && !topics.some(({ span }) => covers(span, at)));
}

/** Topics for the unexplained words: a name with a typo, or a part of a name. */
export async function guessTopics(words: Word[], spelled: Topic[], snapshot: Snapshot): Promise<Guess[]> {
  const loose = unexplainedIn(words, spelled, snapshot);
  if (loose.length === 0) return [];
  const index = await entitiesByWord(snapshot);

  const mistyped = loose.flatMap((at) => {
    if (isEnglishWord(words[at].text)) return [];
    const corrections = correctionsOf(words[at].text, (word) => index.has(word));
    return spansAround(at, words.length).flatMap((span): Guess[] => {
      // A word that some name has is no typo, unless the words around it say so.
      if (span.to - span.from === 1 && index.has(words[at].text)) return [];
      const keys = corrections.map((word) =>
        textsOf(words, span)
          .with(at - span.from, word)
          .join(' '),
      );
      const nodes = unique(keys.flatMap((key) => snapshot.withKey(key)));
      return nodes.length > 0 ? [{ span, nodes, guessed: true }] : [];
    });
  });

  const parts = runsOf(loose).flatMap((span): Guess[] => {
    const part = textsOf(words, span);
    const isEndOf = (name: string[]): boolean =>
      [name.slice(-part.length), name.slice(0, part.length)].some((end) => String(end) === String(part)) &&
      name.every((word) => part.includes(word) || !(DISTINGUISHING.test(word) || PREPOSITIONS.has(word)));
    const bearers = index.get(part[0]) ?? [];
    if (bearers.length > 20 * MAX_BEARERS || part.every((word) => /\d/.test(word))) return [];
    // "Oslo" is not short for Oslo Airport.
    if (isWellKnownPlace(part)) return [];
    const nodes = bearers.filter((node) => namesOf(snapshot.nodes[node]).map(foldedWords).some(isEndOf));
    return nodes.length > 0 && nodes.length <= MAX_BEARERS ? [{ span, nodes, guessed: true }] : [];
  });
  return [...mistyped, ...parts];
}

function spansAround(position: number, length: number): Span[] {
  const spans: Span[] = [];
  for (let from = Math.max(0, position + 1 - MAX_NAME_WORDS); from <= position; from++) {
    for (let to = position + 1; to <= Math.min(length, from + MAX_NAME_WORDS); to++) spans.push({ from, to });
  }
  return spans;
}

/** Neighbouring positions, joined. "Tom Okafor" is one run, and so is no part of "Daniel Okafor". */
function runsOf(positions: number[]): Span[] {
  const runs: Span[] = [];
  for (const at of positions) {
    if (runs.at(-1)?.to === at) runs.at(-1)!.to++;
    else runs.push({ from: at, to: at + 1 });
  }
  return runs;
}
