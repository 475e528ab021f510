import { readFile } from 'node:fs/promises';
import { relative } from 'node:path';
import type { Settings } from '../runtime/settings.js';
import { messageOf, quoted, UserError } from '../runtime/user-error.js';
import { Client } from './client.js';
import { progressBar } from './progress.js';

interface Options {
  ontology?: string[];
  remove?: string[];
}

interface Report {
  status: string;
  version: { number: number; consistency: { triples: number; validTriples: number } } | null;
  usage: { llmCalls: number; promptTokens: number; completionTokens: number };
  problems: { totalCount: number; nodes: { source: string | null; message: string }[] };
}

const REPORT = `query ($id: ID!) { graphBuild(id: $id) {
  status version { number consistency { triples validTriples } }
  usage { llmCalls promptTokens completionTokens } problems { totalCount nodes { source message } } } }`;

export async function build(
  settings: Settings,
  graph: string,
  paths: string[],
  { ontology = [], remove = [] }: Options,
): Promise<void> {
  const client = new Client(settings);
  const builtIn = ontology.find((name) => /^(?:general|none)$/i.test(name))?.toUpperCase();
  const ontologyFiles = builtIn ? [] : await Promise.all(ontology.map(fileInput));
  const sources = await Promise.all(paths.map(fileInput));

  const exists = (
    await client.request<{ graph: object | null }>('query ($graph: String!) { graph(name: $graph) { id } }', { graph })
  ).graph;
  if (!exists && remove.length === 0) {
    await client.request('mutation ($input: CreateGraphInput!) { createGraph(input: $input) { id } }', {
      input: { name: graph, ontology: builtIn, ontologyFiles },
    });
    console.log(`Created the graph ${quoted(graph)}.`);
    if (sources.length === 0) return;
  } else if (builtIn) {
    console.error(`The graph ${quoted(graph)} exists, and keeps its ontology. Only a file can replace it.`);
  }

  const input = { graph, sources, removeSources: remove, ontologyFiles: exists ? ontologyFiles : [] };
  const { started } = await client.request<{ started: { id: string } }>(
    'mutation ($input: StartGraphBuildInput!) { started: startGraphBuild(input: $input) { id } }',
    { input },
  );
  await follow(client, started.id);
  print((await client.request<{ graphBuild: Report }>(REPORT, started)).graphBuild);
}

/** A source is named by its path from here, so that sending it again replaces it. */
async function fileInput(path: string): Promise<{ name: string; base64: string }> {
  try {
    return {
      name: relative('.', path).startsWith('..') ? path : relative('.', path),
      base64: await readFile(path, 'base64'),
    };
  } catch (error) {
    throw new UserError(
      'BAD_USER_INPUT',
      `${quoted(path)} cannot be opened (${messageOf(error).split(',')[0]}). Give the path of a file.`,
    );
  }
}

async function follow(client: Client, id: string): Promise<void> {
  const events = client.subscribe<{ event: { stage: string; done: number; total: number } }>(
    'subscription ($id: ID!) { event: graphBuildProgress(id: $id) { stage done total } }',
    { id },
  );
  const bar = progressBar('');
  bar.start(1, 0, { label: 'queued'.padEnd(11) });
  try {
    for await (const { event } of events) {
      bar.setTotal(Math.max(1, event.total));
      bar.update(event.done, { label: event.stage.toLowerCase().padEnd(11) });
    }
  } finally {
    bar.stop();
  }
}

function print({ status, version, usage, problems }: Report): void {
  for (const { source, message } of problems.nodes)
    console.error(source && !message.startsWith(quoted(source)) ? `${source}: ${message}` : message);
  if (problems.totalCount > problems.nodes.length)
    console.error(`There are ${problems.totalCount - problems.nodes.length} more problems.`);
  if (usage.llmCalls > 0)
    console.log(
      `${usage.llmCalls} calls to the chat model used ${usage.promptTokens} prompt and ${usage.completionTokens} completion tokens.`,
    );
  if (version) {
    console.log(
      `Version ${version.number}. Triples: ${version.consistency.triples}. Obeying the ontology: ${version.consistency.validTriples}.`,
    );
  } else {
    console.error(`The build ${status === 'CANCELLED' ? 'was cancelled' : 'failed'}.`);
    process.exitCode = 1;
  }
}
