import { extractPassage } from '../construct/extract/extract.js';
import type { PassageOutcome } from '../construct/extract/problems.js';
import { promptVersion } from '../construct/extract/prompt.js';
import { UserError } from '../runtime/user-error.js';
import type { Claimed } from '../store/passages.js';
import type { BuildRun } from './build-run.js';
import { repliesOf } from './replies.js';

/** Takes a build's free passages until there are none. The model must be ready. */
export async function extractPassages(run: BuildRun, holder: string, onSettled: () => Promise<void>): Promise<void> {
  const { passages } = run.services.store;
  const replies = repliesOf(run);
  let hasFailed = false;
  async function lane(): Promise<void> {
    for (let claimed; !hasFailed && (claimed = await passages.claim(run.build.id, holder)); await onSettled())
      await passages.settle(claimed.id, await extractOne(claimed, replies, run));
  }
  // When the budget runs out, the calls in flight are still paid for, so their replies must be kept.
  const lanes = Array.from({ length: run.chat!.concurrency }, () =>
    lane().catch((error: Error) => ((hasFailed = true), Promise.reject(error))),
  );
  await Promise.allSettled(lanes);
  await Promise.all(lanes);
}

async function extractOne(
  { sourceId, position, body }: Claimed,
  replies: ReturnType<typeof repliesOf>,
  run: BuildRun,
): Promise<PassageOutcome> {
  run.signal.throwIfAborted();
  const { store, readers } = run.services;
  const [{ name: model, small }, { guidance }] = [run.model!, run.build];
  try {
    const { facts, heldOut, isPartial } = await extractPassage(
      body,
      { ask: (request) => replies(request, sourceId), small, guidance },
      readers.check,
    );
    run.signal.throwIfAborted();
    await store.sources.keepExtraction(sourceId, {
      position,
      model,
      promptVersion: promptVersion(small, guidance),
      facts: JSON.stringify(facts),
      heldOut: heldOut as object[],
    });
    return { facts: facts.length, heldOut, isPartial };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { failure: { code: error.code, message: error.message } };
  }
}
