import type { Client } from '../client/client.js';
import { graphql, type FragmentOf, type ResultOf } from '../client/graphql.js';
import { inWords } from '../runtime/wording.js';
import { DIFF, type ENTITY, type TRIPLES } from './diff-query.js';
import { found, versionNumber } from './graphs.js';
import { say, sayRest, type Outcome } from './output.js';

const ENDS = graphql(`
  query ($graph: String!) {
    graph(name: $graph) {
      published {
        number
      }
      versions(first: 2) {
        nodes {
          number
        }
      }
    }
  }
`);

type Diff = NonNullable<ResultOf<typeof DIFF>['graph']>['diff'];

type Lists = { [Name in keyof Diff]: Pick<Diff[Name], 'totalCount' | 'nodes'> };

function tripleLine({ subject, predicate, object, qualifiers }: FragmentOf<typeof TRIPLES>['nodes'][number]): string {
  const more = qualifiers.map((one) => `${one.predicate.label}: ${one.object.label}`).join(', ');
  return `${subject.label} | ${predicate.label} | ${object.label}${more && ` (${more})`}`;
}

const entityLine = ({ label, aliases, types }: FragmentOf<typeof ENTITY>): string =>
  `${[label, ...aliases].join(' = ')} [${types.map((type) => type.label).join(', ')}]`;

const LINES: { [Name in keyof Diff]: (node: Diff[Name]['nodes'][number]) => string } = {
  removedSources: ({ name }) => `- ${name}`,
  addedSources: ({ name }) => `+ ${name}`,
  changedSources: ({ after }) => `~ ${after.name}`,
  ontologyChanges: ({ kind, label, change, aspects }) =>
    `${{ ADDED: '+', REMOVED: '-', CHANGED: '~' }[change]} ${inWords(kind)} ${label} ${aspects.join(', ')}`.trimEnd(),
  removedTriples: (triple) => `- ${tripleLine(triple)}`,
  addedTriples: (triple) => `+ ${tripleLine(triple)}`,
  changedEntities: ({ before, after }) => `~ ${entityLine(before)} → ${entityLine(after)}`,
  removedCorrections: ({ id, summary }) => `- ${summary ?? id}`,
  addedCorrections: ({ id, summary }) => `+ ${summary ?? id}`,
};

const NAMES = Object.keys(LINES) as (keyof Diff)[];

/** Pages through all the lists side by side. */
async function listsOf(client: Client, graph: string, from: number, to: number, limit: number): Promise<Lists> {
  const lists = Object.fromEntries(NAMES.map((name) => [name, { totalCount: 0, nodes: [] as unknown[] }]));
  const cursors: Partial<Record<keyof Diff, string>> = {};
  for (let read = 0; ;) {
    const first = Math.max(1, Math.min(1000, limit - read));
    const page = found(await client.request(DIFF, { graph, from, to, first, ...cursors }), graph).diff;
    for (const name of NAMES) {
      lists[name] = {
        totalCount: page[name].totalCount,
        nodes: [...lists[name].nodes, ...page[name].nodes].slice(0, limit),
      };
      cursors[name] = page[name].pageInfo.endCursor ?? cursors[name];
    }
    read += first;
    if (read >= limit || NAMES.every((name) => lists[name].totalCount <= read)) return lists as Lists;
  }
}

export async function diff(
  client: Client,
  graph: string,
  older: number | undefined,
  newer: number | undefined,
  { limit }: { limit: number },
): Promise<Outcome> {
  const { published, versions } = found(await client.request(ENDS, { graph }), graph);
  const [head, before = head] = versions.nodes.map(({ number }) => number);
  const from = await versionNumber(client, graph, older ?? (published.number < head ? published.number : before));
  const to = await versionNumber(client, graph, newer ?? head);
  const lists = await listsOf(client, graph, from, to, limit);
  const changed = NAMES.filter((name) => lists[name].totalCount > 0);
  say(`From version ${from} to ${to}${changed.length > 0 ? '' : ', nothing changed'}.`);
  for (const name of changed) {
    const { totalCount, nodes } = lists[name];
    say();
    say(`${name[0].toUpperCase()}${name.slice(1).replace(/[A-Z]/, ' $&').toLowerCase()}: ${totalCount}`);
    for (const node of nodes) say(LINES[name](node as never));
    sayRest(nodes.length, totalCount);
  }
  return { data: { from, to, ...lists } };
}
