import { randomUUID } from 'node:crypto';
import { checkAsked, DEFAULT_ROUNDS, judgeAnswers, solve } from '../answer/solve.js';
import { acceptedOf, isSupported, type Verdict as Judged } from '../answer/verdict.js';
import { Verifier } from '../answer/verifier.js';
import { cleanLabel } from '../graph/extraction.js';
import type { Snapshot } from '../graph/snapshot.js';
import type { Engine } from './engine.js';
import type { Answerer, Verdict } from './types.js';

interface Facts<Fact> {
  snapshot: Snapshot;
  /** What the caller is shown for a triple's key. */
  factOf(key: string): Fact;
  sentencesOf(fact: Fact): string[];
}

export function answererOf<Fact>(engine: Engine, { snapshot, factOf, sentencesOf }: Facts<Fact>): Answerer<Fact> {
  const verifier = new Verifier(engine.network, snapshot, engine.encoders.of(randomUUID()), async (triples) =>
    triples.map((triple) => sentencesOf(factOf(snapshot.keys.values[triple]))),
  );
  const shown = ({ answer, status, risk, reason, paths }: Judged): Verdict<Fact> => ({
    answer,
    status,
    risk,
    reason,
    paths: paths.map((path) => path.map((step) => ({ ...step, triple: factOf(step.triple) }))),
  });
  return {
    ask: (question, { topics, maxRounds = DEFAULT_ROUNDS, proposer = 'AUTO' } = {}) =>
      engine.run(async () => {
        const asked = { question: cleanLabel(question), topics: topics?.map(cleanLabel), maxRounds, proposer };
        const { chat, signal } = engine;
        checkAsked(asked, chat);
        const { outcome, text, reason, truncated, rounds } = await solve(verifier, asked, { chat, signal });
        const verdicts = rounds.flat().map(shown);
        const rejected = verdicts.filter((verdict) => !isSupported(verdict));
        return { outcome, text, reason, truncated, accepted: acceptedOf(verdicts), rejected };
      }),
    verify: (question, answers, { topics } = {}) =>
      engine.run(async () => (await judgeAnswers(verifier, { question, topics }, answers)).map(shown)),
  };
}
