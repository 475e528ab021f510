import type { Database } from './database.js';
import type { Answer, Prisma } from './generated/client.js';
import type { Queue } from './queue.js';
import type { Signals } from './signals.js';

export type { Answer };

export type NewAnswer = Prisma.AnswerUncheckedCreateInput;

export type AnswerChange = Partial<NewAnswer>;

export class Answers {
  constructor(
    private readonly database: Database,
    private readonly queue: Queue,
    private readonly signals: Signals,
  ) {}

  keep(data: NewAnswer): Promise<Answer> {
    return this.database.prisma.answer.create({ data });
  }

  /** Stores a pending answer together with the job that will refine it. */
  async enqueue(data: NewAnswer): Promise<Answer> {
    const answer = await this.database.prisma.$transaction(async (transaction) => {
      const created = await transaction.answer.create({ data });
      await this.queue.send('refinement', created.id, transaction);
      return created;
    });
    this.queue.wake('refinement');
    return answer;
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
      const answer = (await this.find(id))!;
      const ended = answer.outcome !== 'PENDING';
      const events = [];
      while (after < (answer.rounds as unknown[]).length + Number(ended)) events.push({ number: ++after, answer });
      return { events, ended };
    });
  }
}
