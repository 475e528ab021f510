import { goldCases, idOf, readWikidata, type GoldCase } from '../../models/dataset/recorded.js';
import type { Split } from '../../models/dataset/shared-data.js';
import { splitOf } from '../../models/dataset/split.js';
import { nameKey } from '../../src/graph/words.js';
import { groupBy } from '../../src/runtime/collections.js';
import { share } from '../operations.js';
import { Nearest } from './paper/nearest.js';
import { built, imported, withTools } from './workshop.js';

/**
 * How often GPT-4's open predicates become a gold property, the right way round. A case counts as unseen only if all
 * its gold properties are of the split, since any one of them is a hit.
 */
export function alignment(split: Split): Promise<void> {
  const ontology = readWikidata();
  return withTools(async (tools) => {
    const nearest = await Nearest.of(
      [...ontology.predicates.values()].filter(({ usedAs }) => usedAs !== 'qualifier'),
      tools.embed,
    );
    for (const set of ['wiki80-gpt4', 'docred-gpt4'] as const) {
      const isUnseen = ({ gold }: GoldCase): boolean => gold.every(({ id }) => splitOf(id) === split);
      // The dev documents are few, so tuning takes the dev properties from all documents but the test's.
      const cases = goldCases(set).filter((one) =>
        split === 'test' ? one.split === 'test' : one.split !== 'test' && isUnseen(one),
      );
      const facts = new Map(cases.map((one) => [one, imported([one.fact], one.paragraph, one.paragraph)[0]]));
      const graph = await built([...facts.values()], ontology, tools);
      const tripleOf = new Map(graph.triples.flatMap(({ triple, facts }) => facts.map((fact) => [fact, triple])));
      const isMapped = (one: GoldCase): boolean => ontology.predicates.has(tripleOf.get(facts.get(one)!)!.predicate);
      const isHit = (one: GoldCase): boolean => {
        const { subject, predicate } = tripleOf.get(facts.get(one)!)!;
        const isTurned = !graph.namesOf(subject).some((name) => nameKey(name) === nameKey(one.fact.subject));
        return one.gold.some(({ id, reversed }) => id === idOf(predicate) && reversed === isTurned);
      };
      const shortlists = new Map<GoldCase, string[]>();
      for (const [label, same] of groupBy(cases, ({ fact }) => fact.predicate))
        for (const one of same)
          shortlists.set(
            one,
            (await nearest.shortlist(label)).map(({ iri }) => idOf(iri)),
          );
      const holds = (one: GoldCase, first?: number): boolean =>
        one.gold.some(({ id, reversed }) => !reversed && shortlists.get(one)!.slice(0, first).includes(id));

      const rowOf = (some: GoldCase[]): object => ({
        product: share(some, isHit),
        mapped: share(some, isMapped),
        'nearest label': share(some, (one) => holds(one, 1)),
        "in the paper's shortlist": share(some, (one) => holds(one)),
      });
      console.log(`  ${set}`);
      console.table({ 'unseen properties': rowOf(cases.filter(isUnseen)), 'all properties': rowOf(cases) });
      for (const one of process.env.VERBOSE ? cases.filter((each) => !isHit(each)) : [])
        console.log(
          Object.values(one.fact).join(' | '),
          '=>',
          graph.say(tripleOf.get(facts.get(one)!)!).join(' | '),
          one.gold.map(({ id, reversed }) => id + (reversed ? '<' : '')).join(),
        );
    }
  });
}
