import { namesOf, type Snapshot } from '../../graph/snapshot.js';
import { contentWords, foldedWords, isCapitalised, isFunctionWord, wordsOf, type Word } from '../../graph/words.js';
import { unique, upsert } from '../../runtime/collections.js';
import { isEnglishWord } from '../english/language.js';
import { basesOf, otherNamesOf, placesOf, singularsOf } from '../english/likeness.js';
import { DISTINGUISHING } from '../link/guess.js';
import { correctionsOf } from '../link/typos.js';
import type { Span } from '../question.js';

/** Words of a text that stand for a node. */
export interface Spelled {
  span: Span;
  node: number;
  /** `part`: some of its name. `aside`: only what its label adds after a comma or in brackets. */
  fit: 'whole' | 'part' | 'aside';
}

interface Spelling {
  node: number;
  words: string[];
  /** The words before any comma or bracket. */
  core: string[];
  needsCapitals?: boolean;
}

const MAX_WORDS = 25;
const PEOPLES = /^(.{4,}?)(?:i?an|ese|ish|i|ic|ine)s?$/;

function spellingsOf(name: string, node: number): Spelling[] {
  const [first] = name.split(/,\s|\s\(|;\s/);
  const core = contentWords(foldedWords(first));
  const initials = wordsOf(first)
    .filter(isCapitalised)
    .map(({ text }) => text[0]);
  const others = [...otherNamesOf(foldedWords(first).join('_')), ...placesOf(foldedWords(first).join('_'))].map(
    foldedWords,
  );
  return [
    { node, words: foldedWords(name), core: core.length > 0 ? core : foldedWords(first) },
    ...[...others, ...(initials.length > 1 ? [initials, [initials.join('')]] : [])].map((words) => ({
      node,
      words,
      core: words,
      needsCapitals: true,
    })),
  ];
}

/**
 * Finds a few nodes in a text by the looser forms that prose has: "Harnes" for "Harnes, Norway", "UK", "Chilean".
 * They would match too much in a whole graph, and are safe among the neighbours of what a text surely names.
 */
export function findSpelled(words: Word[], text: string, nodes: number[], snapshot: Snapshot): Spelled[] {
  const byWord = new Map<string, Spelling[]>();
  const squashed = new Map<string, Spelling[]>();
  for (const spelling of nodes.flatMap((node) =>
    namesOf(snapshot.nodes[node]).flatMap((name) => spellingsOf(name, node)),
  )) {
    for (const word of unique(spelling.words.flatMap((one) => [one, ...singularsOf(one)])))
      upsert(byWord, word, () => []).push(spelling);
    upsert(squashed, spelling.core.join(''), () => []).push(spelling);
  }
  const forms = words.map(({ text: word }) => {
    const own = unique([...basesOf(word), ...singularsOf(word)]);
    if (own.some((form) => byWord.has(form)) || isEnglishWord(word)) return own;
    return [...own, ...correctionsOf(word, (other) => byWord.has(other))];
  });
  const isIn = (at: number, parts: string[]): boolean =>
    parts.some((part) => [part, ...singularsOf(part)].some((one) => forms[at].includes(one)));
  const gapBefore = (at: number): string => text.slice(words[at - 1].end, words[at].start);

  function runFrom(from: number, spelling: Spelling): Spelled[] {
    let to = from + 1;
    const left = spelling.words.filter((part) => !isIn(from, [part]));
    for (
      let at = to;
      at < Math.min(words.length, from + MAX_WORDS) &&
      !/[\n;:!?|]|\w{3}\. /.test(
        text.slice(words[at - 1].end - 3, words[at].start).replace(/(?:Inc|Ltd|Bros|Corp)\./, ''),
      );
      at++
    ) {
      const place = left.findIndex((part) => isIn(at, [part]));
      if (place >= 0 && !isFunctionWord(words[at].text)) to = at + 1;
      if (place >= 0) left.splice(place, 1);
      else if (!/^(?:and|of|the|'s|\p{L})$/u.test(words[at].text) || gapBefore(at).includes(',')) break;
    }
    const positions = Array.from({ length: to - from }, (_, at) => from + at);
    const missing = spelling.core.filter((part) => !positions.some((at) => isIn(at, [part])));
    if (
      spelling.needsCapitals &&
      (missing.length > 0 || !positions.every((at) => isCapitalised(words[at]) || isFunctionWord(words[at].text)))
    )
      return [];
    if (spelling.needsCapitals && isFunctionWord(words[from].text) && words[from].raw !== words[from].raw.toUpperCase())
      return [];
    const isAside = missing.length === spelling.core.length;
    const isOther = !isAside && missing.some((part) => DISTINGUISHING.test(part) && !/\d/.test(part));
    return isOther
      ? []
      : [{ span: { from, to }, node: spelling.node, fit: missing.length === 0 ? 'whole' : isAside ? 'aside' : 'part' }];
  }

  return words.flatMap((word, from) => {
    const starts =
      !isFunctionWord(word.text) || (word.raw.length > 1 && word.raw === word.raw.toUpperCase()) || word.raw === 'A';
    const runs = starts
      ? unique(forms[from].flatMap((form) => byWord.get(form) ?? [])).flatMap((spelling) => runFrom(from, spelling))
      : [];
    const whole = (spellings: Spelling[] | undefined, to: number): Spelled[] =>
      (spellings ?? []).map(({ node }) => ({ span: { from, to }, node, fit: 'whole' }));
    for (
      let [to, joined] = [from + 1, word.text];
      to <= Math.min(words.length, from + 6) && starts;
      joined += words[to++]?.text
    ) {
      const found = squashed.get(joined)?.filter(({ needsCapitals }) => !needsCapitals || isCapitalised(word));
      if (joined.length > 2) runs.push(...whole(found, to));
    }
    for (const length of isCapitalised(word) || !isEnglishWord(word.text) ? [1, 2] : []) {
      const places = placesOf(
        words
          .slice(from, from + length)
          .map((one) => one.text)
          .join('_'),
      );
      runs.push(
        ...places.flatMap((place) =>
          whole(squashed.get(contentWords(foldedWords(place)).join('')), Math.min(words.length, from + length)),
        ),
      );
    }
    const stem =
      runs.length === 0 && isCapitalised(word) && placesOf(word.text).length === 0 && PEOPLES.exec(word.text)?.[1];
    const homelands = stem
      ? ['', 'a', 'ia', 'e', 'y', 'land'].flatMap((ending) => squashed.get(stem + ending) ?? [])
      : [];
    return [...runs, ...whole(homelands, from + 1)];
  });
}
