import { isFunctionWord, wordsOf } from '../../../graph/words.js';
import { unique } from '../../../runtime/collections.js';
import { isInDictionary, verbShare } from '../../english/kinship.js';
import { ALIKE } from '../../english/likeness.js';
import { covers } from '../../question.js';
import type { Verifier } from '../../verifier.js';
import type { Explainer } from './explain.js';
import type { Head } from './heads.js';
import { followsArticle } from './idle.js';
import type { Option } from './options.js';
import { WEIGHTY } from './small-words.js';
import type { Draft } from './search.js';
import { UNNAMED } from './step-costs.js';
import { endsOf, stepsKey, wayKey, wayOf } from './ways.js';

/** What it is worth that the network believes in a way. */
const BELIEVED = 0.3;
/** Both are logits. */
const [DISBELIEVED, SURE] = [-2, 1];

/** "A manages B" and "B manages A" are both possible, so the words' order decides. So it does among rival predicates. */
export function needsBelief(
  { way, stepCosts, given, count, hasRivals }: Option,
  head: Head,
  { schema, sketch }: Explainer,
): boolean {
  if (!way || way.qualifier || !(given.names || count)) return false;
  if (hasRivals && stepCosts[0] >= UNNAMED && !/^(?:with|of)$/.test(sketch.words[given.span.from - 1]?.text))
    return true;
  const isSettled = (at: number): boolean =>
    at === 0 && head.isSided === true && stepsKey([head.slot!]) === stepsKey([way.steps[0]]);
  return way.steps.some(
    ({ predicate }, at) => stepCosts[at] < UNNAMED && !isSettled(at) && schema.isAmongPeers(predicate),
  );
}

/** The words around a given that nothing else accounts for. */
function clauseOf({ given }: Option, draft: Draft, { sketch }: Explainer): [before: number[], after: number[]] {
  const isOwn = (at: number): boolean => {
    if (
      !(at in sketch.words) ||
      sketch.givens.some((other) => other !== draft.head.named && !other.isDoubtful && covers(other.span, at))
    )
      return false;
    if (covers(draft.head.named?.span, at)) return true;
    const owner = draft.owners.get(at);
    return owner ? owner.option?.given === given : !/^(?:and|but|wh\w+|how|many|much)$/.test(sketch.words[at].text);
  };
  const [before, after]: number[][] = [[], []];
  for (let at = given.span.from - 1; isOwn(at); at--) before.unshift(at);
  for (let at = given.span.to; isOwn(at); at++) after.push(at);
  // "How many goals has X scored" ends in its verb.
  const last = sketch.free.at(-1)!;
  if (given.measure && !draft.owners.has(last) && ![...before, ...after].includes(last)) after.push(last);
  return [before, after];
}

/**
 * Puts one clause to the verifier's network as a plain question, and moves the options towards the routes that it
 * believes. It knows words that the dictionary does not relate, and which way round a relation is asked.
 */
