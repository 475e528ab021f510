import type { ServerProcess } from './server.js';

/** The other inputs are named after their mutations. */
const INPUTS: Record<string, string> = {
  restoreGraphVersion: 'GraphVersion',
  publishGraphVersion: 'GraphVersion',
  startRefinement: 'AskGraph',
};

/** Sends a mutation that takes one `input`, and returns its result. */
export async function send<Result = { id: string }>(
  { client }: ServerProcess,
  field: string,
  input: object,
  selection = 'id',
): Promise<Result> {
  const type = INPUTS[field] ?? field[0].toUpperCase() + field.slice(1);
  const mutation = `mutation ($input: ${type}Input!) { result: ${field}(input: $input) { ${selection} } }`;
  return (await client.request<{ result: Result }>(mutation, { input })).result;
}

/** Waits until the client hears that a build has come to rest, as it must with `expected`. Returns its id. */
export async function ended({ client }: ServerProcess, id: string, expected = 'SUCCEEDED'): Promise<string> {
  const events = 'subscription ($id: ID!) { event: graphBuildProgress(id: $id) { status } }';
  let status = '';
  for await (const { event } of client.subscribe<{ event: { status: string } }>(events, { id })) ({ status } = event);
  if (status === expected) return id;
  const problems = await client.request(`{ graphBuild(id: "${id}") { problems(first: 3) { nodes { message } } } }`);
  throw new Error(`The build ended as ${status}: ${JSON.stringify(problems)}`);
}

/** Sends a change, and waits until it has landed. Returns its build's id. */
export const commit = async (server: ServerProcess, mutation: string, input: object): Promise<string> =>
  ended(server, (await send(server, mutation, input)).id);
