import { log } from '../runtime/log.js';
import { UserError } from '../runtime/user-error.js';
import { isAtRest } from '../store/builds.js';
import { BuildRun, type Services } from './build-run.js';
import { readSources } from './read-sources.js';
import type { Turns } from './turns.js';
import { Cancelled, commitVersion } from './version/commit.js';

const BUILDS_AT_ONCE = 4;
const MAX_ATTEMPTS = 25;

class Abandoned extends Error {}

/** Runs builds: durable jobs that each make one version, or none. */
export class BuildRunner {
  private readonly running = new Map<string, AbortController>();
  private stopping = false;

  constructor(
    private readonly services: Services,
    private readonly turns: Turns,
  ) {}

  work(): Promise<void> {
    return this.services.store.queue.work('build', BUILDS_AT_ONCE, (id) => this.run(id));
  }

  /** The builds in hand go on at the next start. */
  stop(): void {
    this.stopping = true;
    for (const controller of this.running.values()) controller.abort(new Error('The server is stopping.'));
  }

  /** A build that has ended stays as it is. */
  async cancel(id: string): Promise<void> {
    await this.services.store.builds.halt(id, 'CANCELLED');
    this.running.get(id)?.abort(new Cancelled());
  }

  async cancelAll(graphId: string): Promise<void> {
    for (const id of await this.services.store.builds.unfinished(graphId)) await this.cancel(id);
  }

  /** After a restore, what the builds in hand have read is no longer so. Those that the backup has are run again. */
  abandonAll(): void {
    for (const controller of this.running.values()) controller.abort(new Abandoned());
  }

  private async run(id: string): Promise<void> {
    const { builds } = this.services.store;
    const controller = new AbortController();
    this.running.set(id, controller);
    let run: BuildRun | undefined;
    try {
      const build = await builds.find(id);
      if (this.stopping) throw new Error('The server is stopping.');
      if (!build || isAtRest(build) || (await builds.postponeIfBlocked(build)) || !(await builds.begin(id))) return;
      if (build.attempts >= MAX_ATTEMPTS) {
        throw new UserError(
          'LIMIT_EXCEEDED',
          `The server stopped ${MAX_ATTEMPTS} times under this build. Give it more memory, or send fewer sources at once.`,
        );
      }
      await this.execute((run = new BuildRun(build, this.services, controller.signal)));
    } catch (error) {
      if (this.stopping || controller.signal.reason instanceof Abandoned) throw error;
      if (controller.signal.aborted || error instanceof Cancelled) return;
      if (run?.budget?.isSpent) {
        const message = `The next call would pass the budget of ${run.build.tokenBudget} tokens. What was paid for is kept. Go on with resumeGraphBuild.`;
        return await builds.halt(id, 'PAUSED', { code: 'BUDGET_SPENT', message });
      }
      if (!(error instanceof UserError)) log.error(`The build ${id} failed`, error);
      const { code, message } =
        error instanceof UserError
          ? error
          : {
              code: 'INTERNAL_SERVER_ERROR',
              message: "The build failed, and changed nothing. The server's log has the cause.",
            };
      await builds.halt(id, 'FAILED', { code, message });
    } finally {
      this.running.delete(id);
    }
  }

  private async execute(run: BuildRun): Promise<void> {
    const read = await readSources(run);
    await this.turns.at(run.build.graphId, () => commitVersion(run, read));
    if (run.build.change) await this.services.store.erasures.scrub();
  }
}
