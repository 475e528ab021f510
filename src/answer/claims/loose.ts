import { foldedWords } from '../../graph/words.js';
import { maxBy, take, unique } from '../../runtime/collections.js';
import { quoted } from '../../runtime/user-error.js';
import { datesOfLiteral } from '../compute/read/times.js';
import { closedPredicates } from '../compute/sort.js';
import { datesOf, heldDuring } from '../period.js';
import { dateIn, isTrueOf, valuesOfNode } from './amounts.js';
import { UNDENIED, type Finding } from './claim.js';
import type { Mention } from './mentions.js';
import { mentionsOf } from './pairings.js';
import type { Said } from './reading.js';
import { rivalOf } from './rivals.js';
import { hasMention, type Scene } from './scene.js';

/** Log odds that the text says the graph's own value, in other words. */
const SAME = 4;
const MAX_FOLLOWED = 60;
const MAX_CLOZE_WORDS = 20;
const EVENT = /^(?:join|bec[ao]m|start|beg[ai]n|left|leav|quit|resign|retir|appoint|hire|took|end|stepp)/;

/** The verdict on a mention that no stated triple has. Undefined where it may be harmless, and stays unchecked. */
export async function onLoose(mention: Mention, scene: Scene): Promise<Finding | undefined> {
  const { statement, possible, earlier } = scene;
  const { snapshot } = scene.knowledge;
  const timed = onTime(mention, scene);
  if (timed) return timed;
  const isPossible = hasMention(possible, mention);
  const isEnd = (ends: Int32Array): boolean => possible.some(({ triple }) => mention.nodes.includes(ends[triple]));
  const isSubject = isEnd(snapshot.subjects);
  const labels = possible
    .flatMap(mentionsOf)
    .flatMap(({ nodes }) => nodes.flatMap((node) => foldedWords(snapshot.nodes[node].label)));
  // As the year is in "the 2004 film", of "The Salt Road (2004 film)".
  const isRestated =
    mention.nodes.length === 0
      ? mention.isDoubtful || foldedWords(mention.text).every((word) => labels.includes(word))
      : mention.fit !== 'whole' && isEnd(snapshot.objects);
  if (isRestated || (isSubject && !isPossible)) return undefined;

  const refuted = scene.scored.filter((one) => mentionsOf(one).includes(mention));
  const rival = await rivalOf(mention, mention.isSoft || refuted.length > 0 ? 'unsaid' : 'all', scene);
  const stances = scene.stancesOf(mention, rival);
  if (!stances || stances.some((stance) => stance !== 'negative')) return undefined;
  const isDenied = stances.length > 0;
  if (rival) return onRival(rival, isDenied, scene);
  const verdict = (status: Finding['status'], reason: string): Finding => ({
    mention,
    said: [],
    paths: [],
    status,
    reason,
  });
  if (isPossible && isSubject) return undefined;
  if (isPossible)
    return isDenied
      ? verdict('NOT_IN_GRAPH', UNDENIED)
      : verdict('UNCHECKED', 'The graph has a fact with these names, and it is unclear whether the text says it.');
  if (mention.isSoft) return undefined;

  const [first, ...rest] = statement.mentions.filter(({ isSoft }) => !isSoft);
  const far = !isDenied && first !== mention && (await onPath(mention, scene));
  if (far) return far;
  if (mention.nodes.length === 0)
    return verdict(
      'NOT_IN_GRAPH',
      mention.amount
        ? `No fact has ${quoted(mention.text)} here.`
        : `The graph has nothing called ${quoted(mention.text)}.`,
    );
  // The first name is what the statement is about. It is at fault only if nothing after it is.
  const isAlone =
    snapshot.outgoing(mention.nodes[0]).length > 0 ||
    earlier.every(({ nodes }) => nodes.some((node) => mention.nodes.includes(node)));
  if (first === mention && (rest.length > 0 ? !rest.some((one) => hasMention(possible, one)) : isAlone))
    return undefined;
  return verdict(
    'NOT_IN_GRAPH',
    refuted.length > 0
      ? `The graph joins these names only by ${quoted(scene.reading.labelsOf(refuted[0])[0])}.`
      : `No fact joins ${quoted(mention.text)} to the rest.`,
  );
}

