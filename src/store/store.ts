import { log } from '../runtime/log.js';
import { Answers } from './answers.js';
import { Builds } from './builds.js';
import { Corrections } from './corrections.js';
import { openDatabase, type Database, type Place } from './database.js';
import { Erasures } from './erasures.js';
import { Files } from './files.js';
import { Graphs } from './graphs.js';
import { Keys } from './keys.js';
import { Passages } from './passages.js';
import { Provenance } from './provenance.js';
import { Queue } from './queue.js';
import { Signals } from './signals.js';
import { Sources } from './sources.js';
import { Spending } from './spending.js';
import { States } from './states.js';

const SWEEP_EVERY_MS = 600_000;

const FORGET = 'forget ';

/** All that is kept. */
export class Store {
  /** What else keeps something of a graph in memory. The empty id stands for all graphs. */
  readonly caches: { forget(graphId: string): void }[] = [];
  readonly graphs: Graphs;
  readonly states: States;
  readonly files: Files;
  readonly sources: Sources;
  readonly provenance: Provenance;
  readonly corrections: Corrections;
  readonly erasures: Erasures;
  readonly builds: Builds;
  readonly spending: Spending;
  readonly answers: Answers;
  readonly passages: Passages;
  readonly keys: Keys;
  private readonly sweeper: NodeJS.Timeout;

  private constructor(
    readonly database: Database,
    readonly signals: Signals,
    readonly queue: Queue,
  ) {
    database.peers
      .on('message', (text) => text.startsWith(FORGET) && this.drop(text.slice(FORGET.length)))
      .on('back', () => this.drop(''));
    this.passages = new Passages(database, queue);
    this.keys = new Keys(database, signals);
    this.graphs = new Graphs(database);
    this.files = new Files(database);
    this.sweeper = setInterval(
      () => void this.files.sweep().catch((error) => log.error('Unused files were not deleted', error)),
      SWEEP_EVERY_MS,
    );
    this.sources = new Sources(database);
    this.provenance = new Provenance(database);
    this.states = new States(database, this.graphs, this.sources, this.provenance);
    this.corrections = new Corrections(database, this.signals);
    this.erasures = new Erasures(database);
    this.builds = new Builds(database, queue, this.signals);
    this.spending = new Spending(database);
    this.answers = new Answers(database, queue, this.signals);
  }

  static async open(place: Place): Promise<Store> {
    const database = await openDatabase(place);
    const signals = new Signals(database.peers);
    return new Store(database, signals, await Queue.open(database, signals));
  }

  /** In every process, for a graph whose past has changed or that is gone. Without an id, for all. */
  forget(graphId = ''): void {
    this.drop(graphId);
    this.database.peers.tell(FORGET + graphId);
  }

  /** Gives a job to the unfinished work that a restore brought. */
  async requeue(): Promise<void> {
    await this.database.prisma.$transaction(async (transaction) => {
      for (const { id } of await transaction.build.findMany({ where: { status: { in: ['QUEUED', 'RUNNING'] } } }))
        await this.queue.send('build', id, transaction, 1);
      for (const { id } of await transaction.answer.findMany({ where: { outcome: 'PENDING' } }))
        await this.queue.send('refinement', id, transaction, 1);
    });
  }

  private drop(graphId: string): void {
    for (const cache of [this.graphs, this.states, ...this.caches]) cache.forget(graphId);
    this.signals.raiseAll();
  }

  async close(): Promise<void> {
    clearInterval(this.sweeper);
    await this.queue.stop();
    await this.database.close();
  }
}
