import type { Snapshot } from '../graph/snapshot.js';
import { usesIn } from '../graph/uses.js';
import { identifierWords, isFunctionWord } from '../graph/words.js';
import { typesOf } from './compute/census.js';
import type { Planner } from './compute/read/planner.js';
import { ALIKE, kindsOf, likeness } from './english/likeness.js';
import { covers, positionsOf } from './question.js';
import { isSupported, type Verdict } from './verdict.js';

const OTHER_KIND = 0.9;
const SURE = 0.02;

const isLike = (word: string, others: string[]): boolean => others.some((other) => likeness(word, other) >= ALIKE);

const wordsAlong = ({ paths }: Verdict, snapshot: Snapshot): string[] =>
  paths.flat().flatMap(({ triple, qualifier }) => {
    const { predicate, qualifiers, wordings } = snapshot.triple(snapshot.findTriple(triple)!);
    const iris = qualifier === undefined ? [predicate] : [predicate, qualifiers[qualifier].predicate];
    return [...iris.map(snapshot.labelOf), ...wordings.map(({ label }) => label)].flatMap(identifierWords);
  });

/** Asked "how many women", the network takes any number of people for near enough. */
export function isAboutFocus(verdict: Verdict, { sketch, schema, focus }: Planner): boolean {
  const { span, measure } = sketch.givens.find((given) => given.measure) ?? {};
  // "Largest" and "total" must be the predicate's own words.
  if (measure && span!.to > span!.from)
    return positionsOf(span!).some((at) => wordsAlong(verdict, schema.snapshot).includes(sketch.words[at].text));
  if (sketch.asks !== 'how many' || focus === undefined || verdict.risk! < SURE) return true;
  const asked = sketch.free.filter((at) => at >= focus).map((at) => sketch.words[at].text);
  const stated = [...wordsAlong(verdict, schema.snapshot), ...identifierWords(verdict.answer)];
  return isLike(asked[0], stated) || asked[0] === 'people';
}

/** Spares most questions a second reading. */
export const mayNameKind = async (question: string, snapshot: Snapshot): Promise<boolean> =>
  !/^\W*(?:who|when|where|how)\b/i.test(question) && (await usesIn(snapshot)).entities.size > 0;

/**
 * The network judges routes, and one route leads to the paintings and the sculptures of a room alike. So where a
 * question names a type of the graph, each answer is held against it, and against any word that narrows it.
 */
export function ofAskedKind(verdicts: Verdict[], planner?: Planner): Verdict[] {
  const mention = planner?.explainer.typeMentions.find(({ span }) => covers(span, planner.focus ?? -1));
  if (!planner || !mention || planner.sketch.asks !== 'which') return verdicts;
  const { sketch, schema } = planner;
  const { snapshot } = schema;
  const noun = sketch.words[planner.focus!];
  const before = mention.span.from - 1;
  const isNarrowed =
    planner.asksForList &&
    covers(sketch.focus, before) &&
    sketch.free.includes(before) &&
    !sketch.givens.some(({ span }) => covers(span, before));
  const narrowing =
    isNarrowed && !isFunctionWord(sketch.words[before].text) && !schema.hasWord(sketch.words[before].text)
      ? sketch.words[before]
      : undefined;

  const hasTyped = verdicts.some((verdict) => isSupported(verdict) && schema.hasType(verdict.node!, mention.types));

  return verdicts.map((verdict): Verdict => {
    if (!isSupported(verdict)) return verdict;
    const walked = wordsAlong(verdict, snapshot);
    if (narrowing && !isLike(narrowing.text, walked))
      return { ...verdict, status: 'UNVERIFIABLE', risk: undefined, reason: `No fact says "${narrowing.raw}" of it.` };
    const node = verdict.node!;
    const own = snapshot.entities[node]?.statedTypes ?? typesOf(snapshot.nodes[node]);
    if (own.length === 0 || schema.hasType(node, mention.types) || isLike(noun.text, walked)) return verdict;
    // Types are often missing, so only one that excludes the asked one counts.
    const isWider = own.some(
      (type) =>
        kindsOf(identifierWords(snapshot.labelOf(type)).at(-1) ?? '')(noun.text) ||
        mention.types.some((asked) => schema.ontology.lineage(asked).has(type)),
    );
    // Beside an answer that is known to be of the type, one that merely may be is no answer.
    if (isWider && hasTyped)
      return {
        ...verdict,
        status: 'UNVERIFIABLE',
        risk: undefined,
        reason: `No fact says that it is of the type "${noun.raw}".`,
      };
    if (isWider || schema.overlap(mention.types, own)) return verdict;
    return {
      ...verdict,
      status: 'FLAGGED',
      risk: OTHER_KIND,
      reason: `Its type is "${snapshot.labelOf(own[0])}", and the question asks for "${noun.raw}".`,
    };
  });
}
