import type { Ask, ChatRequest } from '../inference/chat.js';
import { unique } from '../runtime/collections.js';
import type { Inquiry, Proposal } from './inquiry.js';
import { pathAlong } from './paths.js';
import { isSupported, type Verdict } from './verdict.js';

/** Offers new answers, knowing the verdicts so far. */
export type Proposer = (inquiry: Inquiry, judged: Verdict[]) => Promise<Proposal[]> | Proposal[];

const MAX_ANSWERS = 200;

/** Every node of a believable route, or failing that, those of the best route that is left. */
export const networkProposer: Proposer = ({ ranking, subgraph: { snapshot } }, judged) => {
  // Once answers stand, a route that is merely next best adds none.
  if (judged.some(isSupported)) return [];
  const seen = new Set(judged.map(({ node }) => node));
  const fresh = ranking.filter(({ node }) => !seen.has(node));
  const floor = Math.min(0, fresh[0]?.logit);
  return fresh
    .filter(({ logit }) => logit >= floor)
    .slice(0, MAX_ANSWERS)
    .map(({ node }) => ({ answer: snapshot.nodes[node].label, nodes: [node] }));
};

const FACTS_SHOWN = 40;
const NODES_SHOWN_PER_ROUTE = 12;
const NO_ANSWER = 'none';

/** The chat model reads the facts along the best routes, and hears which of its answers were flagged. */
export const chatProposer =
  (question: string, ask: Ask): Proposer =>
  async (inquiry, judged) => {
    const { snapshot } = inquiry.subgraph;
    const { lines, names } = factsOf(inquiry);
    const wrong = judged
      .filter((verdict) => !isSupported(verdict))
      .slice(-FACTS_SHOWN)
      .map(({ answer }) => answer);
    const feedback = wrong.length > 0 ? `\nThese answers were checked, and are wrong: ${wrong.join('; ')}` : '';
    const choices = [...names.filter((name) => !wrong.includes(name)), NO_ANSWER].map((name) => JSON.stringify(name));
    const request: ChatRequest = {
      messages: [
        [
          'system',
          `Answer the question from the facts alone. Give each answer on a line of its own, spelled as in the facts, and nothing else. If the facts give no answer, reply: ${NO_ANSWER}`,
        ],
        ['human', `Facts:\n${lines.join('\n')}\n\nQuestion: ${question}${feedback}`],
      ],
      grammar: `root ::= answer ("\\n" answer){0,11}\nanswer ::= ${choices.join(' | ')}`,
    };
    const answers = (await ask(request)).text
      .split('\n')
      .map((line) => line.replace(/^\s*(?:[-*•]|\d+[.)]) /, '').trim());
    return unique(answers)
      .filter((answer) => answer && answer.toLowerCase().replace(/\.$/, '') !== NO_ANSWER)
      .map((answer) => ({ answer, nodes: snapshot.named(answer) }))
      .filter(({ answer, nodes }) => !judged.some((old) => old.answer === answer || nodes.includes(old.node!)))
      .slice(0, MAX_ANSWERS);
  };

function factsOf({ subgraph, routes }: Inquiry): { lines: string[]; names: string[] } {
  const { snapshot } = subgraph;
  const triples = new Set<number>();
  for (const route of routes) {
    if (triples.size >= FACTS_SHOWN) break;
    const steps = [...route.nodes].slice(0, NODES_SHOWN_PER_ROUTE).flatMap((node) => pathAlong(subgraph, route, node));
    for (const { triple } of steps) triples.add(snapshot.findTriple(triple)!);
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
