import { extractPassage, isUsable, PROMPT_VERSION } from '../construct/extract.js';
import type { HeldOut } from '../construct/ground.js';
import type { Passage } from '../graph/extraction.js';
import { NO_USAGE, type Ask, type ChatProfile } from '../inference/chat.js';
import PQueue from 'p-queue';
import { digest } from '../runtime/digest.js';
import { quoted, UserError } from '../runtime/user-error.js';
import type { Problem } from '../store/builds.js';
import type { Source } from '../store/sources.js';
import type { BuildRun } from './build-run.js';
import type { Prose } from './read-sources.js';

type Outcome = { facts: number; heldOut: HeldOut[] } | { failure: UserError };

const PASSAGES_AT_ONCE = 4;
const EXAMPLES_SHOWN = 3;

/** Extracts every passage. Returns the sources of which at least one passage could be extracted. */
export async function extractProse(prose: Prose[], run: BuildRun): Promise<Source[]> {
  if (prose.length === 0) return [];
  const total = prose.reduce((sum, { passages }) => sum + passages.length, 0);
  let done = 0;
  await run.report({ stage: 'EXTRACT', done, total });
  let model: ChatProfile;
  try {
    model = await run.chatProfile();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    await run.note(...prose.map(({ source }) => ({ source: source.name, code: error.code, message: error.message })));
    return [];
  }

  // The local model reuses the prompt of its last call, so its passages must not take turns.
  const queue = new PQueue({ concurrency: model.local ? 1 : PASSAGES_AT_ONCE });
  const read = await Promise.all(
    prose.map(async ({ source, mediaType, passages }) => {
      const outcomes = await queue.addAll(
        passages.map((passage, position) => async () => {
          const outcome = await extractOne(passage, position, source, model, run);
          await run.report({ stage: 'EXTRACT', done: ++done, total });
          return outcome;
        }),
      );
      const failures = outcomes.filter((outcome) => 'failure' in outcome).length;
      await run.note(...problemsOf(outcomes, passages).map((problem) => ({ ...problem, source: source.name })));
      await run.services.store.sources.markRead(source.id, mediaType, failures === 0);
      return failures < passages.length ? [source] : [];
    }),
  );
  return read.flat();
}

async function extractOne(
  passage: Passage,
  position: number,
  source: Source,
  model: ChatProfile,
  run: BuildRun,
): Promise<Outcome> {
  run.signal.throwIfAborted();
  const { sources, builds } = run.services.store;
  const ask: Ask = async (request) => {
    const key = digest([model.name, request]);
    const remembered = await run.memory.reply(key);
    if (remembered !== undefined) return { text: remembered, cutOff: false, usage: NO_USAGE };
    const reply = await run.ask(request);
    if (isUsable(reply)) await run.memory.keepReply(key, reply.text, source.id);
    return reply;
  };
  try {
    const { facts, heldOut } = await extractPassage(passage, ask, model.small);
    const stored = {
      position,
      model: model.name,
      promptVersion: PROMPT_VERSION,
      facts: JSON.stringify(facts),
      heldOut: heldOut as object[],
    };
    await sources.keepExtraction(source.id, stored);
    await builds.count(run.build.id, { heldOutFacts: heldOut.length });
    return { facts: facts.length, heldOut };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { failure: error };
  }
}

function problemsOf(outcomes: Outcome[], passages: Passage[]): Problem[] {
  const problems = outcomes.flatMap((outcome, at): Problem[] =>
    'failure' in outcome
      ? [
          {
            code: outcome.failure.code,
            message: `The passage ${quoted(passages[at].text)} was not extracted. ${outcome.failure.message}`,
          },
        ]
      : [],
  );
  const extracted = outcomes.filter((outcome) => 'facts' in outcome);
  const heldOut = extracted.flatMap((outcome) => outcome.heldOut);
  if (heldOut.length > 0) {
    const examples = heldOut
      .slice(0, EXAMPLES_SHOWN)
      .map(({ fact, reason }) => `(${fact.subject} | ${fact.predicate} | ${fact.object}), since ${reason}`);
    problems.push({
      code: 'FACTS_HELD_OUT',
      message: `The text does not support ${heldOut.length} of the model's facts, which were held out. Among them: ${examples.join('; ')}.`,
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
