import { openAsBlob } from 'node:fs';
import type { Client } from '../client/client.js';
import { graphql, type VariablesOf } from '../client/graphql.js';
import { cannotOpen, findFiles, type LocalFile } from '../runtime/local-files.js';
import { quoted, UserError } from '../runtime/user-error.js';
import { builtInAmong, requireOntology } from './built-in-ontology.js';
import { changesToMirror } from './changes.js';
import { followBuild, printProblem } from './follow-build.js';
import { say, warn, type Outcome } from './output.js';
import { withProgress } from './progress.js';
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
  strict?: boolean;
}

const LOOK = graphql(`
  query ($graph: String!) {
    exists: graph(name: $graph) {
      id
    }
    extensions: graphSourceExtensions
  }
`);

const CREATE = graphql(`
  mutation ($input: CreateGraphInput!) {
    createGraph(input: $input) {
      id
    }
  }
`);

const GUIDE = graphql(`
  mutation ($input: SetGraphGuidanceInput!) {
    setGraphGuidance(input: $input) {
      id
    }
  }
`);

const START = graphql(`
  mutation ($input: StartGraphBuildInput!) {
    startGraphBuild(input: $input) {
      id
    }
  }
`);

const ESTIMATE = graphql(`
  query ($input: StartGraphBuildInput!, $guidance: String) {
    estimateGraphBuild(input: $input, guidance: $guidance) {
      passages
      newPassages
      usage {
        llmCalls
        promptTokens
        completionTokens
      }
      seconds
      isMeasured
      problems {
        source
        code
        message
      }
    }
  }
`);

const SKIPPED_SHOWN = 3;

export async function build(client: Client, graph: string, paths: string[], options: Options): Promise<Outcome> {
  const { ontology = [], again = [], guidance } = options;
  if (options.sync && paths.length === 0)
    throw new UserError('BAD_USER_INPUT', '--sync needs the folder that the graph is to mirror.');
  const { exists, extensions } = await client.request(LOOK, { graph });
  const builtIn = builtInAmong(ontology);
  if (exists && builtIn) await requireOntology(client, graph, builtIn);
  const terms = builtIn ? [] : (await findFiles(ontology, [...extensions, 'yaml', 'yml'])).files;
  const files = await sourcesAmong(paths, extensions, terms);
  const ontologyFiles = await uploaded(terms, client);

  const isNew = !exists && (options.remove ?? []).length + again.length === 0;
  if (isNew && !options.estimate) {
    await client.request(CREATE, { input: { name: graph, ontology: builtIn, ontologyFiles, guidance } });
    say(`Created the graph ${quoted(graph)}.`);
    if (terms.length > 0) await printUnenforced(client, graph);
  } else if (guidance !== undefined && !options.estimate) await client.request(GUIDE, { input: { graph, guidance } });

  const isMirrored = options.sync && (exists || !options.estimate);
  const { send, remove } = isMirrored ? await changesToMirror(client, graph, files) : { send: files, remove: [] };
  const changes = {
    sources: await uploaded(send, client),
    removeSources: [...remove, ...(options.remove ?? [])],
    extractAgain: again,
    ontologyFiles: isNew && !options.estimate ? [] : ontologyFiles,
  };
  const hasDoneAll = isNew || options.sync || guidance !== undefined;
  if (hasDoneAll && Object.values(changes).every(({ length }) => length === 0)) return { data: null };
  const input = { graph, ...changes, mendRdf: options.mendRdf, tokenBudget: options.budget };
  if (options.estimate) return estimate(client, { input, guidance });
  return followBuild(client, (await client.request(START, { input })).startGraphBuild.id, options);
}

/** The ontology's files may lie in the same folder, and are no sources. */
async function sourcesAmong(paths: string[], extensions: string[], ontology: LocalFile[]): Promise<LocalFile[]> {
  const { files, skipped } = await findFiles(paths, extensions);
  const isOther = ({ name }: LocalFile): boolean => !ontology.some((file) => file.name === name);
  const names = skipped.filter(isOther).map(({ name }) => quoted(name));
  const more = names.length > SKIPPED_SHOWN ? ` and ${names.length - SKIPPED_SHOWN} more` : '';
  if (names.length > 0)
    warn(`Skipped, in no format that can be read: ${names.slice(0, SKIPPED_SHOWN).join(', ')}${more}.`);
  return files.filter(isOther);
}

function uploaded(files: LocalFile[], client: Client): Promise<{ name: string; uploadId: string }[]> {
  return withProgress('upload', files, async ({ name, path }) => {
    const blob = await openAsBlob(path).catch((error) => Promise.reject(cannotOpen(path, error)));
    const uploadId = await client
      .upload(blob)
      .catch(({ code, message }: UserError) =>
        Promise.reject(new UserError(code, `${quoted(name)} was not sent. ${message}`)),
      );
    return { name, uploadId };
  });
}

async function estimate(client: Client, variables: VariablesOf<typeof ESTIMATE>): Promise<Outcome> {
  const { estimateGraphBuild: data } = await client.request(ESTIMATE, variables);
  const { passages, newPassages, usage, seconds, isMeasured, problems } = data;
  problems.forEach(printProblem);
  const time = seconds < 120 ? `${Math.round(seconds)} s` : `${Math.round(seconds / 60)} minutes`;
  say(`Passages to extract: ${newPassages} of ${passages}.`);
  if (newPassages === 0) return { data };
  say(
    `About ${usage.llmCalls} calls, ${usage.promptTokens} prompt and ${usage.completionTokens} completion tokens, and ${time}.`,
  );
  if (!isMeasured) say('These are usual rates. After one build with this model, its own are used.');
  return { data };
}
