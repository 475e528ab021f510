import { FORMATS } from '../formats/formats.js';
import { cleanLabel } from '../graph/extraction.js';
import type { BuiltInOntology } from '../ontology/ontology.js';
import { quoted, UserError } from '../runtime/user-error.js';
import type { NewBuild } from '../store/builds.js';
import type { GivenFile } from '../store/files.js';
import type { Graph } from '../store/graphs.js';
import type { Source } from '../store/sources.js';
import type { Services } from './build-run.js';
import { FileReader } from './file-reader.js';
import { noSuchSource } from './version/plan.js';

/** What any change to a graph may say beside its content. */
export interface Write {
  graph: string;
  expectedHead?: number | null;
  idempotencyKey?: string | null;
  dryRun?: boolean | null;
}

export type Content = Omit<NewBuild, 'graphId' | 'actor' | 'guidance' | 'usesChatModel'> & { usesChatModel?: boolean };

export interface BuildRequest extends Write {
  sources?: GivenFile[];
  removeSources?: string[];
  extractAgain?: string[];
  ontologyFiles?: GivenFile[];
  mendRdf?: boolean;
  tokenBudget?: number | null;
  /** False keeps the chat model out of it, whatever is configured. */
  usesChatModel?: boolean;
}

const MAX_NAME_LENGTH = 500;
const MAX_SOURCES = 10_000;

export const SOURCE_EXTENSIONS = FORMATS.flatMap(({ extensions }) => extensions);

type Head = Pick<Graph, 'id' | 'head'>;

/** Checks a request, and reads its ontology. */
export async function contentOf(request: BuildRequest, graph: Head, services: Services): Promise<Content> {
  const sent = (request.sources ?? []).map((file) => ({
    ...file,
    name: cleanLabel(file.name),
    mendRdf: request.mendRdf,
  }));
  const [removeSources, extractAgain] = [request.removeSources, request.extractAgain].map((names) =>
    (names ?? []).map(cleanLabel),
  );
  const names = [...sent.map(({ name }) => name), ...removeSources, ...extractAgain];
  checkNames(names);
  checkBudget(request.tokenBudget);
  const ontology = request.ontologyFiles?.length ? await definitionOf(request.ontologyFiles, services) : undefined;
  if (names.length === 0 && !ontology)
    throw new UserError(
      'BAD_USER_INPUT',
      'The build changes nothing. Give sources, removeSources, extractAgain or ontologyFiles.',
    );
  return {
    removeSources,
    extractAgain,
    ontology,
    sources: [...sent, ...(await stored(graph, extractAgain, services))],
    tokenBudget: request.tokenBudget,
    usesChatModel: request.usesChatModel ?? true,
  };
}

async function stored({ id: graphId, head: number }: Head, names: string[], { store }: Services): Promise<Source[]> {
  if (names.length === 0) return [];
  const byName = new Map((await store.sources.named({ graphId, number }, names)).map((one) => [one.name, one]));
  const unknown = names.find((name) => !byName.has(name));
  if (unknown !== undefined) throw new UserError('SOURCE_NOT_FOUND', noSuchSource(unknown));
  return names.map((name) => byName.get(name)!);
}

export function definitionOf(ontology: BuiltInOntology | GivenFile[], services: Services): Promise<string> {
  return FileReader.use(services, (reader) => reader.ontology(ontology));
}

export function checkBudget(tokens?: number | null): void {
  if ((tokens ?? 0) < 0)
    throw new UserError('BAD_USER_INPUT', `The tokenBudget is ${tokens}. Give 0 or more, or none.`);
}

function checkNames(names: string[]): void {
  if (names.length > MAX_SOURCES)
    throw new UserError('LIMIT_EXCEEDED', `A build may name ${MAX_SOURCES} sources. Send the rest in another.`);
  const seen = new Set<string>();
  for (const name of names) {
    if (!name || name.length > MAX_NAME_LENGTH)
      throw new UserError(
        'BAD_USER_INPUT',
        `A source needs a name of 1 to ${MAX_NAME_LENGTH} characters, such as "report.md".`,
      );
    if (seen.has(name))
      throw new UserError(
        'BAD_USER_INPUT',
        `The build names the source ${quoted(name)} twice. Give each file its own name.`,
      );
    seen.add(name);
  }
}
