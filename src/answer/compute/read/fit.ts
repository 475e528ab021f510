import { covers } from '../../question.js';
import type { PlanKind } from '../plan.js';
import type { Option } from './options.js';
import type { Draft } from './search.js';
import type { Sketch } from './sketch.js';
import { UNNAMED } from './step-costs.js';
import { stepsKey } from './ways.js';

/** What a draft would answer. Undefined if that is not what the question asks for. */
export function kindOf(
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
  // "How many does X have" does not say of what.
  const isSaid = head.meanings.size > 0 || [...owners.values()].some(({ step }) => step !== undefined);
  if (!measured && asks === 'how many' && head.slot?.isBackward && !isSaid) return undefined;
  if (!measured) return !isAboutHead ? undefined : asks === 'how many' ? 'COUNT' : 'LIST';
  const { degree, aggregate, isForEach, limit } = measured.given.measure!;
  const isDirect = measured.way!.steps.length === 1 && !measured.count;
  const isOwn = isDirect && !measured.way!.qualifier;
  // "Contracts per department" names no amount to add up.
  if (isForEach && aggregate === 'SUM' && asks !== 'how much' && measured.stepCosts.at(-1)! >= UNNAMED)
    return undefined;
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

const starts = ({ way }: Option, steps: string): boolean =>
  way !== undefined && `${stepsKey(way.steps)} `.startsWith(`${steps} `);

/** A step that no word names is taken only where it is the plain one. */
export function isGrounded({ head, options, owners }: Omit<Draft, 'kind'>, { words }: Sketch): boolean {
  const slot = stepsKey(head.slot ? [head.slot] : []);
  if (slot && (head.meanings.size === 0 || head.isPartial) && !options.some((option) => starts(option, slot)))
    return false;
  const isSaid = (option: Option, step?: number): boolean =>
    [...owners.values()].some(
      (owner) => owner.option === option && owner.step !== undefined && owner.step === (step ?? owner.step),
    );
  return options.every((option) => {
    const { way, stepCosts, given } = option;
    if (!way) return true;
    const { length } = way.steps;
    // Two tests cannot vouch for each other's steps.
    const isShared = (at: number): boolean => {
      const steps = stepsKey(way.steps.slice(0, at + 1));
      return (
        steps === slot ||
        options.some((other) => other !== option && starts(other, steps) && (other.given.names || isSaid(other, at)))
      );
    };
    const unnamed = way.steps.filter((_, at) => stepCosts[at] >= UNNAMED && !isShared(at)).length;
    // A drug "for" nausea is not one that causes it.
    if (option.hasRivals && !isSaid(option) && /^(?:for|against)$/.test(words[given.span.from - 1]?.text)) return false;
    // Which way round the graph happens to have the fact is no sign of which way round it was asked.
    const [first] = way.steps;
    const isGuessed = head.isEitherEnd || (head.isSided && first.isBackward !== head.slot!.isBackward);
    if (given.names && isGuessed && first.predicate === head.slot!.predicate && !isSaid(option, 0)) return false;
    if (given.names) return unnamed <= (option.hasOnlyPeers ? Number(length === 1) : 2);
    if (way.isHeld) return isSaid(option, length - 1) || isShared(length - 1);
    // "The largest city" is not the one with the largest firm.
    if (way.stops.length > 1 && !isSaid(option) && !isShared(way.stops.length - 2)) return false;
    if (length > 2 && way.steps.filter((_, at) => !isSaid(option, at) && !isShared(at)).length > 1) return false;
    return unnamed <= 1 && (stepCosts.at(-1)! < UNNAMED || length === 1 || stepCosts[length - 2] < UNNAMED);
  });
}
