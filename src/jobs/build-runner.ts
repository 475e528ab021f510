import { log } from '../runtime/log.js';
import { metrics } from '../runtime/metrics.js';
import { UserError } from '../runtime/user-error.js';
import { haltOf, isAtRest } from '../store/builds.js';
import { explained } from '../store/failures.js';
import { lockOf } from '../store/queue.js';
import { TurnLost } from '../store/turn.js';
import { BuildRun, type Services } from './build-run.js';
import { extractPassages } from './extract-passages.js';
import { readSources } from './read-sources.js';
import type { Turns } from './turns.js';
import { Cancelled, commitVersion } from './version/commit.js';

const BUILDS_AT_ONCE = 4;
const MAX_ATTEMPTS = 25;

/** The build goes on later, here or in another process. */
class Interrupted extends Error {}

const FAILED = {
  code: 'INTERNAL_SERVER_ERROR',
  message: "The build failed, and changed nothing. The server's log has the cause.",
};

/** Runs builds: durable jobs that each make one version, or none. */
export class BuildRunner {
  private readonly running = new Set<AbortController>();
  private stopping = false;

  constructor(
    private readonly services: Services,
    private readonly turns: Turns,
  ) {}

  async work(): Promise<void> {
    const { queue, database, caches } = this.services.store;
    // Without its locks, or after a restore, what a build in hand has read is no longer so.
    database.peers.on('lost', () => this.interrupt());
    caches.push({ forget: (graphId) => graphId || this.interrupt() });
    await queue.work('build', BUILDS_AT_ONCE, (id) => this.watched(id, (signal) => this.run(id, signal)));
    if (!database.embedded && this.services.chat) await queue.work('help', 1, (id) => this.help(id));
  }

  stop(): void {
    this.stopping = true;
    this.interrupt();
  }

  private interrupt(): void {
    for (const controller of this.running) controller.abort(new Interrupted());
  }

  /** The signal aborts when the build is interrupted, or ended by anyone. */
  private async watched(id: string, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    if (this.stopping) throw new Interrupted();
    const [{ builds, signals }, controller] = [this.services.store, new AbortController()];
    const stop = signals.on(
      haltOf(id),
      () =>
        void builds.find(id).then(
          (build) => (!build || isAtRest(build)) && controller.abort(new Cancelled()),
          () => {},
        ),
    );
    this.running.add(controller);
    await work(controller.signal).finally(() => (stop(), this.running.delete(controller)));
  }

  private async run(id: string, signal: AbortSignal): Promise<void> {
    const { builds, database, erasures } = this.services.store;
    let run: BuildRun | undefined;
    try {
      const build = await builds.find(id);
      if (!build || isAtRest(build) || (await builds.postponeIfBlocked(build)) || !(await builds.begin(id))) return;
      if (build.attempts >= MAX_ATTEMPTS)
        throw new UserError(
          'LIMIT_EXCEEDED',
          `The server stopped ${MAX_ATTEMPTS} times under this build. Give it more memory, or send fewer sources at once.`,
        );
      const own = (run = new BuildRun(build, this.services, signal));
      const read = await readSources(own);
      await this.turns.at(build.graphId, () => commitVersion(own, read));
      this.ended(id, 'SUCCEEDED');
      if (build.change) await erasures.scrub();
    } catch (error) {
      await database.peers.ping();
      const known = explained(error);
      if (signal.reason instanceof Interrupted || error instanceof TurnLost || known?.code === 'UNAVAILABLE')
        throw error;
      if (signal.aborted || error instanceof Cancelled) return this.ended(id, 'CANCELLED');
      if (run?.budget?.isSpent) {
        const message = `The next call would pass the budget of ${run.build.tokenBudget} tokens. What was paid for is kept. Go on with resumeGraphBuild.`;
        await builds.halt(id, 'PAUSED', { code: 'BUDGET_SPENT', message });
        return this.ended(id, 'PAUSED');
      }
      if (!known) log.error('A build failed', error, { buildId: id });
      const { code, message } = known ?? FAILED;
      await builds.halt(id, 'FAILED', { code, message });
      this.ended(id, 'FAILED');
    }
  }

  /** Extracts passages for a build that another job runs. What a failure leaves undone falls back to that job. */
  private help(jobId: string): Promise<void> {
    const [[id], { builds, passages }] = [jobId.split(' '), this.services.store];
    return this.watched(id, async (signal) => {
      const build = await builds.find(id);
      if (!build || isAtRest(build)) return;
      await passages.callHelp(id);
      const run = new BuildRun(build, this.services, signal);
      await run
        .chatProfile()
        .then(() => extractPassages(run, lockOf('help', jobId), async () => {}))
        .catch((error: unknown) => signal.aborted || log.error('A helper gave up', error, { buildId: id }));
    });
  }

  private ended(buildId: string, status: string): void {
    metrics.builds.inc({ status });
    log.info('Build', { buildId, status });
  }
}
