import { groupBy, unique } from '../runtime/collections.js';
import { isRight, type Expected, type Given } from './match.js';

export interface Reply {
  outcome: 'ANSWERED' | 'REFUSED' | 'FAILED';
  /** Those that were accepted. */
  answers: Given[];
  /** It says itself that there may be more. */
  isPartial?: boolean;
  milliseconds: number;
}

export interface Trial {
  expected: Expected;
  reply: Reply;
}

/** WRONG: a wrong answer was accepted. REFUSED: a question that has an answer got none. */
export type Grade = 'RIGHT' | 'RIGHTLY_REFUSED' | 'REFUSED' | 'WRONG' | 'FAILED';

export function gradeOf({ expected, reply }: Trial): Grade {
  if (reply.outcome === 'FAILED') return 'FAILED';
  if (reply.outcome === 'REFUSED') return expected.length === 0 ? 'RIGHTLY_REFUSED' : 'REFUSED';
  return !reply.isPartial && isRight(expected, reply.answers) ? 'RIGHT' : 'WRONG';
}

export const isGood = (grade: Grade): boolean => grade === 'RIGHT' || grade === 'RIGHTLY_REFUSED';

/** Shares run from 0 to 1. */
export interface Summary {
  questions: number;
  right: number;
  rightlyRefused: number;
  refused: number;
  wrong: number;
  failed: number;
  /** Right or rightly refused, among all questions. */
  accuracy: number;
  /** Right, among those answered. Null if none was. */
  precision: number | null;
  /** Answered, among all questions. */
  coverage: number;
  milliseconds: { median: number; p95: number };
}

/** By nearest rank. */
export const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * values.length) - 1)];

export function summarize(trials: Trial[]): Summary {
  const grades = groupBy(trials, gradeOf);
  const count = (grade: Grade): number => grades.get(grade)?.length ?? 0;
  const [right, wrong, questions] = [count('RIGHT'), count('WRONG'), trials.length];
  const times = trials.map(({ reply }) => reply.milliseconds);
  return {
    questions,
    right,
    rightlyRefused: count('RIGHTLY_REFUSED'),
    refused: count('REFUSED'),
    wrong,
    failed: count('FAILED'),
    accuracy: (right + count('RIGHTLY_REFUSED')) / questions,
    precision: right + wrong > 0 ? right / (right + wrong) : null,
    coverage: (right + wrong) / questions,
    milliseconds: { median: quantile(times, 0.5), p95: quantile(times, 0.95) },
  };
}

export interface CurvePoint {
  threshold: number;
  precision: number;
  coverage: number;
}

/** What each lower threshold would have given: riskier items drop out of a reply, and one with none left is a refusal. */
export function precisionCurve(trials: Trial[]): CurvePoint[] {
  const changes = trials.flatMap(({ expected, reply }) => {
    if (reply.outcome !== 'ANSWERED') return [];
    const risks = reply.answers.length > 0 ? unique(reply.answers.map(({ risk = 0 }) => risk)) : [0];
    let wasRight = 0;
    return risks
      .sort((a, b) => a - b)
      .map((threshold, at) => {
        const answers = reply.answers.filter(({ risk = 0 }) => risk <= threshold);
        const right = Number(gradeOf({ expected, reply: { ...reply, answers } }) === 'RIGHT') - wasRight;
        wasRight += right;
        return { threshold, answered: Number(at === 0), right };
      });
  });
  let [answered, right] = [0, 0];
  return [...groupBy(changes, ({ threshold }) => threshold)]
    .sort(([a], [b]) => a - b)
    .map(([threshold, tied]) => {
      for (const change of tied) [answered, right] = [answered + change.answered, right + change.right];
      return { threshold, precision: right / answered, coverage: answered / trials.length };
    });
}
