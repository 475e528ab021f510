import { send } from '../commit.js';
import { ask, verify } from '../operations.js';
import { valuesOf, type Operation, type Table } from './operation.js';
import type { Fact, Scene } from './scene.js';

const VERIFY_TEXT = `query ($input: VerifyTextInput!) {
  verifyText(input: $input) { claims { status paths { steps { subject predicate object } } } } }`;

const PROGRESS = 'subscription ($id: ID!) { refinementProgress(id: $id) { answer { accepted { answer } } } }';

/** Whether some answer is one that the rows give. Only one is asked for, as a list may be cut short. */
const isRight = (result: unknown, { rowsOf }: Scene, { subject, predicate }: Fact): boolean =>
  rowsOf.get(subject)!.some((row) => row[1] === predicate && valuesOf(result, 'answer').includes(row[2]));

export const question: Operation = (scene, fact) => async () => {
  const { accepted } = await ask(scene.server, { graph: scene.graph, question: fact.question }, true);
  return isRight(accepted, scene, fact);
};

const computing =
  (questionOf: (fact: Fact) => string, expected: (fact: Fact, rows: string[][]) => RegExp): Operation =>
  ({ server, graph, rowsOf }, fact) =>
  async () => {
    const { outcome, text } = await ask(server, { graph, question: questionOf(fact) });
    const rows = rowsOf.get(fact.subject)!.filter(([, predicate]) => predicate === fact.predicate);
    return outcome !== 'NO_ANSWER' && outcome !== 'FAILED' && expected(fact, rows).test(text!);
  };

/** The subject's facts, as a caller would have retrieved them. */
const brought = ({ rowsOf }: Scene, fact: Fact): object => ({
  triples: rowsOf.get(fact.subject)!.map(([subject, predicate, object]) => ({ subject, predicate, object })),
});

const stored = ({ graph }: Scene): object => ({ graph });

const verifying =
  (where: typeof brought): Operation =>
  (scene, fact) => {
    const input = { ...where(scene, fact), question: fact.question, answers: [fact.object, scene.fact().object] };
    return async () => (await verify(scene.server, input))[0].status === 'SUPPORTED';
  };

const checking =
  (where: typeof brought, claims = 1): Operation =>
  (scene, fact) => {
    const facts = [fact, ...Array.from({ length: claims - 1 }, () => scene.fact())];
    const input = { ...where(scene, fact), text: facts.map(({ claim }) => claim).join(' ') };
    return async () =>
      valuesOf(await scene.server.client.request(VERIFY_TEXT, { input }), 'status').includes('SUPPORTED');
  };

export const count = computing(
  ({ subject, predicate }) => `How many ${predicate} does ${subject} have?`,
  (_, { length }) => new RegExp(`^${length}\\b`),
);

export const claim = checking(stored);

export const QUESTIONS: Table = {
  'Query.askGraph': question,
  'Query.askGraph: a count': count,
  'Query.askGraph: a list': computing(
    ({ predicate, object }) => `List everything whose ${predicate} is ${object}.`,
    () => /./,
  ),
  'Query.askGraph: yes or no': computing(
    ({ subject, predicate, object }) => `Is ${object} the ${predicate} of ${subject}?`,
    () => /^yes/i,
  ),
  'Query.verifyAnswers': verifying(stored),
  'Query.verifyAnswers: triples brought': verifying(brought),
  'Query.verifyText': claim,
  'Query.verifyText: five claims': checking(stored, 5),
  'Query.verifyText: triples brought': checking(brought),
  'Mutation.startRefinement, Subscription.refinementProgress': (scene, fact) => async () => {
    const { server, graph } = scene;
    const started = await send(server, 'startRefinement', { graph, question: fact.question });
    let last: unknown;
    for await (const event of server.client.subscribe(PROGRESS, started)) last = event;
    return isRight(valuesOf(valuesOf(last, 'answer'), 'accepted'), scene, fact);
  },
};
