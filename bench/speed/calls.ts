import { Random } from '../../models/dataset/random.js';
import { comparable, goldOf, readQuestions, readTable } from '../../models/dataset/shared-data.js';
import { unique, uniqueBy, upsert } from '../../src/runtime/collections.js';

export interface Call {
  question: string;
  topics: string[];
  answers: string[];
  hops: number;
}

const ANSWERS = 5;
const MAX_GOLD = 2;
const WALKS = 50;

/** Distinct questions, each with gold answers and wrong nodes near its topic. Speed needs no held-out split. */
export function callsOf(graph: string, set: string, count: number): Call[] {
  const neighbours = new Map<string, string[]>();
  for (const [subject, , object] of readTable(graph)) {
    upsert(neighbours, subject, () => []).push(object);
    upsert(neighbours, object, () => []).push(subject);
  }
  const random = new Random(1);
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
