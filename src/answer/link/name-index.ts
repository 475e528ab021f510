import { literalKind } from '../../graph/literal.js';
import { namesOf, type Snapshot } from '../../graph/snapshot.js';
import type { Literal } from '../../graph/terms.js';
import { foldedWords } from '../../graph/words.js';
import { groupBy, unique, upsert } from '../../runtime/collections.js';
import { paced } from '../../runtime/pace.js';

// Both indexes are made when a question first needs them, and go with their snapshot.
const wordIndexes = new WeakMap<Snapshot, Promise<Map<string, number[]>>>();
const yearIndexes = new WeakMap<Snapshot, Map<string, number[]>>();

/** For each word, the entities that have it in a label or an alias. */
export function entitiesByWord(snapshot: Snapshot): Promise<Map<string, number[]>> {
  const build = async (): Promise<Map<string, number[]>> => {
    const index = new Map<string, number[]>();
    await paced(snapshot.entities.length, (node) => {
      for (const word of unique(namesOf(snapshot.entities[node]).flatMap(foldedWords)))
        upsert(index, word, () => []).push(node);
    });
    return index;
  };
  return upsert(wordIndexes, snapshot, build);
}

/** The dates that fall within a year, a month or a day. */
export function datesWithin(period: Literal, snapshot: Snapshot): number[] {
  if (literalKind(period.datatype) !== 'time') return [];
  const literal = (node: number): Literal => snapshot.nodes[node] as Literal;
  const byYear = upsert(yearIndexes, snapshot, () => {
    const literals = [...snapshot.nodes.keys()].slice(snapshot.entities.length);
    const dates = literals.filter((node) => literalKind(literal(node).datatype) === 'time');
    return groupBy(dates, (node) => literal(node).value.slice(0, 4));
  });
  return (byYear.get(period.value.slice(0, 4)) ?? []).filter((node) => literal(node).value.startsWith(period.value));
}
