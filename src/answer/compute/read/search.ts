import { covers } from '../../question.js';
import type { PlanKind } from '../plan.js';
import type { Meaning } from './explain.js';
import { isGrounded, kindOf } from './fit.js';
import type { Head } from './heads.js';
import type { Option } from './options.js';
import type { Sketch } from './sketch.js';
import { stepsKey } from './ways.js';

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

function drafted(head: Head, options: Option[], properties: Option[] = []): Omit<Draft, 'kind'> {
  const owners: Draft['owners'] = new Map(head.meanings);
  // A word that is taken for a name is nothing else.
  const isOwn = (at: number, option?: Option): boolean =>
    Boolean(option?.given.names) && covers(option!.given.span, at);
  for (const option of [...options, ...properties]) {
    for (const [at, meaning] of option.meanings) {
      const rival = owners.get(at);
      if (
        isOwn(at, option) ||
        (!isOwn(at, rival?.option) && !head.meanings.has(at) && meaning.score > (rival?.score ?? 0))
      )
        owners.set(at, { ...meaning, option });
    }
  }
  const used = [
    ...options,
    ...properties.filter((property) => [...owners.values()].some(({ option }) => option === property)),
  ];
  const steps = new Map<string, number>(head.slot && head.meanings.size > 0 ? [[stepsKey([head.slot]), 0]] : []);
  const named = used.flatMap(({ given, way }) => (given.names && way && !way.qualifier ? stepsKey(way.steps) : []));
  for (const { way, stepCosts, dates, held, sense } of used) {
    stepCosts.forEach((own, at) => {
      // A date is more likely that of a fact that the question speaks of.
      const cost =
        (dates ?? held) && !sense?.usual.length && at === way!.steps.length && named.includes(stepsKey(way!.steps))
          ? own - OWN_DATE
          : own;
      const key =
        at < way!.steps.length
          ? stepsKey(way!.steps.slice(0, at + 1))
          : `${stepsKey(way!.steps)} ${way!.isHeld ?? way!.qualifier}`;
      steps.set(key, Math.min(cost, steps.get(key) ?? cost));
    });
  }
  const sum = (numbers: Iterable<number>): number => [...numbers].reduce((a, b) => a + b, 0);
  const score =
    sum([...owners.values()].map((owner) => owner.score + EXPLAINED)) -
    sum(steps.values()) -
    STEP * steps.size -
    sum(used.map(({ cost }) => cost)) -
    head.cost;
  return { head, options: used, owners, score };
}

/** The best accounts of a question, best first. */
export function search(all: Choices[], sketch: Sketch, focus: number | undefined): Draft[] {
  const drafts = all.flatMap(({ head, options, properties }) => {
    let partial: Option[][] = [[]];
    for (const own of options) {
      partial = partial
        .flatMap((chosen) =>
          own.filter(({ cost }) => cost < Infinity).map((option) => drafted(head, [...chosen, option])),
        )
        .sort((a, b) => b.score - a.score)
        .slice(0, WIDTH)
        .map((draft) => draft.options);
    }
    return partial.map((chosen) => drafted(head, chosen, properties));
  });
  return drafts
    .filter((draft) => isGrounded(draft, sketch))
    .flatMap((draft) => {
      const kind = kindOf(draft, sketch, focus);
      return kind ? { ...draft, kind } : [];
    })
    .sort((a, b) => b.score - a.score);
}
