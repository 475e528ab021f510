import type { Ask } from '../inference/chat.js';
import { take, unique } from '../runtime/collections.js';
import type { Inquiry, Proposal } from './inquiry.js';
import { firstPath } from './paths.js';
import { MAX_ANSWERS, networkProposer, type Proposer } from './proposers.js';
import { acceptedOf, isSupported, type Verdict } from './verdict.js';
import type { Verifier } from './verifier.js';

const FACTS_SHOWN = 30;
const NODES_SHOWN_PER_ROUTE = 12;
const MAX_STEPS = 4;
const ANSWERS_FOLLOWED = 3;
const NO_ANSWER = 'none';

const READ = `Answer the question from the facts alone. Give each answer on a line of its own, spelled as in the facts, and nothing else. If the facts give no answer, reply: ${NO_ANSWER}`;
const SPLIT =
  'Split the question into simple questions that each ask for one fact, one on a line. Write #1 for the answer to the first, and #2 for the answer to the second. Leave a simple question as it is.';
const SPLIT_EXAMPLES = [
  ['Where was the author of Kestrel Bay born?', 'Who is the author of Kestrel Bay?\nWhere was #1 born?'],
  ['What do the firms owned by Ida Berg sell?', 'Which firms are owned by Ida Berg?\nWhat does #1 sell?'],
];

/**
 * The chat model reads the facts along the best routes, and hears which of its answers were flagged. When a first
 * reading of a question of several hops fails, it splits the question, and answers step by step. Steps only propose:
 * a model may change a question's meaning as it splits it, so each answer is judged against the whole question.
 */
export function chatProposer(question: string, verifier: Verifier, ask: Ask): Proposer {
  let isSplit = false;
  return async (inquiry, judged) => {
    const proposalsOf = (answers: string[]): Proposal[] =>
      unique(answers)
        .map((answer) => ({ answer, nodes: inquiry.subgraph.snapshot.named(answer) }))
        .filter(({ answer, nodes }) => !judged.some((old) => old.answer === answer || nodes.includes(old.node!)))
        .slice(0, MAX_ANSWERS);
    if (!isSplit && judged.length > 0 && !judged.some(isSupported) && inquiry.routes[0].depth > 1) {
      isSplit = true;
      const stepped = proposalsOf(await answerBySteps(await split(question, ask), verifier, ask));
      if (stepped.length > 0) return stepped;
    }
    return proposalsOf(await read(question, inquiry, judged, ask));
  };
}

const linesOf = (reply: string): string[] =>
  reply
    .split('\n')
    .map((line) => line.replace(/^\s*(?:[-*•]|\d+[.)]) /, '').trim())
    .filter(Boolean);

async function split(question: string, ask: Ask): Promise<string[]> {
  const examples = SPLIT_EXAMPLES.flatMap(
    ([whole, steps]) =>
      [
        ['human', whole],
        ['ai', steps],
      ] as ['human' | 'ai', string][],
  );
  const { text } = await ask({
    messages: [['system', SPLIT], ...examples, ['human', question]],
    grammar: `root ::= step ("\\n" step){0,${MAX_STEPS - 1}}\nstep ::= [^\\n?]{3,160} "?"`,
  });
  return linesOf(text).slice(0, MAX_STEPS);
}

async function answerBySteps(steps: string[], verifier: Verifier, ask: Ask): Promise<string[]> {
  const found: string[][] = [];
  for (const step of steps) {
    const [mark, earlier] = /#(\d)/.exec(step) ?? [];
    const filled = mark
      ? (found[Number(earlier) - 1] ?? []).slice(0, ANSWERS_FOLLOWED).map((answer) => step.replace(mark, () => answer))
      : [step];
    const answers: string[] = [];
    for (const question of filled) answers.push(...(await answerStep(question, verifier, ask)));
    found.push(answers);
  }
  return found.at(-1) ?? [];
}

/** The network is far cheaper, so the model reads only the steps that the network is not sure of. */
async function answerStep(question: string, verifier: Verifier, ask: Ask): Promise<string[]> {
  const inquiry = await verifier.inquire({ question });
  if ('refusal' in inquiry) return [];
  const accepted = acceptedOf(await inquiry.judge(await networkProposer(inquiry, [])));
  return accepted.length > 0 ? accepted.map(({ answer }) => answer) : read(question, inquiry, [], ask);
}

function feedbackOn(judged: Verdict[]): string {
  const listed = (right: boolean, lead: string): string => {
    const answers = judged.filter((verdict) => isSupported(verdict) === right).map(({ answer }) => answer);
    return answers.length > 0 ? `\n${lead}: ${answers.slice(-FACTS_SHOWN).join('; ')}` : '';
  };
  return (
    listed(false, 'These answers were checked, and are wrong') +
    listed(true, 'Give any other answers than these, which are right')
  );
}

async function read(question: string, inquiry: Inquiry, judged: Verdict[], ask: Ask): Promise<string[]> {
  const { lines, names } = factsOf(inquiry);
  const fresh = names.filter((name) => !judged.some(({ answer }) => answer === name));
  const choices = [...fresh, NO_ANSWER].map((name) => JSON.stringify(name));
  const { text } = await ask({
    messages: [
      ['system', READ],
      ['human', `Facts:\n${lines.join('\n')}\n\nQuestion: ${question}${feedbackOn(judged)}`],
    ],
    grammar: `root ::= answer ("\\n" answer){0,11}\nanswer ::= ${choices.join(' | ')}`,
  });
  return linesOf(text).filter((answer) => answer.toLowerCase().replace(/\.$/, '') !== NO_ANSWER);
}

function factsOf({ subgraph: { snapshot }, routes }: Inquiry): { lines: string[]; names: string[] } {
  const triples = new Set<number>();
  for (const route of routes) {
    if (triples.size >= FACTS_SHOWN) break;
    const paths = take(route.sample, NODES_SHOWN_PER_ROUTE).flatMap((node) => firstPath([route], node));
    for (const { triple } of paths.flatMap(({ hops }) => hops)) triples.add(triple);
  }
  const names = new Set<string>();
  const lines = [...triples].map((index) => {
    const { subject, predicate, object, qualifiers } = snapshot.triple(index);
    const [first, second, ...values] = [subject, object, ...qualifiers.map((one) => one.object)].map((term) =>
      snapshot.labelOfTerm(term),
    );
    for (const name of [first, second, ...values]) names.add(name);
    const details = qualifiers.map((qualifier, at) => ` {${snapshot.labelOf(qualifier.predicate)}: ${values[at]}}`);
    return `${first} | ${snapshot.labelOf(predicate)} | ${second}${details.join('')}`;
  });
  return { lines, names: [...names] };
}
