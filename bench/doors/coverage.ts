import { EXPORTS } from '../../src/export/formats.js';
import type { ServerProcess } from '../server.js';
import { vouchgraph } from './commands.js';
import { connect } from './tools.js';

const ROOTS = ['Query', 'Mutation', 'Subscription'];

/** Of these, a field that takes arguments does work. */
const OBJECTS = ['KnowledgeGraph', 'GraphVersion', 'GraphEntity', 'Triple'];

async function fieldsOf({ client }: ServerProcess, type: string): Promise<string[]> {
  const { __type } = await client.request<{ __type: { fields: { name: string; args: object[] }[] } }>(
    `{ __type(name: "${type}") { fields { name args { name } } } }`,
  );
  return __type.fields
    .filter(({ args }) => ROOTS.includes(type) || args.length > 0)
    .map(({ name }) => `${type}.${name}`);
}

async function commandsOf(server: ServerProcess, ...parent: string[]): Promise<string[]> {
  const listed = (await vouchgraph(server, ['help', ...parent])).matchAll(/^ {2}(?!vouchgraph|help)([a-z][\w-]*)/gm);
  return Array.from(listed, ([, name]) => ['vouchgraph', ...parent, name].join(' '));
}

/** Throws if the product has a door that none of the operations' names lists. */
export async function requireCoverage(server: ServerProcess, names: string[]): Promise<void> {
  const client = await connect(server);
  const { tools } = await client.listTools().finally(() => client.close());
  const doors = [
    ...(await Promise.all([...ROOTS, ...OBJECTS].map((type) => fieldsOf(server, type)))),
    await commandsOf(server),
    await commandsOf(server, 'keys'),
    [...EXPORTS.keys()].map((format) => `export ${format}`),
    tools.map(({ name }) => `tool ${name}`),
  ];
  const timed = new Set(names.flatMap((name) => name.split(': ')[0].split(', ')));
  const missing = doors.flat().filter((door) => !timed.has(door));
  if (missing.length > 0) throw new Error(`Nothing times ${missing.join(', ')}. Add an operation in bench/doors.`);
}
