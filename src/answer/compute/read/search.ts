import { covers } from '../../question.js';
import type { PlanKind } from '../plan.js';
import type { Meaning } from './explain.js';
import type { Head } from './heads.js';
import { UNNAMED, type Option } from './options.js';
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

/** What a draft would answer. Undefined if that is not what the question asks for. */
function kindOf(
  { head, options, owners }: Omit<Draft, 'kind'>,
  { asks, words }: Sketch,
  focus: number | undefined,
): PlanKind | undefined {
  const measured = options.find(({ given }) => given.measure);
  const owner = focus === undefined ? undefined : owners.get(focus);
  const isName =
    Boolean(owner?.option?.given.names) &&
    covers(owner!.option!.given.span, focus!) &&
    owner!.option!.way?.steps.length === 1;
  // A word that nothing explains is reported as such.
  const isAboutHead = !owner?.option || isName;
  if (asks.startsWith('whether')) return !measured && isAboutHead ? 'YES_NO' : undefined;
  // "How many copies" are never counted as so many different numbers.
  if (!measured && head.isNumbers && !words.some(({ text }) => /^(?:different|distinct|unique)$/.test(text)))
    return undefined;
  if (!measured) return !isAboutHead ? undefined : asks === 'how many' ? 'COUNT' : 'LIST';
  const { degree, aggregate, isForEach, limit } = measured.given.measure!;
  const isDirect = measured.way!.steps.length === 1 && !measured.count;
  const isOwn = isDirect && !measured.way!.qualifier;
  if (isForEach && !(isOwn && aggregate === 'AVERAGE'))
    return isAboutHead && !head.isNumbers && focus !== undefined && !degree && !isOwn ? 'RANKING' : undefined;
  const isAboutValue = owner?.option === measured && !owner.types;
  if (!degree)
    return isDirect && (asks !== 'how many' || isAboutValue || aggregate === 'AVERAGE')
      ? (aggregate as PlanKind)
      : undefined;
  if (
    head.named &&
    head.named.names!.length > 1 &&
    /^wh(?:ich|o)$/.test(asks) &&
    (!isAboutValue || head.named.joined === 'or')
  )
    return 'RANKING';
  if (isAboutValue || asks === 'how much' || (asks === 'when' && measured.sense!.of === 'date'))
    return isDirect && !aggregate && limit === 1 && asks !== 'who' && asks !== 'where'
      ? measured.sense!.rises
        ? 'MAXIMUM'
        : 'MINIMUM'
      : undefined;
  const isOne = head.named?.names!.length === 1;
  return isAboutHead && !isOne && asks !== 'how many' && !(aggregate && isOwn && aggregate === 'AVERAGE')
    ? 'RANKING'
    : undefined;
}

/** A step that no word names is taken only where it is the plain one. */
function isGrounded({ head, options, owners }: Omit<Draft, 'kind'>): boolean {
  const starts = (option: Option, steps: string): boolean =>
    Boolean(option.way) && `${stepsKey(option.way!.steps)} `.startsWith(`${steps} `);
  if (
    head.slot &&
    (head.meanings.size === 0 || head.isPartial) &&
    !options.some((option) => starts(option, stepsKey([head.slot!])))
  )
    return false;
  return options.every((option) => {
    const { way, stepCosts, given } = option;
    if (!way) return true;
    const isShared = (at: number): boolean => {
      const steps = stepsKey(way.steps.slice(0, at + 1));
      return (
        steps === stepsKey(head.slot ? [head.slot] : []) ||
        options.some((other) => other !== option && starts(other, steps))
      );
    };
    const unnamed = way.steps.filter((_, at) => stepCosts[at] >= UNNAMED && !isShared(at)).length;
    if (given.names) return unnamed <= (!option.hasOnlyPeers ? 2 : Number(way.steps.length === 1));
    if (way.isHeld)
      return (
        [...owners.values()].some((owner) => owner.option === option && owner.step === way.steps.length - 1) ||
        isShared(way.steps.length - 1)
      );
    // "The largest city" is not the one with the largest firm.
    const isSaid = [...owners.values()].some((owner) => owner.option === option && owner.step !== undefined);
    if (way.stops.length > 1 && !isSaid && !isShared(way.stops.length - 2)) return false;
    const isLastNamed = stepCosts.at(-1)! < UNNAMED;
    const isLed = way.steps.length === 1 || stepCosts[way.steps.length - 2] < UNNAMED;
    return unnamed <= 1 && (isLastNamed || isLed);
  });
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
    .filter(isGrounded)
    .flatMap((draft) => {
      const kind = kindOf(draft, sketch, focus);
      return kind ? { ...draft, kind } : [];
    })
    .sort((a, b) => b.score - a.score);
}
