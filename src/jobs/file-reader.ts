import type { Passage } from '../graph/extraction.js';
import type { BuiltInOntology } from '../ontology/ontology.js';
import { Confined, OverLimit, type Limits } from '../runtime/confined.js';
import { log } from '../runtime/log.js';
import { quoted, UserError } from '../runtime/user-error.js';
import type { Files, GivenFile } from '../store/files.js';
import type { Output, Read, ReaderFunctions } from './reader.worker.js';

export interface ReadFile extends Omit<Read, 'counts'> {
  passages: Passage[];
  hasOwnText: boolean;
  /** Good until the next file is read. */
  take<Kind extends keyof Output>(kind: Kind): AsyncIterable<Output[Kind]>;
}

/** Reads files one after another, each under the limits. One that passes them costs only its own process. */
export class FileReader {
  private process?: Confined<ReaderFunctions>;

  private constructor(
    private readonly files: Pick<Files, 'pieces'>,
    private readonly limits: Limits,
    private readonly signal?: AbortSignal,
  ) {}

  static async use<Result>(
    { store, readLimits }: { store: { files: Pick<Files, 'pieces'> }; readLimits: Limits },
    work: (reader: FileReader) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    const reader = new FileReader(store.files, readLimits, signal);
    const stop = (): void => reader.process?.stop();
    signal?.addEventListener('abort', stop);
    try {
      return await work(reader);
    } finally {
      signal?.removeEventListener('abort', stop);
      stop();
    }
  }

  async read(file: GivenFile): Promise<ReadFile> {
    const refusal = (cause: string): UserError =>
      new UserError('UNREADABLE_SOURCE', `${quoted(file.name)} could not be read: ${cause}.`);
    await this.send(file.name, file, refusal);
    const { counts, ...read } = await this.run((remote) => remote.read(file.name), refusal);
    const next = (kind: keyof Output): Promise<unknown> => this.run((remote) => remote.take(kind), refusal);
    async function* take<Kind extends keyof Output>(kind: Kind): AsyncGenerator<Output[Kind]> {
      for (let at = 0; at < counts[kind]; at++) yield (await next(kind)) as Output[Kind];
    }
    const passages: Passage[] = [];
    for await (const some of take('passages')) passages.push(...some);
    return { ...read, passages, hasOwnText: counts.text === 0, take };
  }

  /** A definition as JSON. */
  async ontology(from: BuiltInOntology | GivenFile[]): Promise<string> {
    const refusal = (cause: string): UserError =>
      new UserError('INVALID_ONTOLOGY', `The ontology was refused: ${cause}. Nothing was changed.`);
    if (typeof from === 'string') return this.run((remote) => remote.ontology(from), refusal);
    for (const [at, file] of from.entries()) await this.send(String(at), file, refusal);
    return this.run((remote) => remote.ontology(from.map(({ name }, at) => ({ key: String(at), name }))), refusal);
  }

  private async send(key: string, file: GivenFile, refusal: (cause: string) => UserError): Promise<void> {
    for await (const piece of this.files.pieces(file)) await this.run((remote) => remote.append(key, piece), refusal);
  }

  private async run<Result>(work: Work<Result>, refusal: (cause: string) => UserError): Promise<Result> {
    this.signal?.throwIfAborted();
    this.process ??= new Confined('jobs/reader.worker.js', this.limits.megabytes);
    try {
      return await this.process.within(this.limits.seconds, work);
    } catch (error) {
      this.signal?.throwIfAborted();
      if (error instanceof UserError) throw error;
      this.process.stop();
      this.process = undefined;
      if (error instanceof OverLimit) {
        const setting = error.limit === 'time' ? 'VOUCHGRAPH_READ_TIMEOUT' : 'VOUCHGRAPH_READ_MEMORY';
        throw new UserError('LIMIT_EXCEEDED', refusal(`it ${error.message}. Split it, or raise ${setting}`).message);
      }
      // One strange file must not fail the others.
      log.error('A reader failed', error);
      throw refusal("it is in a form that its reader did not expect. The server's log has the cause");
    }
  }
}

type Work<Result> = (remote: Confined<ReaderFunctions>['remote']) => Promise<Result>;
