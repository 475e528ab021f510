import { checkText, type Reply } from '../answer/claims/check-text.js';
import type { Claim } from '../answer/claims/claim.js';
import { operandsOf } from '../answer/compute/computation.js';
import type { Sentences } from '../answer/conditions.js';
import { keysUnder } from '../answer/disagreement.js';
import type { Knowledge } from '../answer/knowledge.js';
import type { Network } from '../answer/network.js';
import { checkAsked, judgeAnswers, solve, type Asked, type Progress } from '../answer/solve.js';
import { acceptedOf } from '../answer/verdict.js';
import { Verifier, type Query } from '../answer/verifier.js';
import { cleanLabel } from '../graph/extraction.js';
import { NO_USAGE, type Ask, type Usage } from '../inference/chat.js';
import { QuestionEncoders } from '../inference/question-encoder.js';
import type { LoadedGraph } from '../ontology/load-graph.js';
import { log } from '../runtime/log.js';
import { paced } from '../runtime/pace.js';
import type { SparqlEngine } from '../sparql/engine.js';
import { selectOn } from '../sparql/query.js';
import type { Answer, AnswerChange, NewAnswer } from '../store/answers.js';
import { explained } from '../store/failures.js';
import type { GraphState } from '../store/states.js';
import { thresholdOf } from './answer-audit.js';
import type { Services } from './build-run.js';
import { computationOf, loadedVerdict, roundsOf, storedVerdict, type StoredVerdict } from './stored-verdict.js';

export interface AskRequest extends Asked {
  graph: string;
  version?: number | null;
  sources?: string[] | null;
}

type Options = Pick<AskRequest, 'topics' | 'sources' | 'maxRounds' | 'proposer'>;

/** Triples that a caller brought, with the sentence of each. */
export interface GivenGraph extends LoadedGraph {
  texts: (string | null | undefined)[];
  /** Keeps the cache of label vectors apart between callers. */
  actor: string;
}

const REFINEMENTS_AT_ONCE = 4;

/** Answers questions, at once or as durable jobs, and judges answers that came from elsewhere. */
export class Answerer {
  readonly encoders: QuestionEncoders;
  private readonly stopping = new AbortController();

  constructor(
    private readonly services: Services,
    readonly network: Network,
    private readonly sparql: SparqlEngine,
  ) {
    this.encoders = new QuestionEncoders(services.onnx);
  }

  work(): Promise<void> {
    return this.services.store.queue.work('refinement', REFINEMENTS_AT_ONCE, (id) => this.resume(id));
  }

  stop(): void {
    this.stopping.abort(new Error('The server is stopping.'));
  }

  async ask(request: AskRequest, actor: string): Promise<Answer> {
    const { state, answer, options } = await this.prepare(request, actor);
    const result = await this.solve(state, answer, options, { rounds: [], usage: NO_USAGE }, async () => {});
    return this.services.store.answers.keep({ ...answer, ...result }, state.graph.epoch);
  }

  async start(request: AskRequest, actor: string): Promise<Answer> {
    const { state, answer } = await this.prepare(request, actor);
    return this.services.store.answers.keep(answer, state.graph.epoch);
  }

  async verify(
    judged: GraphState | GivenGraph,
    query: Query,
    answers: string[],
  ): Promise<{ verdicts: StoredVerdict[]; threshold: number }> {
    const { snapshot } = judged;
    const threshold = await this.thresholdOf(judged);
    const verdicts = await judgeAnswers(this.knowledgeOf(judged, threshold), query, answers);
    return { verdicts: verdicts.map((verdict) => storedVerdict(verdict, snapshot)), threshold };
  }

  async verifyText(judged: GraphState | GivenGraph, reply: Reply): Promise<Claim[]> {
    return checkText(this.knowledgeOf(judged, await this.thresholdOf(judged)), this.services.readers.check, reply);
  }

  /** All of a computed answer's. Only the first few are stored. */
  async operandsOf(answer: Answer, whole: GraphState): Promise<{ length: number; at(index: number): StoredVerdict }> {
    const state = await this.services.store.states.limited(whole, (answer.request as Options).sources);
    const operands = await operandsOf(computationOf(answer)!, { ...state, select: selectOn(this.sparql, state) });
    return { length: operands.length, at: (index) => storedVerdict(operands.at(index), state.snapshot) };
  }

  /** The keys of the triples that an answer rests on. */
  async evidenceOf(answer: Answer, state: GraphState): Promise<string[]> {
    if (!computationOf(answer)) return keysUnder(acceptedOf(roundsOf(answer).flat()));
    const [operands, keys] = [await this.operandsOf(answer, state), [] as string[]];
    await paced(operands.length, (index) => keys.push(...keysUnder([operands.at(index)])));
    return keys;
  }

