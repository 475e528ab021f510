import { leastShare, thresholdFor } from '../answer/calibration.js';
import type { Network } from '../answer/network.js';
import { isSupported } from '../answer/verdict.js';
import type { Snapshot } from '../graph/snapshot.js';
import { termKey, type Term } from '../graph/terms.js';
import { unique } from '../runtime/collections.js';
import { quoted, UserError } from '../runtime/user-error.js';
import type { Answer, Answers } from '../store/answers.js';
import type { Graph } from '../store/graphs.js';
import type { Store } from '../store/store.js';
import { roundsOf } from './stored-verdict.js';

interface Calibration {
  verifier: string;
  threshold: number;
  precision: number;
  actor: string;
}

export interface VerifierRecord {
  name: string;
  threshold: number;
  targetPrecision?: number;
  calibratedBy?: string;
  marks: number;
  supportedMarks: number;
  precision?: number;
  leastPrecision?: number;
}

/** A threshold holds only for the verifier whose risks were marked. */
function calibrationOf({ calibration }: Pick<Graph, 'calibration'>, { card }: Network): Calibration | undefined {
  const found = calibration as Calibration | null;
  return found?.verifier === card.name ? found : undefined;
}

export const thresholdOf = (graph: Pick<Graph, 'calibration'>, network: Network): number =>
  (calibrationOf(graph, network) ?? network.card).threshold;

/** People's marks on verdicts, and what follows from them. */
export class AnswerAudit {
  private readonly answers: Answers;

  constructor(
    private readonly store: Store,
    private readonly network: Network,
  ) {
    this.answers = store.answers;
  }

  /** `isRight` null takes the mark back. */
  async mark(answer: Answer, proposed: string, isRight: boolean | null, actor: string): Promise<void> {
    const verdicts = roundsOf(answer).flat();
    const position = verdicts.findIndex((verdict) => verdict.answer === proposed || verdict.term === proposed);
    if (position < 0)
      throw new UserError(
        'BAD_USER_INPUT',
        `The answer has no verdict on ${quoted(proposed)}. Give the field answer of one of its verdicts.`,
      );
    const verdict = verdicts[position];
    const isByThreshold = isSupported(verdict) || (verdict.status === 'FLAGGED' && !verdict.reason);
    const mark =
      isRight === null
        ? undefined
        : { actor, isRight, wasSupported: isSupported(verdict), risk: isByThreshold ? (verdict.risk ?? null) : null };
    await this.answers.mark(answer.id, position, mark);
  }

  /** The precision is that of the marked answers that pass today's threshold. */
  async recordOf(graph: Graph): Promise<VerifierRecord> {
    const [{ name }, threshold] = [this.network.card, thresholdOf(graph, this.network)];
    const marks = await this.answers.marksOf(graph.id, name);
    const passing = marks.filter(({ risk, wasSupported }) => wasSupported && risk !== null && risk <= threshold);
    const right = passing.filter(({ isRight }) => isRight).length;
    const { precision: targetPrecision, actor: calibratedBy } = calibrationOf(graph, this.network) ?? {};
    const measured = passing.length > 0 && {
      precision: right / passing.length,
      leastPrecision: leastShare(right, passing.length),
    };
    return {
      name,
      threshold,
      targetPrecision,
      calibratedBy,
      marks: marks.length,
      supportedMarks: passing.length,
      ...measured,
    };
  }

  /** `precision` null goes back to the verifier's own threshold. */
  async recalibrate(graph: Graph, precision: number | null, actor: string): Promise<Graph> {
    if (precision === null) return this.store.graphs.update(graph.id, { calibration: {} });
    if (!(precision >= 0.5 && precision < 1))
      throw new UserError('BAD_USER_INPUT', `The precision is ${precision}. Give a number from 0.5 to below 1.`);
    const { name: verifier } = this.network.card;
    const marks = (await this.answers.marksOf(graph.id, verifier)).flatMap(({ risk, isRight }) =>
      risk === null ? [] : { risk, isRight },
    );
    const threshold = thresholdFor(precision, marks);
    if (threshold !== undefined)
      return this.store.graphs.update(graph.id, { calibration: { verifier, threshold, precision, actor } });
    let needed = 1;
    while (leastShare(needed, needed) < precision) needed = Math.ceil(needed * 1.05);
    throw new UserError(
      'BAD_USER_INPUT',
      `No threshold is sure to give that precision, going by ${marks.length} marks. It takes about ${needed} right ones, and more beside wrong ones. Mark more, or ask for less.`,
    );
  }
}

/** Whether a later version has a triple, also where its entities have been merged since. */
function stillHas(now: Snapshot, then: Snapshot, key: string): boolean {
  if (now.findTriple(key) !== undefined) return true;
  const { subject, predicate, object, qualifiers } = then.triple(then.findTriple(key)!);
  const current = (term: Term): string => now.entities[now.nodeOf(term) ?? -1]?.iri ?? termKey(term);
  const linksOf = (links: { predicate: string; object: Term }[]): string =>
    String(links.map((link) => `${link.predicate} ${current(link.object)}`).sort());
  const [node, wanted] = [now.nodeOf(subject), linksOf([{ predicate, object }]) + linksOf(qualifiers)];
  return (
    node !== undefined &&
    now.outgoing(node).some((at) => linksOf([now.triple(at)]) + linksOf(now.triple(at).qualifiers) === wanted)
  );
}

/** Of some triples' keys, those that a later version lacks. */
export const lostEvidence = (keys: string[], then: Snapshot, now: Snapshot): string[] =>
  unique(keys).filter((key) => !stillHas(now, then, key));
