import { parseLiteral } from '../../graph/literal.js';
import { namesOf, type Snapshot } from '../../graph/snapshot.js';
import { contentWords, foldedWords, isCapitalised, isFunctionWord, type Word } from '../../graph/words.js';
import { unique } from '../../runtime/collections.js';
import { isEnglishWord } from '../english/language.js';
import { periodsIn } from '../period.js';
import { MAX_TOPICS, overlaps, textsOf, type LinkedQuestion, type Span, type Topic } from '../question.js';
import { guessTopics, looksLikeName, mayBeInName, unexplainedIn } from './guess.js';
import { datesWithin } from './name-index.js';

interface Match extends Topic {
  span: Span;
  /** Spelled as the graph spells it, letter case included. */
  exact: boolean;
}

const MAX_NAME_WORDS = 25;
const MAX_DOUBTFUL = 3;

/** Every name that may be meant, with no two overlapping. */
export async function findNames(words: Word[], snapshot: Snapshot): Promise<Match[]> {
  const spelled = withoutOverlaps(matchesIn(words, snapshot), words);
  const guessed = (await guessTopics(words, spelled, snapshot)).map((topic): Match => ({ ...topic, exact: false }));
  const longest = withoutOverlaps([...spelled, ...guessed], words);
  // The graph's "2021" is not the "3 May 2021" of a question.
  const dates = periodsIn(words).map(({ span }) => span);
  const isPartOfDate = ({ span }: Match): boolean =>
    dates.some((date) => overlaps(date, span) && (span.from > date.from + 1 || span.to < date.to));
  return longest
    .filter((match) => !isPartOfDate(match) && !isPartOfUnknownName(match, longest, words, snapshot))
    .map((match) => narrowed(match, words, snapshot));
}

/**
 * The ways to read the names in a question, those with most topics first. Every reading has the words that are
 * written like names. A lower-case match ("director", where a film has that title) may or may not be meant.
 */
export async function findTopics(words: Word[], snapshot: Snapshot): Promise<LinkedQuestion[]> {
  const whole = await findNames(words, snapshot);
  const sure = whole.filter(({ span }) => words.slice(span.from, span.to).some((word) => looksLikeName(word, words)));
  // A question that names something unknown is not about the film "Fall" because it says "fall under".
  const strangers = unexplainedIn(words, whole, snapshot).filter(
    (at) => isCapitalised(words[at]) && !/^[A-Z]+s?$/.test(words[at].raw),
  );
  const isPlain = ({ span }: Match): boolean =>
    words.slice(span.from, span.to).every((word) => !isCapitalised(word) && isEnglishWord(word.text));
  if (strangers.length > 0 && sure.length === 0 && whole.every(isPlain)) return [];
  const isSchemaWord = ({ span }: Match): number =>
    Number(textsOf(words, span).every((word) => isFunctionWord(word) || snapshot.links.vocabulary.has(word)));
  const length = ({ span }: Match): number => contentWords(textsOf(words, span)).length;
  const doubtful = whole
    .filter((match) => !sure.includes(match) && length(match) > 0)
    .sort((a, b) => isSchemaWord(a) - isSchemaWord(b) || length(b) - length(a))
    .slice(0, MAX_DOUBTFUL);

  return doubtful
    .reduce<Topic[][]>((readings, match) => readings.flatMap((topics) => [[...topics, match], topics]), [sure])
    .filter((topics) => topics.length > 0 && topics.length <= MAX_TOPICS)
    .sort((a, b) => b.length - a.length)
    .map((topics) => ({
      words,
      topics: topics.toSorted((a, b) => a.span!.from - b.span!.from),
    }));
}

function matchesIn(words: Word[], snapshot: Snapshot): Match[] {
  const matches: Match[] = [];
  for (let from = 0; from < words.length; from++) {
    for (let to = from + 1; to <= Math.min(words.length, from + MAX_NAME_WORDS); to++) {
      const written = words.slice(from, to).map(({ raw }) => raw);
      const literal = parseLiteral(written.join(' '));
      const byValue = literal && snapshot.nodeOf(literal);
      const named = snapshot.withKey(textsOf(words, { from, to }).join(' '));
      const own = named.length === 0 && byValue !== undefined ? [byValue] : named;
      // "In 2019" takes in every day of that year.
      const dates = literal && /^(?:in|during)$/.test(words[from - 1]?.text) ? datesWithin(literal, snapshot) : [];
      const nodes = unique([...own, ...dates]);
      if (nodes.length === 0) continue;
      const exact = nodes.filter((node) => namesOf(snapshot.nodes[node]).some((name) => hasSpelling(name, written)));
      // People type names in lower case, so only capitals choose between namesakes.
      const choosy = exact.length > 0 && dates.length === 0 && words.slice(from, to).some(isCapitalised);
      matches.push({ span: { from, to }, nodes: choosy ? exact : nodes, exact: exact.length > 0 });
    }
  }
  return matches;
}

const hasSpelling = (name: string, written: string[]): boolean => written.every((word) => name.includes(word));

function withoutOverlaps(matches: Match[], words: Word[]): Match[] {
  const rank = ({ span, exact }: Match): number =>
    contentWords(textsOf(words, span)).length * 1000 + Number(exact) * 100 + span.to - span.from;
  const kept: Match[] = [];
  for (const match of matches.sort((a, b) => rank(b) - rank(a))) {
    if (!kept.some(({ span }) => overlaps(span, match.span))) kept.push(match);
  }
  return kept;
}

/** "Acme Robotics" and "Apollo 13" do not name the "Acme" and the "Apollo" that the graph knows. */
function isPartOfUnknownName({ span }: Match, matches: Match[], words: Word[], snapshot: Snapshot): boolean {
  const continues = (outer: number, inner: number): boolean =>
    outer in words &&
    looksLikeName(words[outer], words) &&
    isCapitalised(words[inner]) &&
    Math.max(words[outer].start - words[inner].end, words[inner].start - words[outer].end) <= 1 &&
    mayBeInName(words[outer], snapshot) &&
    !matches.some((other) => overlaps(other.span, { from: outer, to: outer + 1 }));
  const isCounted =
    /^\d{1,3}$/.test(words[span.from - 1]?.text) && /^(?:top|bottom|the|than|which)$/.test(words[span.from - 2]?.text);
  return (!isCounted && continues(span.from - 1, span.from)) || continues(span.to, span.to - 1);
}

/** "The planet Mercury" chooses among namesakes by their type. */
function narrowed(topic: Match, words: Word[], snapshot: Snapshot): Match {
  const beside = [words[topic.span.from - 1]?.text, words[topic.span.to]?.text];
  const typed = topic.nodes.filter((node) =>
    snapshot.entities[node]?.types.some((type) => beside.includes(foldedWords(snapshot.labelOf(type)).at(-1)!)),
  );
  return typed.length > 0 ? { ...topic, nodes: typed } : topic;
}
