import { nameKey } from '../graph/words.js';
import { uniqueBy } from '../runtime/collections.js';
import { UserError } from '../runtime/user-error.js';
import type { Database } from './database.js';
import type { Answer, Mark, Prisma } from './generated/client.js';
import type { Listing } from './listing.js';
import type { Queue } from './queue.js';
import type { Signals } from './signals.js';

export type { Answer, Mark };

export type NewAnswer = Prisma.AnswerUncheckedCreateInput;

export type AnswerChange = Partial<NewAnswer>;

export class Answers {
  constructor(
    private readonly database: Database,
    private readonly queue: Queue,
    private readonly signals: Signals,
  ) {}

  /** `epoch` is the graph's when the answer was begun. A pending answer is stored together with the job that will refine it. */
  async keep(data: NewAnswer, epoch: number): Promise<Answer> {
    await this.database.requireRoom();
    const answer = await this.database.prisma.$transaction(async (transaction) => {
      // An erasure in another process ends first, or sees this answer.
      await transaction.$executeRaw`SELECT FROM "Graph" WHERE id = ${data.graphId} FOR SHARE`;
      const where = { graphId: data.graphId, number: data.version, graph: { epoch } };
      if ((await transaction.version.count({ where })) === 0)
        throw new UserError(
          'STALE_VERSION',
          'The version was erased in part, or removed, while the question was being answered. Ask again.',
        );
      const created = await transaction.answer.create({ data });
      if (created.outcome === 'PENDING') await this.queue.send('refinement', created.id, transaction);
      return created;
    });
    if (answer.outcome === 'PENDING') this.queue.wake('refinement');
    return answer;
  }

  /** Newest first. */
  list(graphId: string, actor?: string): Listing<Answer, string> {
    const { answer } = this.database.prisma;
    return {
      find: (after, take) =>
        answer.findMany({ where: { graphId, actor, id: { lt: after } }, orderBy: { id: 'desc' }, take }),
      keyOf: ({ id }) => id,
      count: () => answer.count({ where: { graphId, actor } }),
    };
  }

  /** A verdict has one mark, the last. Without one, it is taken back. */
  async mark(
    answerId: string,
    position: number,
    mark?: Pick<Mark, 'actor' | 'isRight' | 'wasSupported' | 'risk'>,
  ): Promise<void> {
    const { mark: marks } = this.database.prisma;
    if (!mark) return void (await marks.deleteMany({ where: { answerId, position } }));
    await marks.upsert({
      where: { answerId_position: { answerId, position } },
      create: { answerId, position, ...mark },
      update: { ...mark, createdAt: new Date() },
    });
  }

  marksOn(answerIds: readonly string[]): Promise<Mark[]> {
    return this.database.prisma.mark.findMany({ where: { answerId: { in: [...answerIds] } } });
  }

  /** Asking again is no new evidence, so a question has only the marks of its newest marked answer. */
  async marksOf(graphId: string, verifier: string): Promise<Mark[]> {
    const answers = await this.database.prisma.answer.findMany({
      where: { graphId, verifier, marks: { some: {} } },
      select: { question: true, request: true, marks: true },
      orderBy: { id: 'desc' },
    });
    return uniqueBy(answers, ({ question, request }) => {
      const { topics } = request as { topics?: string[] | null };
      return String([nameKey(question), ...(topics ?? []).map(nameKey).sort()]);
    }).flatMap(({ marks }) => marks);
  }

  find(id: string): Promise<Answer | null> {
    return this.database.prisma.answer.findUnique({ where: { id } });
  }

  /** An answer that has ended never changes. */
  async update(id: string, data: AnswerChange): Promise<void> {
    await this.database.prisma.answer.updateMany({ where: { id, outcome: 'PENDING' }, data });
    this.signals.raise(id);
  }

  /** Event n is round n. The event after the last round is the finished answer. */
  follow(id: string, after = 0): AsyncIterableIterator<{ number: number; answer: Answer }> {
    return this.signals.follow(id, async () => {
      const answer = await this.find(id);
      if (!answer) return { events: [], ended: true };
      const ended = answer.outcome !== 'PENDING';
      const events = [];
      while (after < (answer.rounds as unknown[]).length + Number(ended)) events.push({ number: ++after, answer });
      return { events, ended };
    });
  }
}
