import { namesOf, type Snapshot } from '../../graph/snapshot.js';
import { foldedWords, isCapitalised, isFunctionWord, type Word } from '../../graph/words.js';
import { maxBy, uniqueBy } from '../../runtime/collections.js';
import { MAX_TOPICS, overlaps, textsOf, type LinkedQuestion, type Span, type Topic } from '../question.js';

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
