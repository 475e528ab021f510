import { perTick } from '../runtime/per-tick.js';
import type { Database, Transaction } from './database.js';
import type { Build, BuildEvent, BuildProblem, BuildStage, BuildStatus, Prisma } from './generated/client.js';
import { keepOntology } from './graphs.js';
import type { Listing } from './listing.js';
import type { Queue } from './queue.js';
import type { Signals } from './signals.js';
import { keepSource, type NewSource } from './sources.js';

export type { Build, BuildEvent, BuildProblem, BuildStage, BuildStatus };

export interface NewBuild {
  graphId: string;
  actor: string;
  sources: NewSource[];
  removeSources: string[];
  /** A definition as JSON. */
  ontology?: string;
  extractAgain?: string[];
  termDecision?: string | null;
  change?: string;
  /** What else it must not pass an earlier build on. */
  alsoTouches?: string[];
  expectedHead?: number | null;
  idempotencyKey?: string | null;
  requestDigest?: string;
  dryRun?: boolean;
  guidance: string;
  usesChatModel: boolean;
  tokenBudget?: number | null;
}

export type Progress = Pick<BuildEvent, 'stage' | 'done' | 'total'>;

export interface Problem {
  source?: string;
  code: string;
  message: string;
}

const ACTIVE: BuildStatus[] = ['QUEUED', 'RUNNING'];

/** It has ended, or waits for a larger budget. */
export const isAtRest = ({ status }: { status: BuildStatus }): boolean => !ACTIVE.includes(status);

/** Builds whose order with this one matters, since they change the same file or the ontology. */
const overlapping = ({ graphId, touches, ontology, termDecision }: Build): Prisma.BuildWhereInput => ({
  graphId,
  dryRun: false,
  OR: [
    { touches: { hasSome: touches } },
    ...(ontology || termDecision ? [{ ontology: { not: null } }, { termDecision: { not: null } }] : []),
  ],
});

/** Raised when a build has been ended from outside. */
export const haltOf = (id: string): string => `halt ${id}`;

export class Builds {
  private readonly shared = perTick<{ build: Build | null; events: BuildEvent[] }>();

  constructor(
    private readonly database: Database,
    private readonly queue: Queue,
    private readonly signals: Signals,
  ) {}

  /** The build, its files and its job are stored together, before anything is acknowledged. */
  async create({ sources, ontology: definition, alsoTouches = [], ...rest }: NewBuild): Promise<Build> {
    await this.database.requireRoom(
      sources.reduce((sum, source) => sum + ('bytes' in source ? source.bytes.length : 0), 0),
    );
    const build = await this.database.prisma.$transaction(async (transaction) => {
      const ontology = definition && (await keepOntology(transaction, rest.graphId, definition));
      const touches = [...sources.map(({ name }) => name), ...rest.removeSources, ...alsoTouches];
      const events = { create: { status: 'QUEUED', stage: 'READ', done: 0, total: sources.length } } as const;
      const created = await transaction.build.create({ data: { ...rest, touches, ontology, events } });
      for (const source of sources) await keepSource(transaction, created, source);
      await this.queue.send('build', created.id, transaction);
      return created;
    });
    this.queue.wake('build');
    return build;
  }

  find(id: string): Promise<Build | null> {
    return this.database.prisma.build.findUnique({ where: { id } });
  }

  findByKey(graphId: string, idempotencyKey: string): Promise<Build | null> {
    return this.database.prisma.build.findUnique({ where: { graphId_idempotencyKey: { graphId, idempotencyKey } } });
  }

  async unfinished(graphId: string): Promise<string[]> {
    const found = await this.database.prisma.build.findMany({
      where: { graphId, status: { in: [...ACTIVE, 'PAUSED'] } },
      select: { id: true },
    });
    return found.map(({ id }) => id);
  }

  /** Newest first. */
  list(graphId: string, status?: BuildStatus): Listing<Build, number> {
    const { build } = this.database.prisma;
    return {
      find: (after, take) =>
        build.findMany({ where: { graphId, status, serial: { lt: after } }, orderBy: { serial: 'desc' }, take }),
      keyOf: ({ serial }) => serial,
      count: () => build.count({ where: { graphId, status } }),
    };
  }

  /** The later builds that changed, or are about to change, something that this one does. */
  superseding(build: Build): Promise<Build[]> {
    const status = { in: [...ACTIVE, 'SUCCEEDED' as const] };
    return this.database.prisma.build.findMany({
      where: { ...overlapping(build), serial: { gt: build.serial }, status },
    });
  }

  /** Builds that overlap land in the order they were sent. True if this one must wait. */
  async postponeIfBlocked(build: Build): Promise<boolean> {
    const { prisma } = this.database;
    const { id, serial } = build;
    const blocked =
      (await prisma.build.count({ where: { ...overlapping(build), serial: { lt: serial }, status: { in: ACTIVE } } })) >
      0;
    if (blocked) await prisma.$transaction((transaction) => this.queue.send('build', id, transaction, 1));
    return blocked;
  }

