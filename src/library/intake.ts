import PQueue from 'p-queue';
import type { Extractor } from '../construct/extract/converse.js';
import { extractPassage } from '../construct/extract/extract.js';
import { checkedGuidance } from '../construct/extract/guidance.js';
import { needsChatModel, problemsOf, type PassageOutcome } from '../construct/extract/problems.js';
import type { Counsel } from '../construct/judge.js';
import type { Passage } from '../graph/extraction.js';
import type { Ask, ChatProfile } from '../inference/chat.js';
import type { FileReader } from '../jobs/file-reader.js';
import { askerThatGivesUp } from '../jobs/give-up.js';
import { replyToJudge } from '../jobs/version/reply-to-judge.js';
import { statedIn, type SourceInput, type Statements } from '../jobs/version/stated.js';
import type { Ontology } from '../ontology/ontology.js';
import { upsert } from '../runtime/collections.js';
import { digest } from '../runtime/digest.js';
import type { NamedFile } from '../runtime/text-file.js';
import { UserError } from '../runtime/user-error.js';
import type { StoredExtraction } from '../store/sources.js';
import type { Engine } from './engine.js';
import type { BuildOptions, HeldOutFact, Problem } from './types.js';

/** What one build has taken from its files. The server keeps the same in its database. */
export class Intake {
  readonly problems: Problem[] = [];
  readonly heldOut: HeldOutFact[] = [];
  readonly sources: SourceInput[] = [];
  private readonly extractions = new Map<string, StoredExtraction[]>();
  private readonly prose: { source: SourceInput; passages: Passage[] }[] = [];
  private readonly guidance: string;
  private readonly mendRdf: boolean;
  private readonly ask?: Ask;
  private model?: ChatProfile;

  constructor(
    private readonly engine: Engine,
    { guidance = '', mendRdf = false }: BuildOptions,
  ) {
    [this.guidance, this.mendRdf] = [checkedGuidance(guidance), mendRdf];
    this.ask = engine.chat && askerThatGivesUp(engine.chat, engine.signal);
  }

  async read(file: NamedFile, reader: FileReader): Promise<void> {
    const { name } = file;
    try {
      const { problems, passages, terms, take } = await reader.read(file);
      if (passages.length > 0 && !this.ask) throw needsChatModel(name);
      this.problems.push(...problems.map((problem) => ({ ...problem, source: name })));
      const extractions: StoredExtraction[] = [];
      for await (const { facts, assertions = '[]' } of take('extractions'))
        extractions.push({ sourceId: name, position: extractions.length, model: null, facts, assertions });
      this.extractions.set(name, extractions);
      const source = { id: name, name, terms: null, mendRdf: this.mendRdf };
      if (passages.length > 0) this.prose.push({ source: { ...source, terms }, passages });
      else this.sources.push(source);
    } catch (error) {
      this.noteFailure(name, error);
    }
  }

  /** A source joins the graph if at least one of its passages could be extracted. */
  async extractProse(): Promise<void> {
    if (this.prose.length === 0) return;
    const chat = this.engine.chat!;
    try {
      this.model = await chat.profile();
    } catch (error) {
      return this.prose.forEach(({ source }) => this.noteFailure(source.name, error));
    }
    const replies = new Map<string, ReturnType<Ask>>();
    const extractor: Extractor = {
      ask: (request) => upsert(replies, digest(request), () => this.ask!(request)),
      small: this.model.small,
      guidance: this.guidance,
    };
    const queue = new PQueue({ concurrency: chat.concurrency });
    const extracted = await Promise.all(
      this.prose.map(({ source, passages }) =>
        queue.addAll(passages.map((passage, position) => () => this.extract(source.id, position, passage, extractor))),
      ),
    );
    for (const [at, { source, passages }] of this.prose.entries()) {
      const outcomes = extracted[at];
      const own = <Item>(item: Item): Item & { source: string } => ({ ...item, source: source.name });
      this.problems.push(...problemsOf(outcomes, passages).map(own));
      for (const outcome of outcomes) if ('heldOut' in outcome) this.heldOut.push(...outcome.heldOut.map(own));
      if (outcomes.some((outcome) => 'facts' in outcome)) this.sources.push(source);
    }
  }

  stated(ontology: Ontology): Promise<Statements> {
    return statedIn(this.sources, ontology, async (ids, after) =>
      after ? [] : ids.flatMap((id) => this.extractions.get(id)!.sort((a, b) => a.position - b.position)),
    );
  }

  /** A build with no prose in it does not load the local model. */
  async counsel(): Promise<Pick<Counsel, 'model' | 'ask'>> {
    const { chat } = this.engine;
    return {
      model: chat?.backend.local === false ? await chat.profile() : this.model,
      ask: replyToJudge(
        (_stage, request) => this.ask!(request),
        async (problem) => void this.problems.push(problem),
      ),
    };
  }

  private async extract(
    sourceId: string,
    position: number,
    passage: Passage,
    extractor: Extractor,
  ): Promise<PassageOutcome> {
    try {
      this.engine.signal.throwIfAborted();
      const { facts, heldOut, isPartial } = await extractPassage(passage, extractor, this.engine.readers.check);
      const model = this.model!.name;
      this.extractions
        .get(sourceId)!
        .push({ sourceId, position, model, facts: JSON.stringify(facts), assertions: '[]' });
      return { facts: facts.length, heldOut, isPartial };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { failure: error };
    }
  }

  private noteFailure(source: string, error: unknown): void {
    this.engine.signal.throwIfAborted();
    if (!(error instanceof UserError)) throw error;
    this.problems.push({ source, code: error.code, message: error.message });
  }
}
