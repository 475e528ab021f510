import { allLemmas, findLemma, senseOf, type PartOfSpeech, type Sense } from '../../src/answer/english/wordnet.js';
import { isFunctionWord } from '../../src/graph/words.js';
import { entryOf, type Entry } from './entry.js';

const TRANSITIVE_FRAMES = ['08', '09', '10', '11'];
const PEOPLE = 18;
/** Artefacts, attributes, ideas, communications, groups, places, possessions and substances. */
const THINGS = [6, 7, 9, 10, 14, 15, 21, 27];

/** A relation for each common verb and noun of WordNet, said with the word and its closest synonyms. */
export function dictionaryEntries(): Entry[] {
  const verbs = commonWords('verb').flatMap(({ words, sense }) => {
    if (!sense.frames.some((frame) => TRANSITIVE_FRAMES.includes(frame))) return [];
    const derived = sense.pointers
      .filter(({ symbol, target }) => symbol === '+' && target.startsWith('noun'))
      .map(({ target }) => senseOf(target));
    const doers = derived.filter(({ category }) => category === PEOPLE).flatMap((noun) => noun.words);
    return [
      entryOf(
        {
          v: words,
          r: doers.filter((noun) => noun.startsWith(words[0].slice(0, -1)) && /^[a-z]+[eo]r$/.test(noun)).slice(0, 1),
        },
        [],
        '@',
      ),
    ];
  });
  const nouns = commonWords('noun').flatMap(({ words, sense: { category } }) => {
    if (category === PEOPLE) return [entryOf({ n: words }, ['person', 'employee'], '1')];
    return THINGS.includes(category) ? [entryOf({ n: words }, [], '1')] : [];
  });
  return [...verbs, ...nouns];
}

function commonWords(part: PartOfSpeech): { words: string[]; sense: Sense }[] {
  return allLemmas(part).flatMap((word) => {
    const {
      senses: [first],
      attested,
    } = findLemma(word, part)!;
    const sense = senseOf(first);
    if (attested === 0 || word.length < 3 || isFunctionWord(word) || !sense.words.includes(word)) return [];
    // A synonym counts only if this is one of its own first two senses.
    const synonyms = sense.words.filter(
      (other) =>
        other !== word && /^[a-z]{3,}$/.test(other) && findLemma(other, part)!.senses.slice(0, 2).includes(first),
    );
    return [{ words: [word, word, ...synonyms.slice(0, 2)], sense }];
  });
}
