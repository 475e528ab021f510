import type { Random } from '../../models/dataset/random.js';
import { comparable, goldOf, readQuestions, readTable, RECORDED_SETS } from '../../models/dataset/shared-data.js';
import { unique, uniqueBy, upsert } from '../../src/runtime/collections.js';

export interface Call {
  question: string;
  topics: string[];
  answers: string[];
  hops: number;
  /** Those that the caller brings. */
  triples?: string[][];
}

const ANSWERS = 5;
const MAX_GOLD = 2;
const WALKS = 50;

/** Distinct questions, each with gold answers and wrong nodes near its topic. Speed needs no held-out split. */
export function callsOf(graph: string, set: string, count: number, random: Random): Call[] {
  const neighbours = new Map<string, string[]>();
  for (const [subject, , object] of readTable(graph)) {
    upsert(neighbours, subject, () => []).push(object);
    upsert(neighbours, object, () => []).push(subject);
  }
  const walk = (from: string, hops: number): string =>
    hops === 0 ? from : walk(random.pick(neighbours.get(from)!), hops - 1);

  const calls: Call[] = [];
  for (const row of random.sample(uniqueBy(readQuestions(set, 'train'), ({ question }) => question))) {
    const { question, topics, hops = 1 } = row;
    if (calls.length === count) break;
    if (!topics.every((topic) => neighbours.has(topic))) continue;
    // The facts behind some one-hop questions are missing from the Wikidata graph.
    const right = row.answers.filter((answer) => hops > 1 || neighbours.get(topics[0])!.includes(answer));
    const gold = goldOf(row);
    // A topic with few neighbours gets the rest of its wrong answers from one hop further.
    const near = [hops, hops + 1].flatMap((length) => Array.from({ length: WALKS }, () => walk(topics[0], length)));
    const wrong = unique(near).filter((node) => !gold.has(comparable(node)) && !topics.includes(node));
    const answers = [...random.sample(right, MAX_GOLD), ...wrong].slice(0, ANSWERS);
    if (right.length > 0 && answers.length === ANSWERS) calls.push({ question, topics, answers, hops });
  }
  return calls;
}

/** Recorded LLM answers with the triples that were retrieved for them, from each set in turn. */
export function broughtCalls(count: number, random: Random): Call[] {
  const sets = RECORDED_SETS.map((set) =>
    random.sample(
      readQuestions(set, 'train').filter(
        ({ proposals, triples, topics }) => proposals![0].answers.length * triples!.length * topics.length > 0,
      ),
      count,
    ),
  );
  const rows = random.sample(
    Array.from({ length: count }, (_, at) => sets[at % sets.length][Math.floor(at / sets.length)]),
  );
  return rows.map(({ question, topics, proposals, triples }) => ({
    question,
    topics,
    answers: unique(proposals![0].answers).slice(0, ANSWERS),
    hops: 0,
    triples,
  }));
}
