import { setTimeout } from 'node:timers/promises';
import type { Passage } from '../graph/extraction.js';
import { quoted, UserError } from '../runtime/user-error.js';
import type { Problem } from '../store/builds.js';
import { lockOf } from '../store/queue.js';
import type { Source } from '../store/sources.js';
import type { BuildRun } from './build-run.js';
import { extractPassages, type Outcome } from './extract-passages.js';
import type { Prose } from './read-sources.js';

const EXAMPLES_SHOWN = 3;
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
  const report = (): Promise<void> => run.report({ stage: 'EXTRACT', total, done: async () => total - (await work.countUnsettled(id)) });
  for (;;) {
    await extractPassages(run, lockOf('build', id), report);
    if ((await work.countUnsettled(id)) === 0) break;
    await setTimeout(WAIT_MS).then(report);
    await work.freeAbandoned(id);
  }

  const read: Source[] = [];
  for (const { source, mediaType, passages, terms } of prose) {
    const outcomes = await work.outcomes<Outcome>(source.id);
    run.signal.throwIfAborted();
    const extracted = outcomes.filter((outcome) => 'facts' in outcome);
    await run.note(...problemsOf(outcomes, passages).map((problem) => ({ ...problem, source: source.name })));
    await builds.countHeldOut(id, extracted.reduce((sum, { heldOut }) => sum + heldOut.length, 0));
    await sources.update(source.id, { mediaType, complete: extracted.length === passages.length && !extracted.some(({ isPartial }) => isPartial), terms });
    if (extracted.length > 0) read.push({ ...source, terms });
  }
  await work.clear(id);
  return read;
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
