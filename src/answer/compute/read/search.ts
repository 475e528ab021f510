import { setImmediate } from 'node:timers/promises';
import { upsert } from '../../../runtime/collections.js';
import { covers } from '../../question.js';
import type { PlanKind } from '../plan.js';
import type { Meaning } from './explain.js';
import { isGrounded, kindOf } from './fit.js';
import type { Head } from './heads.js';
import type { Option } from './options.js';
import type { Sketch } from './sketch.js';
import { stepsKey, type Way } from './ways.js';

/** A head with the options for each given. A property is a word that is a filter by itself, as "organic" is. */
export interface Choices {
  head: Head;
  options: Option[][];
  properties: Option[];
}

/** One whole account of a question. */
export interface Draft {
  kind: PlanKind;
  head: Head;
  options: Option[];
  /** What explains each word: an option, or the head. */
  owners: Map<number, Meaning & { option?: Option }>;
  score: number;
}

const WIDTH = 30;
const STEP = 0.1;
const OWN_DATE = 0.15;
/** Every word must be explained in the end, so a weak explanation is worth much more than none. */
const EXPLAINED = 0.5;

const keysOfWays = new WeakMap<Way, string[]>();

/** A key for each step with those before it, and last one for the qualifier. */
const keysOf = (way: Way): string[] =>
  upsert(keysOfWays, way, () => [
    ...way.steps.map((_, at) => stepsKey(way.steps.slice(0, at + 1))),
    `${stepsKey(way.steps)} ${way.isHeld ?? way.qualifier}`,
  ]);

const wholeKeyOf = (way: Way): string => keysOf(way)[way.steps.length - 1];

/** A word that is taken for a name is nothing else. */
const isOwn = (at: number, option?: Option): boolean => Boolean(option?.given.names) && covers(option!.given.span, at);

function ownersOf(head: Head, options: Option[]): Draft['owners'] {
  const owners: Draft['owners'] = new Map(head.meanings);
  for (const option of options) {
    for (const [at, meaning] of option.meanings) {
      const rival = owners.get(at);
      if (
        isOwn(at, option) ||
        (!isOwn(at, rival?.option) && !head.meanings.has(at) && meaning.score > (rival?.score ?? 0))
      )
        owners.set(at, { option, ...meaning });
    }
  }
  return owners;
}

/** What each distinct step costs. */
function stepsOf(head: Head, used: Option[]): Map<string, number> {
  const steps = new Map<string, number>();
  if (head.slot && head.meanings.size > 0) steps.set(stepsKey([head.slot]), 0);
  const isNamed = (key: string): boolean =>
    used.some(({ given, way }) => given.names && way && !way.qualifier && wholeKeyOf(way) === key);
  for (const { way, stepCosts, dates, held, sense } of used) {
    stepCosts.forEach((own, at) => {
      // A date is more likely that of a fact that the question speaks of.
      const isOwnDate =
        (dates ?? held) && !sense?.usual.length && at === way!.steps.length && isNamed(wholeKeyOf(way!));
      const [cost, key] = [isOwnDate ? own - OWN_DATE : own, keysOf(way!)[Math.min(at, way!.steps.length)]];
      steps.set(key, Math.min(cost, steps.get(key) ?? cost));
    });
  }
  return steps;
}

function drafted(head: Head, options: Option[], properties: Option[] = []): Omit<Draft, 'kind'> {
  const owners = ownersOf(head, options.concat(properties));
  const used = options.concat(
    properties.filter((property) => [...owners.values()].some(({ option }) => option === property)),
  );
  const steps = stepsOf(head, used);
  let [explained, stepped, chosen] = [0, 0, 0];
  for (const { score } of owners.values()) explained += score + EXPLAINED;
  for (const cost of steps.values()) stepped += cost;
  for (const { cost } of used) chosen += cost;
  return { head, options: used, owners, score: explained - stepped - STEP * steps.size - chosen - head.cost };
}

/** The best accounts of a question that have one head. Other requests get their turn after each given. */
export async function search(
  { head, options, properties }: Choices,
  sketch: Sketch,
  focus: number | undefined,
): Promise<Draft[]> {
  let partial: Option[][] = [[]];
  for (const own of options) {
    const possible = own.filter(({ cost }) => cost < Infinity);
    partial = partial
      .flatMap((chosen) => possible.map((option) => [...chosen, option]))
      .map((chosen) => ({ chosen, score: drafted(head, chosen).score }))
      .sort((a, b) => b.score - a.score)
      .slice(0, WIDTH)
      .map(({ chosen }) => chosen);
    await setImmediate();
  }
  return partial
    .map((chosen) => drafted(head, chosen, properties))
    .filter((draft) => isGrounded(draft, sketch))
    .flatMap((draft) => {
      const kind = kindOf(draft, sketch, focus);
      return kind ? { ...draft, kind } : [];
    });
}
