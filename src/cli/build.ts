import { readFile } from 'node:fs/promises';
import { relative } from 'node:path';
import type { Settings } from '../runtime/settings.js';
import { messageOf, quoted, UserError } from '../runtime/user-error.js';
import { Client } from './client.js';
import { followBuild, printProblem, type Problem, type Usage } from './follow-build.js';

interface Options {
  ontology?: string[];
  remove?: string[];
  again?: string[];
  guidance?: string;
  budget?: number;
  estimate?: boolean;
}

export async function build(
  settings: Settings,
  graph: string,
  paths: string[],
  { ontology = [], remove = [], again = [], guidance, budget, estimate }: Options,
): Promise<void> {
  const client = new Client(settings);
  const builtIn = ontology.find((name) => /^(?:general|none)$/i.test(name))?.toUpperCase();
  const ontologyFiles = builtIn ? [] : await Promise.all(ontology.map(fileInput));
  const sources = await Promise.all(paths.map(fileInput));

  const exists = (
    await client.request<{ graph: object | null }>('query ($graph: String!) { graph(name: $graph) { id } }', { graph })
  ).graph;
  if (!exists && remove.length + again.length === 0) {
    await client.request('mutation ($input: CreateGraphInput!) { createGraph(input: $input) { id } }', {
      input: { name: graph, ontology: builtIn, ontologyFiles, guidance },
    });
    console.log(`Created the graph ${quoted(graph)}.`);
    if (sources.length === 0) return;
  } else {
    if (builtIn)
      console.error(`The graph ${quoted(graph)} exists, and keeps its ontology. Only a file can replace it.`);
    if (guidance !== undefined) {
      await client.request('mutation ($input: SetGraphGuidanceInput!) { setGraphGuidance(input: $input) { id } }', {
        input: { graph, guidance },
      });
      if (sources.length + remove.length + again.length + ontologyFiles.length === 0) return;
    }
  }

  const input = {
    graph,
    sources,
    removeSources: remove,
    extractAgain: again,
    ontologyFiles: exists ? ontologyFiles : [],
    tokenBudget: budget,
  };
  if (estimate) return printEstimate(client, input);
  const { started } = await client.request<{ started: { id: string } }>(
    'mutation ($input: StartGraphBuildInput!) { started: startGraphBuild(input: $input) { id } }',
    { input },
  );
  await followBuild(client, started.id);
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

export async function resume(settings: Settings, id: string, { budget }: Pick<Options, 'budget'>): Promise<void> {
  const client = new Client(settings);
  await client.request('mutation ($input: ResumeGraphBuildInput!) { resumeGraphBuild(input: $input) { id } }', {
    input: { id, tokenBudget: budget },
  });
  await followBuild(client, id);
}

export async function retry(settings: Settings, id: string): Promise<void> {
  const client = new Client(settings);
  const { started } = await client.request<{ started: { id: string } }>(
    'mutation ($id: ID!) { started: retryGraphBuild(id: $id) { id } }',
    { id },
  );
  await followBuild(client, started.id);
}

interface Estimate {
  passages: number;
  newPassages: number;
  usage: Usage;
  seconds: number;
  isMeasured: boolean;
  problems: Problem[];
}

async function printEstimate(client: Client, input: object): Promise<void> {
  const query = `query ($input: StartGraphBuildInput!) { estimate: estimateGraphBuild(input: $input) {
    passages newPassages usage { llmCalls promptTokens completionTokens } seconds isMeasured problems { source message } } }`;
  const { passages, newPassages, usage, seconds, isMeasured, problems } = (
    await client.request<{ estimate: Estimate }>(query, { input })
  ).estimate;
  problems.forEach(printProblem);
  const time = seconds < 120 ? `${Math.round(seconds)} s` : `${Math.round(seconds / 60)} minutes`;
  console.log(`Passages to extract: ${newPassages} of ${passages}.`);
  if (newPassages === 0) return;
  console.log(
    `About ${usage.llmCalls} calls, ${usage.promptTokens} prompt and ${usage.completionTokens} completion tokens, and ${time}.`,
  );
  if (!isMeasured) console.log('These are usual rates. After one build with this model, its own are used.');
}