export async function probe(
  chosen: Option,
  options: Option[],
  draft: Draft,
  explainer: Explainer,
  verifier: Verifier,
): Promise<void> {
  const { sketch, schema } = explainer;
  const { words, free } = sketch;
  const { head } = draft;
  const { given } = chosen;
  const [before, after] = clauseOf(chosen, draft, explainer);
  const isSaid = (at: number): boolean =>
    (free.includes(at) || isFunctionWord(words[at].text)) && !/^(?:not|no|never|there)$/.test(words[at].text);
  const said = (positions: number[]): string =>
    positions
      .filter(isSaid)
      .map((at) => words[at].text)
      .join(' ');
  const isRelation = Boolean(given.names ?? chosen.count);
  const isTowards = isRelation && !head.named;
  const fromEnds = unique([
    ...(given.names?.flat() ?? []),
    ...options.flatMap(({ way }) => (way && !way.isHeld ? endsOf(way).slice(0, 1) : [])),
  ]);
  const isSameKind = (node: number): boolean => schema.arePeers([node], given.names?.flat() ?? endsOf(chosen.way!));
  const nodes = isTowards
    ? fromEnds.filter(isSameKind)
    : unique([...(head.named ? head.members : []), ...schema.examplesOf(head.members), ...mirrors(options, explainer)]);

  const isVerb = (at: number): boolean =>
    !followsArticle(at, sketch) && ((verbShare(words[at].text) ?? 0) > 0.5 || /ed$/.test(words[at].text));

  function question(): [string, string] {
    const noun = said([...head.meanings.keys()].sort((a, b) => a - b));
    if (isTowards)
      return [
        `${noun ? `which ${noun}` : sketch.asks === 'who' ? 'who' : 'what'} ${said(before).replace(/^that |\bthe$/g, '')}`,
        chosen.count ? '' : said(after),
      ];
    if (isRelation) {
      const { from, to } = head.named!.span;
      const all = [...before, ...after];
      return [`what ${said(all.filter((at) => at < from))}`, said(all.filter((at) => at >= to))];
    }
    const own = [...before, ...after].filter((at) => free.includes(at));
    const [verbs, nouns] = [own.filter(isVerb), own.filter((at) => !isVerb(at))].map(said);
    const isDate = options.some((option) => option.dates);
    if (!verbs) return [`what is the ${nouns} of`, ''];
    return isDate
      ? ['when was', `${verbs} ${nouns}`]
      : [`how ${nouns.endsWith('s') ? 'many' : 'much'} ${nouns} did`, verbs];
  }
  const [lead, rest] = question();
  const from = wordsOf(lead).length;
  const name = schema.snapshot.nodes[nodes[0]].label;
  const topics = [{ nodes, span: { from, to: from + wordsOf(name).length } }];
  const scored = await verifier.open({ words: wordsOf(`${lead} ${name} ${rest}?`), topics });
  const logits = new Map<string, number>();
  for (const route of scored?.routes.slice(0, 20) ?? []) {
    const way = wayOf(route, schema, isTowards);
    if (way && !logits.has(wayKey(way))) logits.set(wayKey(way), scored!.logitOf(route));
  }
  const loose = [...before, ...after].filter(
    (at) =>
      free.includes(at) && !draft.owners.has(at) && isInDictionary(words[at].text) && !WEIGHTY.test(words[at].text),
  );
  for (const option of options) {
    const { way, stepCosts, meanings } = option;
    if (!way || way.isHeld) continue;
    const logit = logits.get(wayKey(way)) ?? -Infinity;
    const mirror = {
      steps: way.steps.map((step, at) => ({ ...step, isBackward: step.isBackward !== (at === way.steps.length - 1) })),
    };
    if (
      needsBelief(option, head, explainer) &&
      (logit < DISBELIEVED || logit < (logits.get(wayKey(mirror)) ?? -Infinity))
    )
      option.cost = Infinity;
    // With no word to go by, its choice would be a guess.
    if (logit <= 0 || ![...before, ...after].some((at) => free.includes(at) && !draft.owners.get(at)?.types)) continue;
    option.cost -= BELIEVED;
    const step = stepCosts.findLastIndex(
      (cost, at) => cost >= UNNAMED || ![...meanings.values()].some((one) => one.step === at && one.isName),
    );
    // The network takes "profit" for revenue, so only a verb may stand for an amount, or beside a step that has its name.
    if (
      loose.length === 0 ||
      logit < (isRelation || step < 0 ? SURE : 4 * SURE) ||
      ((step < 0 || !isRelation) && !loose.every(isVerb))
    )
      continue;
    for (const at of loose) meanings.set(at, { score: ALIKE, step: step < 0 ? stepCosts.length - 1 : step });
    if (step >= 0) stepCosts[step] = Math.min(stepCosts[step], 0.1);
  }
}

/** A thing that has each option's first step, so that the network sees the routes that a named head lacks. */
const mirrors = (options: Option[], { schema }: Explainer): number[] =>
  options.flatMap(({ way }) =>
    way ? schema.census.uses.get(way.steps[0].predicate)!.ends[Number(way.steps[0].isBackward)][0] : [],
  );
