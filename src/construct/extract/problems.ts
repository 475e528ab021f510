import type { HeldOut, Passage } from '../../graph/extraction.js';
import { quoted, UserError } from '../../runtime/user-error.js';

export type PassageOutcome =
  { facts: number; heldOut: HeldOut[]; isPartial: boolean } | { failure: Pick<UserError, 'code' | 'message'> };

interface ProseProblem {
  code: string;
  message: string;
}

const EXAMPLES_SHOWN = 3;

export const needsChatModel = (name: string): UserError =>
  new UserError(
    'NO_CHAT_MODEL',
    `${quoted(name)} is prose, which needs a chat model. Set VOUCHGRAPH_LLM, or send a file of triples.`,
  );

/** What a user should know of how the passages of one source were extracted. */
export function problemsOf(outcomes: PassageOutcome[], passages: Passage[]): ProseProblem[] {
  const problems = outcomes.flatMap((outcome, at): ProseProblem[] => {
    const passage = `The passage ${quoted(passages[at].text)}`;
    if ('failure' in outcome)
      return [{ code: outcome.failure.code, message: `${passage} was not extracted. ${outcome.failure.message}` }];
    const message = `${passage} was extracted only in part, since the chat model ran out of tokens. Raise its limit, and retry the build.`;
    return outcome.isPartial ? [{ code: 'PARTIAL_EXTRACTION', message }] : [];
  });
  const extracted = outcomes.filter((outcome) => 'facts' in outcome);
  const heldOut = extracted.flatMap((outcome) => outcome.heldOut);
  if (heldOut.length > 0) {
    const examples = heldOut
      .slice(0, EXAMPLES_SHOWN)
      .map(({ fact, reason }) => `(${fact.subject} | ${fact.predicate} | ${fact.object}), since ${reason}`);
    problems.push({
      code: 'FACTS_HELD_OUT',
      message: `The text does not support ${heldOut.length} of the model's facts, which were held out. Among them: ${examples.join('; ')}. The version's heldOutFacts lists them all.`,
    });
  }
  if (extracted.length > 0 && extracted.every(({ facts }) => facts === 0)) {
    problems.push({
      code: 'NO_FACTS',
      message: 'No fact was found in it. If it states some, use a larger chat model.',
    });
  }
  return problems;
}
