import { deepStrictEqual } from 'node:assert';
import { setTimeout } from 'node:timers/promises';
import type { Random } from '../../models/dataset/random.js';
import { Client } from '../../src/client/client.js';
import { maxBy, textsIn } from '../../src/runtime/collections.js';
import type { ServerProcess } from '../server.js';
import type { SizedGraph } from './graphs.js';
import { load, type Operation, type Target } from './load.js';
import { figure } from './timing.js';

/** What reads may ask about. */
export interface Material {
  graph: string;
  /** The subjects and predicates of randomly drawn triples. */
  facts: { iri: string; predicate: string }[];
}

/** One key sends all the load. */
export const UNLIMITED = { VOUCHGRAPH_RATE_LIMIT: '100000000' };

const FACTS = 4000;

export async function materialOf(
  { client }: ServerProcess,
  { name, rows }: SizedGraph,
  random: Random,
): Promise<Material> {
  const query = ours('$label: String!', 'entity(label: $label) { iri }');
  const facts: Material['facts'] = [];
  while (facts.length < FACTS) {
    const [label, predicate] = random.pick(rows);
    const { graph } = await client.request<{ graph: { published: { entity?: { iri: string } } } }>(query, {
      graph: name,
      label,
    });
    // A label in quotes is stored without them.
    if (graph.published.entity) facts.push({ iri: graph.published.entity.iri, predicate });
  }
  return { graph: name, facts };
}

type Read = (material: Material, random: Random) => { ours: Operation; theirs: Operation };

const ours = (declared: string, selection: string): string =>
  `query ($graph: String!, ${declared}) { graph(name: $graph) { published { ${selection} } } }`;

const objectWith = (more = ''): string =>
  `object { ... on GraphEntity { label ${more} } ... on GraphLiteral { label } }`;
const ourFacts = (first: number, more?: string): string =>
  `triples(first: ${first}) { nodes { predicate { label } ${objectWith(more)} } }`;
const theirFacts = (first: number, more = ''): string =>
  `triplesBySubjectIdList(first: ${first}) { predicateByPredicateId { label } termByObjectId { label ${more} } }`;

const ofEntity =
  (our: string, their: string): Read =>
  ({ graph, facts }, random) => {
    const { iri } = random.pick(facts);
    return {
      ours: { query: ours('$iri: String!', `entity(iri: $iri) { label ${our} }`), variables: { graph, iri } },
      theirs: { query: `query ($iri: String!) { termByIri(iri: $iri) { label ${their} } }`, variables: { iri } },
    };
  };

export const READS = {
  'an entity with its facts': ofEntity(ourFacts(50), theirFacts(50)),
  'two hops': ofEntity(ourFacts(10, ourFacts(10)), theirFacts(10, theirFacts(10))),
  'a filtered page': ({ graph, facts }, random) => {
    const { predicate } = random.pick(facts);
    const page = `triples(filter: { predicate: $predicate }, first: 50) { nodes { subject { label } ${objectWith()} } }`;
    return {
      ours: { query: ours('$predicate: String!', page), variables: { graph, predicate } },
      theirs: {
        query: `query ($predicate: String!) { predicateByLabel(label: $predicate) {
          triplesByPredicateIdList(first: 50) { termBySubjectId { label } termByObjectId { label } } } }`,
        variables: { predicate },
      },
    };
  },
  '100 references': ({ graph, facts }, random) => {
    const iris = Array.from({ length: 100 }, () => random.pick(facts).iri);
    return {
      ours: {
        query: 'query ($all: [_Any!]!) { _entities(representations: $all) { ... on GraphEntity { iri label } } }',
        variables: { all: iris.map((iri) => ({ __typename: 'GraphEntity', graphName: graph, iri })) },
      },
      theirs: { query: 'query ($iris: [String]) { referencesList(iris: $iris) { iri label } }', variables: { iris } },
    };
  },
} satisfies Record<string, Read>;

const [DRAWN, COMPARED, CONNECTIONS] = [4000, 200, 16];
const [WARM_MS, ROUND_MS] = [3000, 4000];

/** One way to run a side on the cores. */
export interface Setup {
  targets: Target[];
  processes: number;
  peakMegabytes(): number;
}

/** Neither side has a cache of responses. Each is given with its faster setup. */
export async function compareReads(
  sides: Record<'ours' | 'theirs', Setup[]>,
  material: Material,
  random: Random,
): Promise<void> {
  const [ourClient, theirClient] = [sides.ours, sides.theirs].map(
    ([{ targets }]) => new Client({ key: 'none', ...targets[0] }),
  );
  for (const [name, read] of Object.entries<Read>(READS)) {
    const drawn = Array.from({ length: DRAWN }, () => read(material, random));
    for (const { ours, theirs } of drawn.slice(0, COMPARED))
      deepStrictEqual(
        textsIn(await ourClient.request(ours.query, ours.variables)),
        textsIn(await theirClient.request(theirs.query, theirs.variables)),
      );
    async function measure(side: 'ours' | 'theirs'): Promise<{ rate: number; text: string }> {
      const [operations, results] = [drawn.map((pair) => pair[side]), [] as { rate: number; text: string }[]];
      for (const { targets, processes, peakMegabytes } of sides[side]) {
        await load(targets, operations.toReversed(), CONNECTIONS, setTimeout(WARM_MS));
        const loaded = await load(targets, operations, CONNECTIONS, setTimeout(ROUND_MS));
        results.push({ rate: loaded.rate, text: `${loaded}, ${peakMegabytes()} MB in ${processes} processes` });
      }
      return maxBy(results, ({ rate }) => rate)!;
    }
    const [our, their] = [await measure('ours'), await measure('theirs')];
    console.log(`    ${name}: ${our.text}; PostGraphile ${their.text}; ${figure(our.rate / their.rate)}x`);
  }
}