/** The text gives a subject a value, and the graph gives it another. */
async function onRival(rival: Said, isDenied: boolean, scene: Scene): Promise<Finding | undefined> {
  const { statement, reading, knowledge } = scene;
  const { snapshot } = knowledge;
  const { object: mention } = rival;
  const { subject, predicate, object } = snapshot.triple(rival.triple);
  // An unknown name may be another name of the very thing, and so proves no denial.
  const isOther = mention.nodes.length > 0 || mention.amount !== undefined;
  const own = { ...rival, object: { ...mention, text: snapshot.labelOfTerm(object) } };
  if (mention.isSoft && !isOther && !isDenied && (await reading.odds(statement, [own]))[0] > SAME) return undefined;
  const isClosed =
    !mention.isSoft &&
    !datesOf(snapshot, rival.triple) &&
    (await closedPredicates(knowledge))(predicate, mention.amount !== undefined);
  return {
    mention,
    said: [rival],
    paths: [scene.pathOf(rival)],
    status: !isClosed || (isDenied && !isOther) ? 'NOT_IN_GRAPH' : isDenied ? 'SUPPORTED' : 'CONTRADICTED',
    reason: `The graph has ${quoted(own.object.text)} as "${snapshot.labelOf(predicate)}" of ${snapshot.labelOfTerm(subject)}.`,
  };
}

/** "The founder of Acme was born in Oslo" leaves a step unnamed. Put as a question, it is one for the network. */
async function onPath(mention: Mention, scene: Scene): Promise<Finding | undefined> {
  const { statement } = scene;
  const { snapshot, verifier } = scene.knowledge;
  const { amount } = mention;
  const others = scene.namesBeside(mention).filter(({ nodes }) => nodes.length > 0);
  const around = (node: number): number[] =>
    take(snapshot.outgoing(node), MAX_FOLLOWED).map((triple) => snapshot.objects[triple]);
  const twoOn = unique(others.flatMap(({ nodes }) => nodes.flatMap(around).flatMap(around)));
  const nodes = amount ? twoOn.filter((node) => isTrueOf(amount, valuesOfNode(snapshot.nodes[node]))) : mention.nodes;
  if (nodes.length === 0 || !statement.mentions.includes(others[0]) || statement.words.length > MAX_CLOZE_WORDS)
    return undefined;

  const { start, end } = statement.segment;
  const question = `${statement.textOf({ start, end: mention.start })} what ${statement.textOf({ start: mention.end, end })}`;
  const inquiry = await verifier.inquire({ question });
  const [verdict] = 'refusal' in inquiry ? [] : await inquiry.judge([{ answer: mention.text, nodes }]);
  if (verdict?.status === 'SUPPORTED' && verdict.paths[0].length > 1) {
    const said = verdict.paths[0].map(({ triple }) => ({
      triple: snapshot.findTriple(triple)!,
      subject: others[0],
      object: mention,
    }));
    return { mention, said, status: 'SUPPORTED', paths: verdict.paths };
  }
  const reason = 'The graph joins these names by two facts, and it is unclear whether the text says those.';
  return !amount && nodes.some((node) => twoOn.includes(node))
    ? { mention, said: [], paths: [], status: 'UNCHECKED', reason }
    : undefined;
}

/** A date that is no qualifier's own may still lie within the time of a fact, or outside it. */
function onTime(mention: Mention, scene: Scene): Finding | undefined {
  const { statement } = scene;
  const { snapshot } = scene.knowledge;
  const date = mention.amount?.relation === 'is' && dateIn(mention.amount);
  const dated = scene.stated.filter(({ triple, value }) => !value && datesOf(snapshot, triple));
  const near = maxBy(dated, (one) => -Math.abs(scene.anchorOf(one).start - mention.start));
  if (!date || !near || statement.isNegated) return undefined;
  const holds = heldDuring(datesOf(snapshot, near.triple)!, datesOfLiteral(date));
  const found = { mention, said: [near], paths: [scene.pathOf(near)] };
  if (holds === false)
    return { ...found, status: 'CONTRADICTED', reason: `The fact's dates rule out ${quoted(mention.text)}.` };
  const isDuring = /^(?:in|during|on)$/.test(statement.words.findLast(({ end }) => end <= mention.start)?.text ?? '');
  return holds && isDuring && !statement.words.some(({ text }) => EVENT.test(text))
    ? { ...found, status: 'SUPPORTED' }
    : undefined;
}