  private async prepare(
    request: AskRequest,
    actor: string,
  ): Promise<{ state: GraphState; answer: NewAnswer; options: Options }> {
    const { maxRounds, proposer } = request;
    checkAsked(request, this.services.chat);
    if (proposer === 'LLM') await this.services.allowances.require(actor);
    const { states } = this.services.store;
    const state = await states.limited(await states.named(request.graph, request.version), request.sources);
    const sources = state.sources?.map(({ name }) => name);
    const options = { topics: request.topics?.map(cleanLabel), sources, maxRounds, proposer };
    const answer = {
      graphId: state.graph.id,
      version: state.version.number,
      actor,
      question: cleanLabel(request.question),
      request: options,
      verifier: this.network.card.name,
      threshold: await this.thresholdOf(state),
      topics: [],
    };
    return { state, answer, options };
  }

  private async resume(id: string): Promise<void> {
    const { answers, graphs, states } = this.services.store;
    const answer = await answers.find(id);
    if (answer?.outcome !== 'PENDING') return;
    const save = (change: AnswerChange): Promise<void> => answers.update(id, change);
    try {
      const options = answer.request as Options;
      const whole = await states.at((await graphs.findById(answer.graphId))!, answer.version);
      const state = await states.limited(whole, options.sources);
      await save(await this.solve(state, answer, options, { rounds: roundsOf(answer), usage: answer }, save));
    } catch (error) {
      if (this.stopping.signal.aborted || explained(error)?.code === 'UNAVAILABLE') throw error;
      log.error('A refinement failed', error, { answerId: id });
      await save({ outcome: 'FAILED', reason: "The refinement failed. The server's log has the cause." });
    }
  }

  /** Goes on from the rounds so far. `save` hears of each new round, and the finished answer is returned. */
  private async solve(
    state: GraphState,
    { question, threshold, actor }: Pick<Answer, 'question' | 'threshold' | 'actor'>,
    options: Options,
    earlier: { rounds: StoredVerdict[][]; usage: Usage },
    save: (change: AnswerChange) => Promise<void>,
  ): Promise<AnswerChange> {
    const { snapshot } = state;
    const { chat, allowances } = this.services;
    const changeOf = ({ usage, rounds, ...rest }: Progress): AnswerChange => ({
      ...rest,
      ...usage,
      rounds: rounds.map((round) => round.map((verdict) => storedVerdict(verdict, snapshot) as object)),
    });
    const rounds = earlier.rounds.map((round) => round.map((verdict) => loadedVerdict(verdict, snapshot)));
    const isSpent = options.proposer !== 'LLM' && chat?.backend.local === false && (await allowances.isSpent(actor));
    const solving = {
      chat: isSpent ? undefined : chat,
      signal: this.stopping.signal,
      metered: (ask: Ask) => this.metered(ask, actor),
      earlier: { ...earlier, rounds },
      onRound: (progress: Progress) => save(changeOf(progress)),
    };
    return changeOf(await solve(this.knowledgeOf(state, threshold), { question, ...options }, solving));
  }

  private async thresholdOf(judged: GraphState | GivenGraph): Promise<number> {
    if (!('graph' in judged)) return this.network.card.threshold;
    return thresholdOf(await this.services.store.graphs.requireById(judged.graph.id), this.network);
  }

  private knowledgeOf(judged: GraphState | GivenGraph, threshold: number): Knowledge {
    const { snapshot, ontology } = judged;
    const { provenance, sources } = this.services.store;
    const sentences: Sentences = async (triples) => {
      const keys = triples.map((triple) => snapshot.keys[triple]);
      if (!('graph' in judged)) return keys.map((key) => [judged.texts[Number(key)] ?? '']);
      const isWanted = ({ sourceId }: { sourceId: string }): boolean =>
        judged.sources?.some(({ id }) => id === sourceId) ?? true;
      return (await provenance.quotes(judged.version, keys)).map((own) => own.filter(isWanted).map(({ text }) => text));
    };
    const encoder = this.encoders.of('graph' in judged ? judged.graph.id : judged.actor);
    const verifier = new Verifier(this.network, snapshot, encoder, sentences, threshold);
    if (!('graph' in judged)) return { snapshot, ontology, verifier };
    return {
      snapshot,
      ontology,
      verifier,
      select: selectOn(this.sparql, judged),
      triplesOfSources: async (isMeant) => {
        const all = judged.sources ?? (await sources.all(judged.version));
        return provenance.quotedBy(
          judged.version,
          all.filter(({ name }) => isMeant(name)),
        );
      },
      countUnreadSources: () =>
        sources.countUnread(
          judged.version,
          judged.sources?.map(({ name }) => name),
        ),
    };
  }

  private metered(ask: Ask, actor: string): Ask {
    const { allowances } = this.services;
    return async (request) => {
      await allowances.require(actor);
      const reply = await ask(request);
      await allowances.charge(actor, reply.usage);
      return reply;
    };
  }
}
