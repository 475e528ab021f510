import { setTimeout } from 'node:timers/promises';
import { problemsOf, type PassageOutcome } from '../construct/extract/problems.js';
import { UserError } from '../runtime/user-error.js';
import { lockOf } from '../store/queue.js';
import type { Source } from '../store/sources.js';
import type { BuildRun } from './build-run.js';
import { extractPassages } from './extract-passages.js';
import type { Prose } from './read-sources.js';

const WAIT_MS = 100;

/** Extracts every passage, with the help of other processes. Returns the sources of which at least one passage could be extracted. */
export async function extractProse(prose: Prose[], run: BuildRun): Promise<Source[]> {
  if (prose.length === 0) return [];
  const [{ id, tokenBudget }, { passages: work, sources, builds }] = [run.build, run.services.store];
  const total = prose.reduce((sum, { passages }) => sum + passages.length, 0);
  await run.report({ stage: 'EXTRACT', done: 0, total });
  try {
    await run.chatProfile();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    await run.note(...prose.map(({ source }) => ({ source: source.name, code: error.code, message: error.message })));
    return [];
  }

  await work.clear(id);
  for (const { source, passages } of prose) await work.offer(id, source.id, passages);
  // A budget is kept by one process.
  if (tokenBudget === null) await work.callHelp(id);
  const report = (): Promise<void> =>
    run.report({ stage: 'EXTRACT', total, done: async () => total - (await work.countUnsettled(id)) });
  for (;;) {
    await extractPassages(run, lockOf('build', id), report);
    if ((await work.countUnsettled(id)) === 0) break;
    await setTimeout(WAIT_MS).then(report);
    await work.freeAbandoned(id);
  }

  const read: Source[] = [];
  for (const { source, mediaType, passages, terms } of prose) {
    const outcomes = await work.outcomes<PassageOutcome>(source.id);
    run.signal.throwIfAborted();
    const extracted = outcomes.filter((outcome) => 'facts' in outcome);
    await run.note(...problemsOf(outcomes, passages).map((problem) => ({ ...problem, source: source.name })));
    await builds.countHeldOut(
      id,
      extracted.reduce((sum, { heldOut }) => sum + heldOut.length, 0),
    );
    await sources.update(source.id, {
      mediaType,
      complete: extracted.length === passages.length && !extracted.some(({ isPartial }) => isPartial),
      terms,
    });
    if (extracted.length > 0) read.push({ ...source, terms });
  }
  await work.clear(id);
  return read;
}
