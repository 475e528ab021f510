import { isDeepStrictEqual } from 'node:util';
import { checkedGuidance } from '../construct/extract/guidance.js';
import { anchorsOf } from '../graph/decision.js';
import { cleanLabel } from '../graph/extraction.js';
import type { BuiltInOntology, Ontology, OntologyDefinition, TermDecision } from '../ontology/ontology.js';
import { upsert } from '../runtime/collections.js';
import { digest } from '../runtime/digest.js';
import { UserError } from '../runtime/user-error.js';
import { isAtRest, type Build } from '../store/builds.js';
import { digestOf, type GivenFile } from '../store/files.js';
import type { Graph, Version } from '../store/graphs.js';
import { checkBudget, contentOf, definitionOf, type BuildRequest, type Content, type Write } from './build-request.js';
import type { Services } from './build-run.js';
import type { Change } from './changes/change.js';
import { decide } from './changes/decide.js';
import { estimate, type Estimate } from './estimate.js';
import { leftUndone } from './left-undone.js';
import { additionOf, mappingOf, type Addition, type Mapping } from './changes/terms.js';
import { checkedHead } from './version/plan.js';

const MAX_REASON = 2000;

/** Creates graphs, and turns requests to change them into builds. */
export class Builder {
  private readonly builtIn = new Map<BuiltInOntology, Promise<string>>();

  constructor(private readonly services: Services) {}

  async createGraph(
    name: string,
    ontology: BuiltInOntology | GivenFile[],
    actor: string,
    { guidance = '', review = false } = {},
  ): Promise<Graph> {
    return this.services.store.graphs.create(name, await definitionOf(ontology, this.services), actor, {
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
    return this.submit(asked, actor, (graph) => contentOf(request, graph, this.services));
  }

  /** A graph that does not exist yet is estimated as an empty one. */
  async estimate(request: BuildRequest, actor: string, guidance?: string | null): Promise<Estimate> {
    const { graphs } = this.services.store;
    const needsGraph = request.removeSources?.length || request.extractAgain?.length;
    const graph = await (needsGraph ? graphs.require(request.graph) : graphs.find(request.graph));
    const content = await contentOf(request, graph ?? { id: '', head: 0 }, this.services);
    const asked = {
      usesChatModel: true,
      ...content,
      actor,
      guidance: checkedGuidance(guidance ?? graph?.guidance ?? ''),
    };
    return estimate({ ...asked, graphId: graph?.id ?? '' }, this.services);
  }

  /** People's decisions on its terms make no difference. */
  async isBuiltIn({ definition }: Ontology, name: BuiltInOntology): Promise<boolean> {
    const read = (): Promise<string> =>
      definitionOf(name, this.services).catch((error) => (this.builtIn.delete(name), Promise.reject(error)));
    const builtIn = JSON.parse(await upsert(this.builtIn, name, read)) as OntologyDefinition;
    return (['open', 'types', 'predicates'] as const).every((part) =>
      isDeepStrictEqual(definition[part], builtIn[part]),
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

  async retry(build: Build, actor: string): Promise<Build> {
    const { store } = this.services;
    if (!isAtRest(build) || build.status === 'PAUSED')
      throw new UserError('BAD_USER_INPUT', `The build is ${build.status}. Only one that has ended can be retried.`);
    if (build.dryRun)
      throw new UserError('BAD_USER_INPUT', 'The build was a dry run. Send its request again, without dryRun.');
    return store.builds.create({ ...(await leftUndone(build, store)), actor });
  }

  /** All of `request` counts in telling a retry from another use of its key. */
  private async submit(
    request: Write,
    actor: string,
    contentAt: (graph: Graph, head: Version) => Promise<Content>,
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
          ...(await contentAt(graph, await checkedHead(store, graph, { expectedHead, actor }))),
          graphId: graph.id,
          guidance: graph.guidance,
          actor,
          expectedHead,
          idempotencyKey,
          requestDigest,
          dryRun: request.dryRun ?? false,
        }))
      );
    } catch (error) {
      // The request's twin may have got in between.
      return (await earlier()) ?? Promise.reject(error);
    }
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
}

function checkedReason(given: string): string {
  const reason = cleanLabel(given);
  if (reason && reason.length <= MAX_REASON) return reason;
  throw new UserError(
    'BAD_USER_INPUT',
    `A reason needs 1 to ${MAX_REASON} characters. Say why, for whoever audits this.`,
  );
}