  /** What an interrupted attempt reported is dropped, since this one will find it again. False if the build has ended. */
  begin(id: string): Promise<boolean> {
    return this.database.prisma.$transaction(async (transaction) => {
      const data = { status: 'RUNNING', attempts: { increment: 1 }, heldOutFacts: 0 } as const;
      const { count } = await transaction.build.updateMany({ where: { id, status: { in: ACTIVE } }, data });
      if (count > 0) await transaction.buildProblem.deleteMany({ where: { buildId: id } });
      return count > 0;
    });
  }

  async report(id: string, { stage, done, total }: Progress): Promise<void> {
    await this.database.prisma.$executeRaw`
      INSERT INTO "BuildEvent" ("buildId", status, stage, done, total)
      SELECT id, status, ${stage}::"BuildStage", ${done}, ${total} FROM "Build" WHERE id = ${id} AND status = 'RUNNING'
      FOR NO KEY UPDATE`;
    this.signals.raise(id);
  }

  async addProblems(buildId: string, problems: Problem[]): Promise<void> {
    if (problems.length > 0)
      await this.database.prisma.buildProblem.createMany({
        data: problems.map((problem) => ({ ...problem, buildId })),
      });
  }

  async countHeldOut(id: string, increment: number): Promise<void> {
    if (increment > 0)
      await this.database.prisma.build.updateMany({ where: { id }, data: { heldOutFacts: { increment } } });
  }

  /** Queues a paused build again. False if it was not paused. */
  async resume(id: string, tokenBudget: number | null): Promise<boolean> {
    const resumed = await this.database.prisma.$transaction(async (transaction) => {
      const data = { status: 'QUEUED', tokenBudget, attempts: 0 } as const;
      if ((await transaction.build.updateMany({ where: { id, status: 'PAUSED' }, data })).count === 0) return false;
      await transaction.buildEvent.create({
        data: { buildId: id, status: 'QUEUED', stage: 'READ', done: 0, total: 0 },
      });
      await this.queue.send('build', id, transaction);
      return true;
    });
    this.queue.wake('build');
    return resumed;
  }

  /** Ends or pauses a build and writes its event, within a transaction. False if it had already ended, or `attempts` is out of date. */
  async finish(
    transaction: Transaction,
    id: string,
    status: BuildStatus,
    { attempts, ...result }: { version?: number; preview?: object; attempts?: number } = {},
  ): Promise<boolean> {
    const { count } = await transaction.build.updateMany({
      where: { id, attempts, status: { in: status === 'CANCELLED' ? [...ACTIVE, 'PAUSED'] : ACTIVE } },
      data: { status, ...result },
    });
    if (count === 0) return false;
    const { stage, done, total }: Progress =
      status === 'SUCCEEDED'
        ? { stage: 'COMMIT', done: 1, total: 1 }
        : await transaction.buildEvent.findFirstOrThrow({ where: { buildId: id }, orderBy: { id: 'desc' } });
    await transaction.buildEvent.create({ data: { buildId: id, status, stage, done, total } });
    return true;
  }

  async halt(id: string, status: 'FAILED' | 'CANCELLED' | 'PAUSED', problem?: Problem): Promise<void> {
    await this.database.prisma.$transaction(async (transaction) => {
      const ended = await this.finish(transaction, id, status);
      if (ended) await transaction.passage.deleteMany({ where: { buildId: id } });
      if (ended && problem) await transaction.buildProblem.create({ data: { ...problem, buildId: id } });
    });
    for (const signal of [id, haltOf(id)]) this.signals.raise(signal);
  }

  problems(buildId: string): Listing<BuildProblem, number> {
    const { buildProblem } = this.database.prisma;
    return {
      find: (after, take) =>
        buildProblem.findMany({ where: { buildId, id: { gt: after } }, orderBy: { id: 'asc' }, take }),
      keyOf: ({ id }) => id,
      count: () => buildProblem.count({ where: { buildId } }),
    };
  }

  /** The events after a cursor, then live ones, until the build ends or pauses. */
  follow(buildId: string, after = 0): AsyncIterableIterator<BuildEvent> {
    return this.signals.follow(buildId, async () => {
      const { build, events } = await this.shared(`${buildId} ${after}`, async () => ({
        // The status is read first: once it says ended, the final event is there to be read.
        build: await this.find(buildId),
        events: await this.database.prisma.buildEvent.findMany({
          where: { buildId, id: { gt: after } },
          orderBy: { id: 'asc' },
        }),
      }));
      after = events.at(-1)?.id ?? after;
      return { events, ended: !build || (events.length > 0 ? isAtRest(events.at(-1)!) : isAtRest(build)) };
    });
  }
}
