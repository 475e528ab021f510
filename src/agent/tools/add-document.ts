import { z } from 'zod';
import { graphql } from '../../client/graphql.js';
import { quoted, UserError } from '../../runtime/user-error.js';
import { counted, defineTool, graphName } from '../tool.js';
import { waitForBuild } from './wait-for-build.js';

const STORED = graphql(`
  query Stored($graph: String!, $source: String!) {
    graph(name: $graph) {
      head {
        triples(first: 1, filter: { source: $source }) {
          totalCount
        }
      }
    }
  }
`);

const CREATE = graphql(`
  mutation Create($graph: String!) {
    createGraph(input: { name: $graph }) {
      name
    }
  }
`);

const START = graphql(`
  mutation Start($graph: String!, $source: GraphFileInput!) {
    startGraphBuild(input: { graph: $graph, sources: [$source] }) {
      id
    }
  }
`);

export const addDocument = defineTool({
  name: 'add_document',
  title: 'Add a document',
  description:
    'Adds one document to a knowledge graph, whose facts then count as true for everyone who asks it. Add only what the user asked you to add. Give the content itself: no path is read and no URL is fetched. Prose is read by a chat model, which costs tokens and may take minutes. Facts that you already have are quickest as a .csv with the header "subject,predicate,object,text", where text is the source sentence. Needs the role EDITOR.',
  input: z.strictObject({
    graph: graphName,
    name: z
      .string()
      .min(1)
      .describe('A file name. Its extension tells the format: .md, .txt, .html, .csv, .ttl, .pdf…'),
    text: z.string().optional().describe('The content.'),
    base64: z.string().optional().describe('In place of `text`, for a binary file.'),
    replace: z.boolean().default(false).describe('Replace the document of this name, and with it its facts.'),
    createGraph: z.boolean().default(false).describe('Create the graph if there is none. Needs the role ADMIN.'),
    waitSeconds: waitForBuild.input.shape.waitSeconds,
  }),
  output: waitForBuild.output,
  writes: true,
  hasFailed: waitForBuild.hasFailed,
  async run(api, { graph, replace, createGraph, waitSeconds, ...source }, call) {
    if ((source.text === undefined) === (source.base64 === undefined))
      throw new UserError('BAD_USER_INPUT', "Give the document's content as either text or base64.");
    const stored = (await api.request(STORED, { graph, source: source.name })).graph?.head.triples.totalCount;
    if (stored === undefined && !createGraph)
      throw new UserError(
        'GRAPH_NOT_FOUND',
        `There is no graph ${quoted(graph)}. Give a name from list_graphs, or set createGraph.`,
      );
    if (stored === undefined) await api.request(CREATE, { graph });
    // Models reuse names such as "notes.txt", and the API would drop the earlier facts without a word.
    else if (stored > 0 && !replace)
      throw new UserError(
        'BAD_USER_INPUT',
        `The graph already has ${quoted(source.name)}, with ${counted(stored, 'fact')}. Choose another name, or set replace.`,
      );
    const { id } = (await api.request(START, { graph, source })).startGraphBuild;
    return waitForBuild.run(api, { graph, buildId: id, waitSeconds }, call);
  },
});
