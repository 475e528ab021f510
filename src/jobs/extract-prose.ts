import PQueue from 'p-queue';
import type { Extractor } from '../construct/extract/converse.js';
import { extractPassage } from '../construct/extract/extract.js';
import { promptVersion } from '../construct/extract/prompt.js';
import type { HeldOut, Passage } from '../graph/extraction.js';
import type { ChatProfile } from '../inference/chat.js';
import { quoted, UserError } from '../runtime/user-error.js';
import type { Problem } from '../store/builds.js';
import type { Source } from '../store/sources.js';
import type { BuildRun } from './build-run.js';
import type { Prose } from './read-sources.js';
import { repliesOf } from './replies.js';

type Outcome = { facts: number; heldOut: HeldOut[]; isPartial: boolean } | { failure: UserError };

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
  const queue = new PQueue({ concurrency: run.chat!.concurrency });
  const replies = repliesOf(run);
  const reading = prose.map(async ({ source, mediaType, passages, terms }) => {
    const extractor: Extractor = {
      ask: (request) => replies(request, source.id),
      small: model.small,
      guidance: run.build.guidance,
    };
    const outcomes = await queue.addAll(
      passages.map((passage, position) => async () => {
        const outcome = await extractOne(passage, { source, position, extractor }, run);
        await run.report({ stage: 'EXTRACT', done: ++done, total });
        return outcome;
      }),
    );
    await run.note(...problemsOf(outcomes, passages).map((problem) => ({ ...problem, source: source.name })));
    const isComplete = outcomes.every((outcome) => 'facts' in outcome && !outcome.isPartial);
    await run.services.store.sources.update(source.id, { mediaType, complete: isComplete, terms });
    return outcomes.some((outcome) => 'facts' in outcome) ? [{ ...source, terms }] : [];
  });
  try {
    return (await Promise.all(reading)).flat();
  } finally {
    // When the budget runs out, the calls in flight are still paid for, so their replies must be kept.
    queue.clear();
    await queue.onIdle();
  }
}

async function extractOne(
  passage: Passage,
  { source, position, extractor }: { source: Source; position: number; extractor: Extractor },
  run: BuildRun,
): Promise<Outcome> {
  run.signal.throwIfAborted();
  const { store, readers } = run.services;
  try {
    const { facts, heldOut, isPartial } = await extractPassage(passage, extractor, readers.check);
    await store.sources.keepExtraction(source.id, {
      position,
      model: run.model!.name,
      promptVersion: promptVersion(extractor.small, extractor.guidance),
      facts: JSON.stringify(facts),
      heldOut: heldOut as object[],
    });
    await store.builds.countHeldOut(run.build.id, heldOut.length);
    return { facts: facts.length, heldOut, isPartial };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { failure: error };
  }
}

function problemsOf(outcomes: Outcome[], passages: Passage[]): Problem[] {
  const problems = outcomes.flatMap((outcome, at): Problem[] => {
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
