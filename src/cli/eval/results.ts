import { differenceOf } from '../../evaluate/match.js';
import {
  gradeOf,
  isGood,
  precisionCurve,
  summarize,
  type CurvePoint,
  type Grade,
  type Summary,
} from '../../evaluate/score.js';
import { percent } from '../output.js';
import type { Question } from './questions.js';
import type { ServerReply } from './reply.js';

export type Asked = Question & { reply: ServerReply };

export interface Result extends Question {
  grade: Grade;
  text: string | null;
  reason: string | null;
  /** That of its riskiest item. Null for a computed answer or none. */
  risk: number | null;
  missing: string[];
  extra: string[];
  milliseconds: number;
}

/** All questions, on one version. */
export interface Run {
  version: number;
  threshold?: number;
  summary: Summary;
  curve: CurvePoint[];
  results: Result[];
}

export interface Evaluation extends Run {
  graph: string;
  file: string;
  against?: Run;
}

function resultOf(asked: Asked): Result {
  const { reply, ...question } = asked;
  const grade = gradeOf(asked);
  const { missing = [], extra = [] } = grade === 'WRONG' ? differenceOf(question.expected, reply.answers) : {};
  const risks = reply.answers.flatMap(({ risk }) => risk ?? []);
  return {
    ...question,
    grade,
    text: reply.text,
    reason: reply.reason,
    risk: risks.length > 0 ? Math.max(...risks) : null,
    missing: missing.map(([name]) => name),
    extra: extra.map(({ names }) => names[0]),
    milliseconds: Math.round(reply.milliseconds),
  };
}

export const runOf = (version: number, asked: Asked[]): Run => ({
  version,
  threshold: asked.find(({ reply }) => reply.id)?.reply.threshold,
  summary: summarize(asked),
  curve: precisionCurve(asked),
  results: asked.map(resultOf),
});

const RANK: Record<Grade, number> = { WRONG: 0, FAILED: 1, REFUSED: 1, RIGHTLY_REFUSED: 2, RIGHT: 2 };

/** Above 0 if it got better. A wrong answer is worse than none. */
export const changeOf = (now: Result, before: Result): number => RANK[now.grade] - RANK[before.grade];

export function describeChanges({ results, against }: Evaluation): string {
  const changes = results.map((result, at) => changeOf(result, against!.results[at]));
  const [better, worse] = [1, -1].map((sign) => changes.filter((change) => change * sign > 0).length);
  return `Against version ${against!.version}: ${better} better, ${worse} worse, ${changes.length - better - worse} the same.`;
}

/** Those that went wrong, the gravest first. */
export const faultsOf = (results: Result[]): Result[] =>
  results.filter(({ grade }) => !isGood(grade)).sort((a, b) => RANK[a.grade] - RANK[b.grade]);

export const MEASURES: Record<string, (summary: Summary) => string> = {
  Accuracy: ({ accuracy }) => percent(accuracy),
  Precision: ({ precision }) => percent(precision),
  Coverage: ({ coverage }) => percent(coverage),
  Right: ({ right }) => String(right),
  'Rightly refused': ({ rightlyRefused }) => String(rightlyRefused),
  'Refused, but has an answer': ({ refused }) => String(refused),
  'Wrong answer accepted': ({ wrong }) => String(wrong),
  Failed: ({ failed }) => String(failed),
  'Median time': ({ milliseconds }) => `${Math.round(milliseconds.median)} ms`,
  '95th percentile': ({ milliseconds }) => `${Math.round(milliseconds.p95)} ms`,
};

const LISTED = 10;

const listed = (names: string[]): string =>
  names.slice(0, LISTED).join('; ') + (names.length > LISTED ? `; and ${names.length - LISTED} more` : '');

export const expectedOf = ({ expected }: Question): string => listed(expected.map(([name]) => name)) || 'no answer';

/** Where a list went wrong. */
export const differencesOf = ({ expected, missing, extra }: Result): string[] =>
  expected.length === missing.length
    ? []
    : Object.entries({ Missing: missing, Extra: extra }).flatMap(([what, names]) =>
        names.length > 0 ? `${what}: ${listed(names)}` : [],
      );
