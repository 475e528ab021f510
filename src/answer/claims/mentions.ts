import { sentencesOf } from '../../graph/sentences.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { wordsOf, type Word } from '../../graph/words.js';
import { take, unique } from '../../runtime/collections.js';
import { findNames } from '../link/find.js';
import { valuesIn } from '../link/values.js';
import { overlaps, positionsOf, type Span } from '../question.js';
import { numericDates, relationAfter, valuesOfNode, type Amount } from './amounts.js';
import { knownNames, RANK } from './known-names.js';
import { Prose } from './prose.js';
import type { Range } from './segments.js';
import { findSpelled, type Spelled } from './spellings.js';
import { strangersIn } from './strangers.js';

/** A name or a value in a text. */
export interface Mention extends Range {
  text: string;
  /** Empty for a value, and for a name that the graph lacks. */
  nodes: number[];
  amount?: Amount;
  fit?: Spelled['fit'];
  /** It may be ordinary words, so it is held against the text only where it clearly states a fact. */
  isSoft: boolean;
  /** It is nearly a name of the graph, and may be another. */
  isDoubtful?: boolean;
}

export interface Placed {
  span: Span;
  mention: Mention;
}

/** In a graph this small, every node is looked for by its looser forms. */
const FEW_NODES = 300;
const NEIGHBOURS = 300;
const MAX_NEAR = 5000;

function neighboursOf(node: number, snapshot: Snapshot): number[] {
  const { links } = snapshot;
  const steps = links.stepsFrom(node);
  const each = Math.max(5, Math.floor(NEIGHBOURS / steps.length));
  return steps.flatMap((step) => take(links.along(node, step), each).map((link) => links.target(link)));
}

/** The linker reads a sentence at a time, since it takes a capital at the start for no sign of a name. */
async function linkedIn(text: string, words: Word[], snapshot: Snapshot): Promise<Spelled[]> {
  const found: Spelled[] = [];
  let offset = 0;
  for (const { end } of sentencesOf(text)) {
    const own = words.slice(offset, Math.max(offset, words.findLastIndex((word) => word.end <= end) + 1));
    for (const { span, nodes, guessed } of await findNames(own, snapshot))
      found.push(
        ...nodes.map((node): Spelled => ({
          span: { from: span.from + offset, to: span.to + offset },
          node,
          fit: guessed ? 'part' : 'whole',
        })),
      );
    offset += own.length;
  }
  return found;
}

function amountsIn(prose: Prose): Placed[] {
  const { text, words, snapshot } = prose;
  const dates = [...text.matchAll(/\b\d\d?[-/.]\d\d?[-/.]\d{4}\b/g)].map(({ 0: written, index }) => ({
    span: {
      from: words.findIndex(({ end }) => end > index),
      to: words.findLastIndex(({ start }) => start < index + written.length) + 1,
    },
    readings: numericDates(written),
  }));
  const ordinals = words.flatMap(({ text: word }, from) =>
    /^\d+(?:st|nd|rd|th)$/.test(word)
      ? valuesIn(word.slice(0, -2), wordsOf(word.slice(0, -2))).map(({ readings }) => ({
          span: { from, to: from + 1 },
          readings,
        }))
      : [],
  );
  return [...dates.filter(({ readings }) => readings.length > 0), ...valuesIn(text, words), ...ordinals].map(
    ({ span, readings }) => {
      const range = prose.rangeOf(span);
      if (/[$€£¥]/.test(text[range.start - 1]))
        Object.assign(range, { start: range.start - 1, text: text[range.start - 1] + range.text });
      if (text[range.end] === '%') Object.assign(range, { end: range.end + 1, text: `${range.text}%` });
      const amount = {
        readings,
        relation: relationAfter(text.slice(Math.max(0, range.start - 25), range.start).replace(/[$€£¥]\s*$/, '')),
      };
      const isSoft =
        !/\d/.test(range.text) || (span.to - span.from === 1 && snapshot.links.vocabulary.has(words[span.from].text));
      return { span, mention: { ...range, nodes: [], amount, isSoft } };
    },
  );
}

/** What a text names, whether the graph has it or not. `topics` are nodes that it may be about without naming them. */
export async function mentionsIn(text: string, snapshot: Snapshot, topics: number[] = []): Promise<Mention[]> {
  const prose = new Prose(text, snapshot);
  const { words } = prose;
  const isSmall = snapshot.nodes.length <= FEW_NODES;
  const linked = isSmall ? [] : await linkedIn(text, words, snapshot);
  const seeds = unique([...topics, ...linked.filter(({ span }) => prose.hasCapital(span)).map(({ node }) => node)]);
  const near = isSmall
    ? [...snapshot.nodes.keys()]
    : unique([...seeds, ...seeds.flatMap((node) => neighboursOf(node, snapshot))]).slice(0, MAX_NEAR);
  const isName = (node: number): boolean => valuesOfNode(snapshot.nodes[node]).length === 0;
  const spelled = [
    ...linked.filter(({ node }) => isName(node)),
    ...findSpelled(words, text, near.filter(isName), snapshot),
  ];
  const values = amountsIn(prose);
  const candidates = [
    ...knownNames(
      spelled,
      values.map(({ span }) => span),
      prose,
    ),
    ...values,
  ];
  const size = ({ span, mention }: Placed): number =>
    span.to - span.from + (mention.fit ? RANK[mention.fit] : 2.5) / 10;
  const kept: Placed[] = [];
  for (const one of candidates.sort((a, b) => size(b) - size(a)))
    if (!kept.some(({ span }) => overlaps(span, one.span))) kept.push(one);
  const covered = new Set(kept.flatMap(({ span }) => positionsOf(span)));
  return [...kept.map(({ mention }) => mention), ...strangersIn(prose, covered, near)].sort(
    (a, b) => a.start - b.start,
  );
}
