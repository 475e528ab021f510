import { randomUUID } from 'node:crypto';
import { checkText } from '../answer/claims/check-text.js';
import { operandsOf } from '../answer/compute/computation.js';
import type { Knowledge } from '../answer/knowledge.js';
import { checkAsked, DEFAULT_ROUNDS, judgeAnswers, solve } from '../answer/solve.js';
import { acceptedOf, isSupported, type Verdict as Judged } from '../answer/verdict.js';
import { Verifier } from '../answer/verifier.js';
import { cleanLabel } from '../graph/extraction.js';
import type { Engine } from './engine.js';
import type { Answerer, Verdict } from './types.js';

interface Facts<Fact> extends Omit<Knowledge, 'verifier'> {
  /** What the caller is shown for a triple's key. */
  factOf(key: string): Fact;
  sentencesOf(fact: Fact): string[];
}

export function answererOf<Fact>(engine: Engine, { factOf, sentencesOf, ...graph }: Facts<Fact>): Answerer<Fact> {
  const { snapshot } = graph;
  const verifier = new Verifier(engine.network, snapshot, engine.encoders.of(randomUUID()), async (triples) =>
    triples.map((triple) => sentencesOf(factOf(snapshot.keys[triple]))),
  );
  const knowledge = { ...graph, verifier };
  const pathsOf = (paths: Judged['paths']): Verdict<Fact>['paths'] =>
    paths.map((path) => path.map((step) => ({ ...step, triple: factOf(step.triple) })));
  const shown = ({ answer, status, risk, reason, paths }: Judged): Verdict<Fact> => ({
    answer,
    status,
    risk,
    reason,
    paths: pathsOf(paths),
  });
  return {
    ask: (question, { topics, maxRounds = DEFAULT_ROUNDS, proposer = 'AUTO' } = {}) =>
      engine.run(async () => {
        const asked = { question: cleanLabel(question), topics: topics?.map(cleanLabel), maxRounds, proposer };
        const { chat, signal } = engine;
        checkAsked(asked, chat);
        const solution = await solve(knowledge, asked, { chat, signal });
        const { outcome, text, reason, truncated, rounds, computation } = solution;
        const verdicts = rounds.flat().map(shown);
        const rejected = verdicts.filter((verdict) => !isSupported(verdict));
        const disagreements = solution.disagreements.map((keys) => keys.map(factOf));
        const answer = { outcome, text, reason, truncated, accepted: acceptedOf(verdicts), rejected, disagreements };
        if (!computation) return answer;
        const { plan, ...details } = computation;
        const all = await operandsOf(computation, { ...graph, select: graph.select! });
        function* operands(): Generator<Verdict<Fact>> {
          for (let at = 0; at < all.length; at++) yield shown(all.at(at));
        }
        return { ...answer, computation: { ...details, kind: plan.kind, operands } };
      }),
    verify: (question, answers, { topics } = {}) =>
      engine.run(async () => (await judgeAnswers(knowledge, { question, topics }, answers)).map(shown)),
    verifyText: (text, { question } = {}) =>
      engine.run(async () =>
        (await checkText(knowledge, engine.readers.check, { text, question })).map((claim) => ({
          ...claim,
          paths: pathsOf(claim.paths),
        })),
      ),
  };
}
