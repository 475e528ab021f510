import { checkedGuidance } from '../construct/extract/guidance.js';
import { FORMATS } from '../formats/formats.js';
import { anchorsOf } from '../graph/decision.js';
import { cleanLabel } from '../graph/extraction.js';
import type { BuiltInOntology, Ontology, TermDecision } from '../ontology/ontology.js';
import { digest } from '../runtime/digest.js';
import { quoted, UserError } from '../runtime/user-error.js';
import { isAtRest, type Build, type NewBuild } from '../store/builds.js';
import { digestOf, type GivenFile } from '../store/files.js';
import type { Graph, Version } from '../store/graphs.js';
import type { Source } from '../store/sources.js';
import type { Services } from './build-run.js';
import type { Change } from './changes/change.js';
import { decide } from './changes/decide.js';
import { estimate, type Estimate } from './estimate.js';
import { FileReader } from './file-reader.js';
import { additionOf, mappingOf, type Addition, type Mapping } from './changes/terms.js';
import { checkedHead, noSuchSource } from './version/plan.js';

/** What any change to a graph may say beside its content. */
export interface Write {
  graph: string;
  expectedHead?: number | null;
  idempotencyKey?: string | null;
  dryRun?: boolean | null;
}

type Content = Omit<NewBuild, 'graphId' | 'actor' | 'guidance' | 'usesChatModel'> & { usesChatModel?: boolean };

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
const MAX_REASON = 2000;

export const SOURCE_EXTENSIONS = FORMATS.flatMap(({ extensions }) => extensions);

/** Creates graphs, and turns requests to change them into builds. */
export class Builder {
  constructor(private readonly services: Services) {}

  async createGraph(
    name: string,
    ontology: BuiltInOntology | GivenFile[],
    actor: string,
    { guidance = '', review = false } = {},
  ): Promise<Graph> {
    return this.services.store.graphs.create(name, await this.definitionOf(ontology), actor, {
      guidance: checkedGuidance(guidance),
      review,
    });
  }

  async setGuidance(graph: string, guidance: string): Promise<Graph> {
    const { graphs } = this.services.store;
    return graphs.update((await graphs.require(graph)).id, { guidance: checkedGuidance(guidance) });
  }

  start(request: BuildRequest, actor: string): Promise<Build> {
    if (request.dryRun && (request.sources?.length || request.extractAgain?.length))
      throw new UserError(
        'BAD_USER_INPUT',
        'A dry run reads no sources. Use estimateGraphBuild for their cost, or a graph under review to see their facts first.',
      );
    const identity = (files: GivenFile[] = []): string[][] => files.map((file) => [file.name, digestOf(file)]);
    const asked = { ...request, sources: identity(request.sources), ontologyFiles: identity(request.ontologyFiles) };
    return this.submit(asked, actor, (graph) => this.contentOf(request, graph));
  }

  async estimate(request: BuildRequest, actor: string): Promise<Estimate> {
    const graph = await this.services.store.graphs.require(request.graph);
    const content = await this.contentOf(request, graph);
    return estimate(
      { usesChatModel: true, ...content, graphId: graph.id, guidance: graph.guidance, actor },
      this.services,
    );
  }

  mapTerm(request: Write & Mapping, actor: string): Promise<Build> {
    return this.decideTerm(request, actor, (ontology) => mappingOf(request, ontology, actor));
  }

  addTerm(request: Write & Addition, actor: string): Promise<Build> {
    return this.decideTerm(request, actor, (ontology, { id }) => additionOf(request, ontology, id, actor));
  }

  /** Refuses at once a change that cannot be made at the head. `changeOf` is not asked again for a retry. */
  change(request: Write, actor: string, changeOf: (graph: Graph) => Change | Promise<Change>): Promise<Build> {
    const { store } = this.services;
    return this.submit(request, actor, async (graph, head) => {
      const given = await changeOf(graph);
      const change = 'reason' in given ? { ...given, reason: checkedReason(given.reason) } : given;
      const { made = [] } = await decide(change, { store, graph, head, actor });
      // Decisions on one entity land in the order they were sent.
      const entities = made.flatMap((decision) =>
        decision.kind === 'EDIT' ? [] : anchorsOf(decision).map(({ iri }) => `\n${digest(iri)}`),
      );
      return {
        sources: [],
        removeSources: [],
        change: JSON.stringify(change),
        alsoTouches: change.kind === 'ERASE' ? [change.source] : entities,
      };
    });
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
    if (build.dryRun)
      throw new UserError('BAD_USER_INPUT', 'The build was a dry run. Send its request again, without dryRun.');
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

  /** All of `request` counts in telling a retry from another use of its key. */
  private async submit(
    request: Write,
    actor: string,
    contentOf: (graph: Graph, head: Version) => Promise<Content>,
  ): Promise<Build> {
    const { store } = this.services;
    const { expectedHead, idempotencyKey } = request;
    if (typeof idempotencyKey === 'string' && !/^[!-~ ]{1,200}$/.test(idempotencyKey))
      throw new UserError('BAD_USER_INPUT', 'An idempotencyKey has 1 to 200 ASCII characters. A UUID will do.');
    const graph = await store.graphs.require(request.graph);
    const requestDigest = idempotencyKey ? digest([actor, request]) : undefined;
    const earlier = async (): Promise<Build | null> => {
      const build = idempotencyKey ? await store.builds.findByKey(graph.id, idempotencyKey) : null;
      if (!build || build.requestDigest === requestDigest) return build;
      throw new UserError(
        'IDEMPOTENCY_CONFLICT',
        'That idempotencyKey came with another request before. Give each request a key of its own.',
      );
    };
    try {
      return (
        (await earlier()) ??
        (await store.builds.create({
          usesChatModel: true,
          ...(await contentOf(graph, await checkedHead(store, graph, { expectedHead, actor }))),
          ...{
            graphId: graph.id,
            guidance: graph.guidance,
            actor,
            expectedHead,
            idempotencyKey,
            requestDigest,
            dryRun: request.dryRun ?? false,
          },
        }))
      );
    } catch (error) {
      // The request's twin may have got in between.
      return (await earlier()) ?? Promise.reject(error);
    }
  }

  private async contentOf(request: BuildRequest, graph: Graph): Promise<Content> {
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
      removeSources,
      extractAgain,
      ontology,
      sources: [...sent, ...(await this.stored(graph, extractAgain))],
      tokenBudget: request.tokenBudget,
      usesChatModel: request.usesChatModel ?? true,
    };
  }

  private decideTerm(
    request: Write,
    actor: string,
    decisionOf: (ontology: Ontology, graph: Graph) => TermDecision,
  ): Promise<Build> {
    return this.submit(request, actor, async (graph, head) => {
      const termDecision = JSON.stringify(decisionOf(await this.services.store.states.ontologyOf(head), graph));
      return { sources: [], removeSources: [], termDecision };
    });
  }

  private async stored({ id: graphId, head: number }: Graph, names: string[]): Promise<Source[]> {
    if (names.length === 0) return [];
    const byName = new Map(
      (await this.services.store.sources.named({ graphId, number }, names)).map((one) => [one.name, one]),
    );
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

function checkedReason(given: string): string {
  const reason = cleanLabel(given);
  if (reason && reason.length <= MAX_REASON) return reason;
  throw new UserError(
    'BAD_USER_INPUT',
    `A reason needs 1 to ${MAX_REASON} characters. Say why, for whoever audits this.`,
  );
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
