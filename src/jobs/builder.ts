import { FORMATS } from '../formats/formats.js';
import { cleanLabel } from '../graph/extraction.js';
import type { BuiltInOntology, Ontology, TermDecision } from '../ontology/ontology.js';
import { quoted, UserError } from '../runtime/user-error.js';
import { isAtRest, type Build, type NewBuild } from '../store/builds.js';
import type { GivenFile } from '../store/files.js';
import type { Graph } from '../store/graphs.js';
import type { Source } from '../store/sources.js';
import type { Services } from './build-run.js';
import { noSuchSource } from './commit-version.js';
import { estimate, type Estimate } from './estimate.js';
import { FileReader } from './file-reader.js';
import { additionOf, mappingOf, type Addition, type Mapping } from './term-decisions.js';

export interface BuildRequest {
  graph: string;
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
const MAX_GUIDANCE = 2000;

export const SOURCE_EXTENSIONS = FORMATS.flatMap(({ extensions }) => extensions);

/** Creates graphs, and turns requests to change them into builds. */
export class Builder {
  constructor(private readonly services: Services) {}

  async createGraph(
    name: string,
    ontology: BuiltInOntology | GivenFile[],
    actor: string,
    guidance = '',
  ): Promise<Graph> {
    return this.services.store.graphs.create(name, await this.definitionOf(ontology), actor, checkedGuidance(guidance));
  }

  async setGuidance(graph: string, guidance: string): Promise<Graph> {
    const { graphs } = this.services.store;
    return graphs.setGuidance((await graphs.require(graph)).id, checkedGuidance(guidance));
  }

  async start(request: BuildRequest, actor: string): Promise<Build> {
    return this.services.store.builds.create(await this.plan(request, actor));
  }

  async estimate(request: BuildRequest, actor: string): Promise<Estimate> {
    return estimate(await this.plan(request, actor), this.services);
  }

  mapTerm(graph: string, mapping: Mapping, actor: string): Promise<Build> {
    return this.decide(graph, actor, (ontology) => mappingOf(mapping, ontology, actor));
  }

  addTerm(graph: string, addition: Addition, actor: string): Promise<Build> {
    return this.decide(graph, actor, (ontology, { id }) => additionOf(addition, ontology, id, actor));
  }

  /** The budget is for the whole build, what it has spent included. */
  async resume(build: Build, tokenBudget: number | null): Promise<void> {
    const { builds } = this.services.store;
    checkBudget(tokenBudget);
    if (build.status === 'PAUSED' && (await builds.superseding(build)).length > 0)
      throw new UserError(
        'BAD_USER_INPUT',
        'A later build changed what this one would. Cancel it and retry it; nothing is paid for twice.',
      );
    if (!(await builds.resume(build.id, tokenBudget)))
      throw new UserError('BAD_USER_INPUT', `The build is ${build.status}, and only a PAUSED one can be resumed.`);
  }

  /** A new build of what an earlier one left undone, apart from what later builds have changed. */
  async retry(build: Build, actor: string): Promise<Build> {
    const { builds, graphs, sources } = this.services.store;
    if (!isAtRest(build) || build.status === 'PAUSED')
      throw new UserError('BAD_USER_INPUT', `The build is ${build.status}. Only one that has ended can be retried.`);
    const later = await builds.superseding(build);
    const touched = new Set(later.flatMap(({ touches }) => touches));
    const hasLanded = build.status === 'SUCCEEDED';
    const undone = (await sources.ofBuild(build.id)).filter(
      ({ name, complete }) => !touched.has(name) && !(hasLanded && complete),
    );
    const removeSources = hasLanded ? [] : build.removeSources.filter((name) => !touched.has(name));
    const { graphId, extractAgain, usesChatModel, tokenBudget } = build;
    const { ontology, termDecision } =
      hasLanded || later.some((one) => one.ontology) ? { ontology: null, termDecision: null } : build;
    if (undone.length + removeSources.length === 0 && !ontology && !termDecision)
      throw new UserError('BAD_USER_INPUT', 'The build left nothing undone that a later one has not changed.');
    return builds.create({
      graphId,
      actor,
      removeSources,
      extractAgain,
      termDecision,
      usesChatModel,
      tokenBudget,
      sources: undone,
      ontology: ontology ? await graphs.ontologyDefinition(graphId, ontology) : undefined,
      guidance: (await graphs.findById(graphId))!.guidance,
    });
  }

  private async plan(request: BuildRequest, actor: string): Promise<NewBuild> {
    const graph = await this.services.store.graphs.require(request.graph);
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
    const ontology = request.ontologyFiles?.length ? await this.definitionOf(request.ontologyFiles) : undefined;
    if (names.length === 0 && !ontology)
      throw new UserError(
        'BAD_USER_INPUT',
        'The build changes nothing. Give sources, removeSources, extractAgain or ontologyFiles.',
      );
    return {
      graphId: graph.id,
      guidance: graph.guidance,
      actor,
      removeSources,
      extractAgain,
      ontology,
      sources: [...sent, ...(await this.stored(graph, extractAgain))],
      tokenBudget: request.tokenBudget,
      usesChatModel: request.usesChatModel ?? true,
    };
  }

  private async decide(
    name: string,
    actor: string,
    decisionOf: (ontology: Ontology, graph: Graph) => TermDecision,
  ): Promise<Build> {
    const { graphs, states, builds } = this.services.store;
    const graph = await graphs.require(name);
    const termDecision = JSON.stringify(
      decisionOf(await states.ontologyOf((await graphs.version(graph.id, graph.head))!), graph),
    );
    const { id: graphId, guidance } = graph;
    return builds.create({
      graphId,
      guidance,
      actor,
      sources: [],
      removeSources: [],
      termDecision,
      usesChatModel: true,
    });
  }

  private async stored({ id: graphId, head: number }: Graph, names: string[]): Promise<Source[]> {
    if (names.length === 0) return [];
    const byName = new Map((await this.services.store.sources.all({ graphId, number })).map((one) => [one.name, one]));
    const unknown = names.find((name) => !byName.has(name));
    if (unknown !== undefined) throw new UserError('SOURCE_NOT_FOUND', noSuchSource(unknown));
    return names.map((name) => byName.get(name)!);
  }

  private definitionOf(ontology: BuiltInOntology | GivenFile[]): Promise<string> {
    return FileReader.use(this.services, (reader) => reader.ontology(ontology));
  }
}

function checkBudget(tokens?: number | null): void {
  if ((tokens ?? 0) < 0)
    throw new UserError('BAD_USER_INPUT', `The tokenBudget is ${tokens}. Give 0 or more, or none.`);
}

function checkedGuidance(guidance: string): string {
  if (guidance.length > MAX_GUIDANCE)
    throw new UserError(
      'LIMIT_EXCEEDED',
      `Guidance may have ${MAX_GUIDANCE} characters, since every call pays for it. Shorten it.`,
    );
  return guidance.split('\n').map(cleanLabel).filter(Boolean).join('\n');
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
