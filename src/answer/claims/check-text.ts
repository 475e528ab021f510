import type { Check } from '../../inference/readers.js';
import { uniqueBy } from '../../runtime/collections.js';
import { UserError } from '../../runtime/user-error.js';
import type { Knowledge } from '../knowledge.js';
import { checkQuery } from '../verifier.js';
import { BareAnswers } from './bare-answers.js';
import type { Claim } from './claim.js';
import { judge } from './judge.js';
import { mentionsIn, type Mention } from './mentions.js';
import { Reading } from './reading.js';
import { Scene } from './scene.js';
import { segmentsOf, squeezed, withoutMarkup } from './segments.js';
import { Spans } from './spans.js';
import { Statement } from './statement.js';

export interface Reply {
  text: string;
  question?: string | null;
}

const MAX_LENGTH = 20_000;
/** No sentence that people write has more names and values. */
const MAX_MENTIONS = 60;
const TOPICS_KEPT = 3;

/** Judges each claim of a reply. It calls no chat model. */
export async function checkText(knowledge: Knowledge, check: Check, { text, question }: Reply): Promise<Claim[]> {
  if (!text.trim()) throw new UserError('BAD_USER_INPUT', 'The text is empty. Give the reply to check.');
  if (text.length > MAX_LENGTH)
    throw new UserError('LIMIT_EXCEEDED', `A text may have ${MAX_LENGTH} characters. Send it in parts.`);
  const { snapshot } = knowledge;
  const asked = question?.trim() ? await questionOf(question, knowledge) : undefined;
  const plain = withoutMarkup(text);
  const mentions = await mentionsIn(
    plain,
    snapshot,
    asked?.mentions.flatMap(({ nodes }) => nodes),
  );
  const statements = segmentsOf(
    text,
    plain,
    mentions.filter(({ nodes, amount }) => nodes.length > 0 || amount),
  ).map(
    (segment) =>
      new Statement(
        segment,
        mentions.filter(({ start, end }) => start >= segment.start && end <= segment.end),
        plain,
      ),
  );
  const all = asked ? [asked, ...statements] : statements;
  const [reading, used, bare] = [
    new Reading(snapshot, check, all),
    new Set<number>(),
    asked && new BareAnswers(asked, knowledge),
  ];

  const claims: Omit<Claim, 'text'>[] = [];
  for (const statement of statements) {
    const { segment } = statement;
    const isChecked =
      !segment.isCode &&
      !segment.isHeading &&
      !statement.isQuestion &&
      statement.mentions.length <= MAX_MENTIONS &&
      statement.pieces.length > 0;
    const scene = new Scene(statement, antecedentsOf(statement, all), used, reading, knowledge);
    const findings = isChecked ? ((await bare?.findings(statement)) ?? (await judge(scene))) : [];
    const reply = (await bare?.onReply(statement)) ?? [];
    claims.push(...(await new Spans(statement, [...reply, ...findings], reading, knowledge).claims()));
  }
  return claims.flatMap((claim) => {
    const written = text.slice(claim.start, claim.end);
    const [start, end] = [
      claim.start + /^[\s,;:.)|–—]*/.exec(written)![0].length,
      claim.start + written.replace(/[\s,;:(|–—]+$/, '').length,
    ];
    return start < end ? { ...claim, start, end, text: text.slice(start, end) } : [];
  });
}

async function questionOf(question: string, { snapshot }: Knowledge): Promise<Statement> {
  checkQuery({ question });
  const segment = { start: 0, end: question.length, reading: squeezed(question), isHeading: false, isCode: false };
  return new Statement(segment, await mentionsIn(question, snapshot), question);
}

/** What a pronoun may stand for: the names of the sentence before, and those that earlier ones began with. */
function antecedentsOf(statement: Statement, all: Statement[]): Mention[] {
  const namesOf = ({ mentions }: Statement): Mention[] =>
    mentions.filter(({ nodes, fit, isSoft }) => nodes.length > 0 && (!isSoft || fit === 'whole'));
  const before = all
    .slice(0, all.indexOf(statement))
    .filter((one) => namesOf(one).length > 0)
    .reverse();
  const topics = [
    ...before.slice(0, TOPICS_KEPT),
    ...before.filter(({ segment }) => segment === statement.segment.lead || segment.isHeading).slice(0, 2),
    ...before.slice(-1),
  ];
  const found = [...before.slice(0, 1).flatMap(namesOf), ...topics.flatMap((one) => namesOf(one).slice(0, 2))];
  return uniqueBy(found, ({ nodes }) => String(nodes));
}
