import { openAsBlob } from 'node:fs';
import type { Settings } from '../runtime/settings.js';
import { quoted, UserError } from '../runtime/user-error.js';
import { changesToMirror } from './changes.js';
import { Client } from '../client/client.js';
import { cannotOpen, findFiles, type LocalFile } from './files.js';
import { followBuild, printProblem, type Problem, type Usage } from './follow-build.js';
import { printUnenforced } from './unenforced.js';

interface Options {
  ontology?: string[];
  remove?: string[];
  again?: string[];
  sync?: boolean;
  mendRdf?: boolean;
  guidance?: string;
  budget?: number;
  estimate?: boolean;
}

const BUILT_IN = /^(?:general|none|schema[._-]?org)$/i;
const SKIPPED_SHOWN = 3;

export async function build(settings: Settings, graph: string, paths: string[], options: Options): Promise<void> {
  const { ontology = [], again = [], guidance } = options;
  if (options.sync && paths.length === 0)
    throw new UserError('BAD_USER_INPUT', '--sync needs the folder that the graph is to mirror.');
  const client = new Client(settings);
  const { exists, extensions } = await client.request<{ exists: object | null; extensions: string[] }>(
    'query ($graph: String!) { exists: graph(name: $graph) { id } extensions: graphSourceExtensions }',
    { graph },
  );
  const builtIn = ontology
    .find((name) => BUILT_IN.test(name))
    ?.toUpperCase()
    .replace(/[._-]?ORG$/, '_ORG');
  const terms = builtIn ? [] : (await findFiles(ontology, [...extensions, 'yaml', 'yml'])).files;
  const files = await sourcesAmong(paths, extensions, terms);
  const ontologyFiles = await uploaded(terms, client);

  const isNew = !exists && (options.remove ?? []).length + again.length === 0;
  if (isNew) {
    await client.request('mutation ($input: CreateGraphInput!) { createGraph(input: $input) { id } }', {
      input: { name: graph, ontology: builtIn, ontologyFiles, guidance },
    });
    console.log(`Created the graph ${quoted(graph)}.`);
    if (terms.length > 0) await printUnenforced(client, graph);
  } else {
    if (builtIn)
      console.error(`The graph ${quoted(graph)} exists, and keeps its ontology. Only a file can replace it.`);
    if (guidance !== undefined) {
      await client.request('mutation ($input: SetGraphGuidanceInput!) { setGraphGuidance(input: $input) { id } }', {
        input: { graph, guidance },
      });
    }
  }

  const { send, remove } = options.sync ? await changesToMirror(client, graph, files) : { send: files, remove: [] };
  const changes = {
    sources: await uploaded(send, client),
    removeSources: [...remove, ...(options.remove ?? [])],
    extractAgain: again,
    ontologyFiles: isNew ? [] : ontologyFiles,
  };
  const hasDoneAll = isNew || options.sync || guidance !== undefined;
  if (hasDoneAll && Object.values(changes).every(({ length }) => length === 0)) return;
  const input = { graph, ...changes, mendRdf: options.mendRdf, tokenBudget: options.budget };
  if (options.estimate) return printEstimate(client, input);
  const { started } = await client.request<{ started: { id: string } }>(
    'mutation ($input: StartGraphBuildInput!) { started: startGraphBuild(input: $input) { id } }',
    { input },
  );
  await followBuild(client, started.id);
}

/** The ontology's files may lie in the same folder, and are no sources. */
async function sourcesAmong(paths: string[], extensions: string[], ontology: LocalFile[]): Promise<LocalFile[]> {
  const { files, skipped } = await findFiles(paths, extensions);
  const isOther = ({ name }: LocalFile): boolean => !ontology.some((file) => file.name === name);
  const names = skipped.filter(isOther).map(({ name }) => quoted(name));
  const more = names.length > SKIPPED_SHOWN ? ` and ${names.length - SKIPPED_SHOWN} more` : '';
  if (names.length > 0)
    console.error(`Skipped, in no format that can be read: ${names.slice(0, SKIPPED_SHOWN).join(', ')}${more}.`);
  return files.filter(isOther);
}

async function uploaded(files: LocalFile[], client: Client): Promise<{ name: string; uploadId: string }[]> {
  const inputs = [];
  for (const { name, path } of files) {
    const blob = await openAsBlob(path).catch((error) => Promise.reject(cannotOpen(path, error)));
    const uploadId = await client
      .upload(blob)
      .catch(({ code, message }: UserError) =>
        Promise.reject(new UserError(code, `${quoted(name)} was not sent. ${message}`)),
      );
    inputs.push({ name, uploadId });
  }
  return inputs;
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
