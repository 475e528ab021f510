import { parseNumber } from '../../../graph/numbers.js';
import { isCurrency } from '../../../graph/units.js';
import { ALIKE, likeness } from '../../english/likeness.js';
import { dateRoleOf } from '../../period.js';
import { BEGINNINGS } from './degrees.js';
import type { Explainer } from './explain.js';
import type { Head } from './heads.js';
import type { Option } from './options.js';
import { IMPLIED, NAMED, POSSIBLE, UNNAMED } from './step-costs.js';
import { fitsUnit, isFarOff } from './way-ends.js';

const MONEY = 'price cost value amount fee salary revenue budget rent pay total worth funding'.split(' ');
const OF_DATES = /^(?:dated?|dates|years?|day|time|period)$/;
/** After the amount's own name, as in "fees paid". */
const OF_MONEY = /^(?:paid|spent|charged|earned|received|raised|made)$/;
const OF_NUMBERS = /^(?:amounts?|numbers?|figure|level|worth|valued?|money|size|length|people)$/;

/** An adjective or a unit names a predicate too. Undefined if the adjective cannot mean this one. */
export function hinted(option: Option, head: Head, explainer: Explainer): Option | undefined {
  const { schema, sketch } = explainer;
  const { given, stepCosts, sense, meanings } = option;
  const way = option.way!;
  const last = stepCosts.length - 1;
  const isNamed = stepCosts[last] < UNNAMED;
  const label = schema
    .namesOf(way.qualifier ?? way.steps.at(-1)!.predicate)
    .slice(0, 2)
    .flat();
  const has = (hints: string[], least = 0.8): boolean =>
    label.some((word) => hints.some((hint) => likeness(word, hint) >= least));
  const isMoney = given.test?.comparisons.some(([, { amounts }]) =>
    amounts.some(({ unit }) => unit && isCurrency(unit)),
  );
  const isSince = given.test?.lead === 'since';
  const role = way.qualifier && dateRoleOf(schema.snapshot.labelOf(way.qualifier));
  const hints: [boolean | undefined, number][] = [
    [way.isHeld, isSince && role !== 'point' ? UNNAMED : NAMED + 0.02],
    [sense && !option.count && has(sense.usual, 1) && stepCosts.slice(0, -1).every((cost) => cost < UNNAMED), -0.1],
    [sense && !option.count && has([...sense.usual, ...sense.possible]), IMPLIED],
    [sense?.unit !== undefined && fitsUnit(way, sense.unit, schema), POSSIBLE],
    [option.hasUnit || (isMoney && has(MONEY)), IMPLIED],
    [given.test?.lead === 'from' && Boolean(given.test.comparisons[0][1].dates) && has(BEGINNINGS), POSSIBLE],
    [sense?.of === 'date' && role === 'start', POSSIBLE],
    [isSince && (role === 'start' || has(['start'])), IMPLIED],
  ];
  stepCosts[last] = Math.min(stepCosts[last], ...hints.filter(([applies]) => applies).map(([, cost]) => cost));
  const isFrequency = given.measure?.degree?.isFrequency;
  if (isFrequency) return option.count && way.steps.length === 1 && way.steps[0].isBackward ? option : undefined;
  const isGuess = stepCosts[last] === UNNAMED;
  // "Had 100 employees in 2000" is not about a firm's founding, though that is its only date.
  const isOwnDate = label.every(
    (word) =>
      OF_DATES.test(word) || [...head.meanings.keys()].some((at) => likeness(sketch.words[at].text, word) >= ALIKE),
  );
  const follows = sketch.givens.some(
    (other) =>
      other !== given &&
      !other.measure &&
      other.span.from < given.span.from &&
      other.span.from > Math.min(...head.meanings.keys()),
  );
  if (isGuess && given.test && option.dates && !way.qualifier && !sense && follows && !isOwnDate) return undefined;
  if (isGuess && option.numbers && isFarOff(way, option.numbers, schema)) return undefined;
  if (sense && given.test && !given.test.degree) stepCosts[last] = POSSIBLE;
  if (isGuess && (option.count || (sense && (sense.unit || !sense.possible.includes('*'))))) return undefined;
  // What is counted is the noun after the number.
  const noun = sketch.free.filter((at) => at >= given.span.to && !head.meanings.has(at)).slice(0, 3);
  if (
    option.count &&
    !given.test?.reference &&
    !given.measure?.isForEach &&
    !noun.some((at) => meanings.get(at)?.step === last)
  )
    return undefined;
  if (sense && sense.usual.length > 0 && !has([...sense.usual, ...sense.possible])) {
    if (!sense.possible.includes('*') && !(sense.unit && fitsUnit(way, sense.unit, schema))) return undefined;
    option.cost += 0.3;
  }
  // To be "hired" in a year is more than to be there in it.
  if (
    way.isHeld &&
    sketch.free.some((at) => ['start', 'end'].some((role) => likeness(sketch.words[at].text, role) >= 0.8))
  )
    option.cost += 0.6;
  // An amount in a year's shape is more likely a year.
  if (
    option.numbers &&
    !sense &&
    !isNamed &&
    given.test?.of !== 'number' &&
    given.test?.comparisons[0][1].dates &&
    !has(['year'])
  )
    option.cost += 0.2;
  if (option.numbers && !isNamed && isFarOff(way, option.numbers, schema)) option.cost += 0.3;
  explainVagueWords(option, head, isNamed, explainer);
  return option;
}

/** Words such as "date" and "amount" belong to whichever value they stand near. */
function explainVagueWords(option: Option, head: Head, isNamed: boolean, explainer: Explainer): void {
  const { sketch } = explainer;
  const { given, sense, meanings } = option;
  const last = option.stepCosts.length - 1;
  const vague =
    option.dates ||
    (option.numbers && given.test?.of !== 'number' && given.test?.comparisons[0][1].dates) ||
    option.held ||
    sense?.of === 'date'
      ? OF_DATES
      : OF_NUMBERS;
  const isVague = (at: number): boolean =>
    (isNamed &&
      option.numbers?.unit !== undefined &&
      parseNumber(`1 ${sketch.words[at].raw}`)?.unit === option.numbers.unit) ||
    (vague.test(sketch.words[at].text) && (isNamed || !/^(?:length|size|people)$/.test(sketch.words[at].text))) ||
    (OF_MONEY.test(sketch.words[at].text) && meanings.get(at - 1)?.step === last && !head.meanings.has(at - 1));
  for (const at of sketch.free)
    if (isVague(at) && !meanings.has(at)) meanings.set(at, { score: ALIKE * explainer.nearness(at, given) });
}
