import { parse } from 'jsonc-parser';
import { z } from 'zod';
import type { Ask } from '../../inference/chat.js';
import { take, unique } from '../../runtime/collections.js';
import { quoted } from '../../runtime/user-error.js';
import type { Knowledge } from '../knowledge.js';
import { typesOf } from './census.js';
import { linksUnder, type Plan } from './plan.js';
import { Planner } from './read/planner.js';
import type { Sketch } from './read/sketch.js';
import { NotComputed, UnknownWords } from './refusal.js';

const TERMS_SHOWN = 150;

const WRITE = `Write the question as a plan in one of these forms, with the graph's own types and predicates:
How many TYPE ...? | Which TYPE ...? | What is the total, average, highest or lowest PREDICATE of TYPE ...?
Which TYPE has the highest or lowest [total] PREDICATE? | Which TYPE has the most TYPE? | Does NAME have PREDICATE ...?
In the place of "...", write each condition as "with PREDICATE NAME", or "with PREDICATE over, under, before, after or in VALUE", and join them by "and".
Keep every name, number, date and negation. For each listed word, give the type or predicate that it means.
If a word or a condition has none in the graph, the plan is null. Never leave one out.
Reply in JSON alone: {"plan": "..." or null, "words": {"word": "type or predicate"}}`;

const GRAMMAR = String.raw`root ::= "{\"plan\": " (text | "null") ", \"words\": {" (pair (", " pair){0,9})? "}}"
pair ::= text ": " text
text ::= "\"" [^"\\\n]{1,300} "\""`;

const Written = z.object({ plan: z.string().max(1000), words: z.record(z.string(), z.string()).default({}) });

function termsOf({ schema: { snapshot, census } }: Planner): string {
  const kind = (node: number): string =>
    typesOf(snapshot.nodes[node]).map(snapshot.labelOf).at(-1) ?? JSON.stringify(snapshot.nodes[node].label);
  const used = [...census.uses].sort(([, a], [, b]) => b.triples - a.triples).slice(0, TERMS_SHOWN);
  const lines = used.map(([iri, { ends, qualifiers }]) => {
    const details = [...qualifiers.keys()].map((one) => ` {${snapshot.labelOf(one)}}`).join('');
    return `${kind(ends[0][0])} | ${snapshot.labelOf(iri)} | ${kind(ends[1][0])}${details}`;
  });
  return `Types: ${unique(take(census.members.keys(), TERMS_SHOWN).map(snapshot.labelOf)).join(', ')}\nPredicates:\n${lines.join('\n')}`;
}

/** What no rewording may lose, add or turn round. */
const essenceOf = ({ givens, negations }: Sketch): string =>
  JSON.stringify([
    negations.length,
    givens.flatMap(({ names, isDoubtful }) => (isDoubtful ? [] : (names ?? []).map(String))).sort(),
    givens
      .flatMap(({ test }) => test?.comparisons.map(([, { amounts, dates }]) => JSON.stringify([amounts, dates])) ?? [])
      .sort(),
  ]);

/**
 * The chat model writes the plan, in the plain forms that the rules read, so it passes the same checks and never
 * becomes query text. It must keep every name and value, and account for each word that the rules did not know.
 */
export async function planByChat(
  planner: Planner,
  refusal: UnknownWords,
  knowledge: Knowledge,
  ask: Ask,
): Promise<{ plan: Plan; note: string }> {
  const { text } = await ask({
    messages: [
      ['system', WRITE],
      ['human', `${termsOf(planner)}\n\nQuestion: ${planner.question}\nWords: ${refusal.words.join(', ')}`],
    ],
    grammar: GRAMMAR,
  });
  const written = Written.safeParse(parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1))).data;
  const rewritten = written && (await Planner.of({ question: written.plan }, knowledge));
  if (!rewritten || essenceOf(rewritten.sketch) !== essenceOf(planner.sketch)) throw refusal;
  const plan = await rewritten.plan().catch((error) => Promise.reject(error instanceof NotComputed ? refusal : error));
  const parts = [{ predicate: undefined, to: plan.things }, ...linksUnder(plan.things)];
  const iris = parts.flatMap(({ predicate, to }) => [...(predicate ? [predicate] : []), ...(to.types ?? [])]);
  const names = parts.flatMap(({ to }) => to.oneOf ?? []).map((term) => knowledge.snapshot.labelOfTerm(term));
  const terms = [...iris.map(knowledge.snapshot.labelOf), ...names].map((label) => label.toLowerCase());
  if (!refusal.words.every((word) => terms.includes(written.words[word]?.toLowerCase()))) throw refusal;
  const meanings = refusal.words.map((word) => `${quoted(word)} as ${quoted(written.words[word])}`);
  return { plan, note: `The chat model wrote the plan, and read ${meanings.join(' and ')}.` };
}
