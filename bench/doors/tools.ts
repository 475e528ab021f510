import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { ServerProcess } from '../server.js';
import { checked, type Operation, type Table } from './operation.js';
import { wordOf } from './reads.js';
import type { Fact, Scene } from './scene.js';

export async function connect({ url, key }: ServerProcess): Promise<Client> {
  const client = new Client({ name: 'bench', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));
  return client;
}

/** With nothing `expected`, it is a question. */
function tool(name: string, inputOf: (fact: Fact, scene: Scene) => object | Promise<object>, expected?: RegExp): Table {
  const operation: Operation = async (scene, fact) => {
    const [client, input] = [await connect(scene.server), await inputOf(fact, scene)];
    scene.cleanups.push(() => client.close());
    // The client reads the tools' schemas once, to check results against them.
    await client.listTools();
    return async () => {
      const { isError, content, structuredContent } = await client.callTool({ name, arguments: { ...input } });
      if (isError) throw new Error(JSON.stringify(content));
      return expected
        ? checked(structuredContent, expected)
        : /"summary":"(?!NOT? )/.test(JSON.stringify(structuredContent));
    };
  };
  return { [`tool ${name}`]: operation };
}

export const READING_TOOLS: Table = {
  ...tool('list_graphs', () => ({}), /"facts":[1-9]/),
  ...tool('search', ({ subject }, { graph }) => ({ graph, name: wordOf(subject) }), /"iri"/),
  ...tool(
    'explain_fact',
    ({ subject, predicate }, { graph }) => ({ graph, subject, predicate }),
    /"totalQuotes":[1-9]/,
  ),
  ...tool('ask', ({ question }, { graph }) => ({ graph, question })),
  ...tool('verify_answers', ({ question, object }, { graph }) => ({ graph, question, answers: [object] })),
  ...tool('verify_text', ({ claim }, { graph }) => ({ graph, text: claim })),
};

export const BUILDING_TOOLS: Table = {
  ...tool('add_document', (fact, scene) => ({ graph: scene.graph, ...scene.file(fact) }), /SUCCEEDED/),
  ...tool('wait_for_build', async (_, scene) => ({ graph: scene.graph, buildId: await scene.add() }), /SUCCEEDED/),
};
