import PQueue from 'p-queue';
import { cleanLabel } from '../graph/extraction.js';
import type { BuiltInOntology } from '../ontology/import.js';
import { upsert } from '../runtime/collections.js';
import { log } from '../runtime/log.js';
import type { NamedFile } from '../runtime/text-file.js';
import { startThread } from '../runtime/threads.js';
import { quoted, UserError } from '../runtime/user-error.js';
import { hasEnded, type Build } from '../store/builds.js';
import type { Graph } from '../store/graphs.js';
import { BuildRun, type Services } from './build-run.js';
import type { BuildFunctions } from './build.worker.js';
import { Cancelled, commitVersion } from './commit-version.js';
import { readSources } from './read-sources.js';

export interface BuildRequest {
  graph: string;
  sources?: NamedFile[];
  removeSources?: string[];
  ontologyFiles?: NamedFile[];
  /** False keeps the chat model out of it, whatever is configured. */
  usesChatModel?: boolean;
}

const THREAD = 'jobs/build.worker.js';
const BUILDS_AT_ONCE = 4;
const MAX_ATTEMPTS = 25;
const MAX_NAME_LENGTH = 500;
const MAX_SOURCES = 10_000;

/** Creates graphs, and changes them by builds: durable jobs that each make one version, or none. */
export class Builder {
  private readonly running = new Map<string, AbortController>();
  private readonly turns = new Map<string, PQueue>();
  private stopping = false;

  constructor(private readonly services: Services) {}

  work(): Promise<void> {
    return this.services.store.queue.work('build', BUILDS_AT_ONCE, (id) => this.run(id));
  }

  /** The builds in hand go on at the next start. */
  stop(): void {
    this.stopping = true;
    for (const controller of this.running.values()) controller.abort(new Error('The server is stopping.'));
  }

  async createGraph(name: string, ontology: BuiltInOntology | NamedFile[], actor: string): Promise<Graph> {
    return this.services.store.graphs.create(name, await definitionOf(ontology), actor);
  }

  async start(request: BuildRequest, actor: string): Promise<Build> {
    const { graphs, builds } = this.services.store;
    const graph = await graphs.require(request.graph);
    const sources = (request.sources ?? []).map(({ name, bytes }) => ({ name: cleanLabel(name), bytes }));
    const removeSources = (request.removeSources ?? []).map(cleanLabel);
    const names = [...sources.map(({ name }) => name), ...removeSources];
    checkNames(names);
    const ontology = request.ontologyFiles?.length ? await definitionOf(request.ontologyFiles) : undefined;
    if (names.length === 0 && !ontology)
      throw new UserError('BAD_USER_INPUT', 'The build changes nothing. Give sources, removeSources or ontologyFiles.');
    return builds.create({
      graphId: graph.id,
      actor,
      sources,
      removeSources,
      ontology,
      usesChatModel: request.usesChatModel ?? true,
    });
  }

  /** A build that has ended stays as it is. */
  async cancel(id: string): Promise<void> {
    await this.services.store.builds.abandon(id, 'CANCELLED');
    this.running.get(id)?.abort(new Cancelled());
  }

  private async run(id: string): Promise<void> {
    const { builds } = this.services.store;
    const controller = new AbortController();
    this.running.set(id, controller);
    try {
      const build = await builds.find(id);
      if (this.stopping) throw new Error('The server is stopping.');
      if (!build || hasEnded(build) || (await builds.postponeIfBlocked(build)) || !(await builds.begin(id))) return;
      if (build.attempts >= MAX_ATTEMPTS) {
        throw new UserError(
          'LIMIT_EXCEEDED',
          `The server stopped ${MAX_ATTEMPTS} times under this build. Give it more memory, or send fewer sources at once.`,
        );
      }
      await this.execute(new BuildRun(build, this.services, controller.signal));
    } catch (error) {
      if (this.stopping) throw error;
      if (controller.signal.aborted || error instanceof Cancelled) return;
      if (!(error instanceof UserError)) log.error(`The build ${id} failed`, error);
      const { code, message } =
        error instanceof UserError
          ? error
          : {
              code: 'INTERNAL_SERVER_ERROR',
              message: "The build failed, and changed nothing. The server's log has the cause.",
            };
      await builds.abandon(id, 'FAILED', { code, message });
    } finally {
      this.running.delete(id);
    }
  }

  private async execute(run: BuildRun): Promise<void> {
    // The thread can call the host only once the build has the graph's turn.
    const host = {};
    const thread = startThread<BuildFunctions>(THREAD, host);
    run.signal.addEventListener('abort', () => void thread.stop());
    try {
      const read = await readSources(run, thread);
      const turns = upsert(this.turns, run.build.graphId, () => new PQueue({ concurrency: 1 }));
      await turns.add(() => commitVersion(run, read, thread, host));
    } finally {
      await thread.stop();
    }
  }
}

async function definitionOf(ontology: BuiltInOntology | NamedFile[]): Promise<string> {
  const thread = startThread<BuildFunctions>(THREAD);
  try {
    return await thread.call.ontology(ontology);
  } finally {
    await thread.stop();
  }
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
