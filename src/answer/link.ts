import { parseLiteral } from '../graph/literal.js';
import { namesOf, type Snapshot } from '../graph/snapshot.js';
import { contentWords, foldedWords, isCapitalised, isFunctionWord, type Word } from '../graph/words.js';
import { maxBy, uniqueBy } from '../runtime/collections.js';
import { MAX_TOPICS, overlaps, type LinkedQuestion, type Span, type Topic } from './question.js';

interface Match extends Topic {
  span: Span;
  /** Spelled as the graph spells it, letter case included. */
  exact: boolean;
}

const MAX_NAME_WORDS = 25;
const MAX_DOUBTFUL = 3;

/**
 * The ways to read the names in a question, those with most topics first. Every reading has the words that are
 * written like names. A lower-case match ("director", where a film has that title) may or may not be meant.
 */
export function findTopics(words: Word[], snapshot: Snapshot): LinkedQuestion[] {
  const longest = withoutOverlaps(matchesIn(words, snapshot), words);
  const whole = longest.filter((match) => !isPartOfUnknownName(match, longest, words, snapshot));
  const sure = whole.filter(({ span }) => words.slice(span.from, span.to).some((word) => looksLikeName(word, words)));
  const isSchemaWord = ({ span }: Match): number =>
    Number(textsOf(words, span).every((word) => isFunctionWord(word) || snapshot.links.vocabulary.has(word)));
  const doubtful = whole
    .filter((match) => !sure.includes(match) && contentWords(textsOf(words, match.span)).length > 0)
    .sort((a, b) => isSchemaWord(a) - isSchemaWord(b))
    .slice(0, MAX_DOUBTFUL);

  return doubtful
    .reduce<Topic[][]>((readings, match) => readings.flatMap((topics) => [[...topics, match], topics]), [sure])
    .filter((topics) => topics.length > 0 && topics.length <= MAX_TOPICS)
    .sort((a, b) => b.length - a.length)
    .map((topics) => ({ words, topics: topics.sort((a, b) => a.span!.from - b.span!.from) }));
}

/** Places the topics that the caller named. Those that the graph lacks stay in the question as words to account for. */
export function placeTopics(words: Word[], names: string[], snapshot: Snapshot): LinkedQuestion[] {
  const found = uniqueBy(
    names.map((name) => snapshot.named(name)),
    String,
  ).filter((nodes) => nodes.length > 0);
  const topics: Topic[] = [];
  const nameLength = ([node]: readonly number[]): number => snapshot.nodes[node].label.length;
  for (const nodes of found.sort((a, b) => nameLength(b) - nameLength(a) || a[0] - b[0]).slice(0, MAX_TOPICS)) {
    const spans = namesOf(snapshot.nodes[nodes[0]]).flatMap((name) => sharedRuns(words, foldedWords(name)));
    const free = spans.filter((span) => !topics.some((topic) => topic.span && overlaps(topic.span, span)));
    const capitals = ({ from, to }: Span): number => words.slice(from, to).filter(isCapitalised).length;
    topics.push({ nodes, span: maxBy(free, (span) => span.to - span.from + capitals(span) / 100) });
  }
  return topics.length > 0 ? [{ words, topics }] : [];
}

const textsOf = (words: Word[], { from, to }: Span): string[] => words.slice(from, to).map(({ text }) => text);

const looksLikeName = (word: Word, words: Word[]): boolean =>
  /\d/.test(word.text) || (isCapitalised(word) && word !== words[0] && word.raw !== 'I' && !isShouted(words));

const isShouted = (words: Word[]): boolean => words.every((word) => !/^\p{Ll}/u.test(word.raw));

function matchesIn(words: Word[], snapshot: Snapshot): Match[] {
  const matches: Match[] = [];
  for (let from = 0; from < words.length; from++) {
    for (let to = from + 1; to <= Math.min(words.length, from + MAX_NAME_WORDS); to++) {
      const written = words.slice(from, to).map(({ raw }) => raw);
      const literal = parseLiteral(written.join(' '));
      const byValue = literal && snapshot.nodeOf(literal);
      const named = snapshot.withKey(textsOf(words, { from, to }).join(' '));
      const nodes = named.length === 0 && byValue !== undefined ? [byValue] : named;
      if (nodes.length === 0) continue;
      const exact = nodes.filter((node) => namesOf(snapshot.nodes[node]).some((name) => hasSpelling(name, written)));
      // People type names in lower case, so only capitals choose between namesakes.
      const choosy = exact.length > 0 && words.slice(from, to).some(isCapitalised);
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
    !isFunctionWord(words[outer].text) &&
    !snapshot.links.vocabulary.has(words[outer].text) &&
    !matches.some((other) => overlaps(other.span, { from: outer, to: outer + 1 }));
  return continues(span.from - 1, span.from) || continues(span.to, span.to - 1);
}

/** The stretches of the question that are the whole name, or a part of it that starts and ends on a content word. */
function sharedRuns(words: Word[], name: string[]): Span[] {
  const runs: Span[] = [];
  for (let from = 0; from < words.length; from++) {
    for (let to = from + 1; to <= words.length && name.includes(words[to - 1].text); to++) {
      const run = textsOf(words, { from, to });
      const whole = run.join(' ') === name.join(' ');
      if (whole || (run.length <= name.length && !isFunctionWord(run[0]) && !isFunctionWord(run.at(-1)!))) {
        runs.push({ from, to });
      }
    }
  }
  return runs;
}
