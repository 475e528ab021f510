import { parseNumber } from '../../../graph/numbers.js';
import type { Span } from '../../question.js';
import { degreeAfter, degreeOf, inTime } from './degrees.js';
import type { Scanner } from './scanner.js';
import type { Degree, Given } from './sketch.js';

const LIMIT = '\\d{1,3}|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty';
const EXTREMES = new Map(
  Object.entries({
    max: 'greatest',
    maximum: 'greatest',
    peak: 'greatest',
    min: 'lowest',
    minimum: 'lowest',
  }),
);

/** "The last order" and "which ends first", but not "films last an hour" or "the last quarter". */
function isOrdinal(scanner: Scanner, at: number): boolean {
  const isLed = at === 0 || /^(?:the|'s|our|its|their|very)$/.test(scanner.words[at - 1].text);
  const isFinal = at === scanner.words.length - 1 || /^(?:in|at|to|from|among)$/.test(scanner.words[at + 1].text);
  return (
    (isLed || isFinal || scanner.words[0].text === 'when' || scanner.words[at].text === 'first') &&
    !scanner.from(at + 1, '(?:\\w+ )?(?:quarter|half|year|month|week|day|decade|century)s?')
  );
}

function superlativeAt(scanner: Scanner, at: number): { span: Span; degree: Degree } | undefined {
  const word = scanner.wordAt(at);
  if (/^(?:most|least|fewest)$/.test(word) && scanner.words[at - 1]?.text !== 'at') {
    const isFrequency = scanner.from(at + 1, 'common(?:ly)?|frequent(?:ly)?|often') !== undefined;
    const { takesNext, ...degree } = degreeAfter(word === 'most', scanner.wordAt(at + 1));
    return { span: { from: at, to: at + 1 + Number(takesNext || isFrequency) }, degree: { ...degree, isFrequency } };
  }
  const degree =
    /^(?:first|last)$/.test(word) && isOrdinal(scanner, at)
      ? inTime(word === 'last')
      : degreeOf(EXTREMES.get(word) ?? word, 'est');
  return degree && { span: { from: at, to: at + 1 }, degree };
}

/** "The three longest", "top 5", "most recently", "which expires first". */
export function takeSuperlative(scanner: Scanner): Given | undefined {
  const found = scanner.words.flatMap((_, at) => superlativeAt(scanner, at) ?? []);
  const top = scanner.takeOne(`(top|bottom)(?: (${LIMIT}))?`);
  const [best = top && { span: top, degree: { ...degreeAfter(top.groups[1] === 'top'), counts: false } }] = found;
  if (!best) return undefined;
  scanner.take(best.span);
  const counted = top?.groups[2]
    ? undefined
    : (scanner.before(best.span.from, `(${LIMIT})`) ??
      scanner.from(best.span.to, `(${LIMIT})`) ??
      scanner.find(`(?<=^|the |which |what |· )(${LIMIT})(?= [a-z]+)`, { from: 0, to: best.span.from })[0]);
  if (counted) scanner.take(counted);
  const number =
    scanner.from(best.span.to, '(?:number|count) of') ?? scanner.find('by (?:the )?(?:number|count) of')[0];
  if (number) scanner.take(number);
  const limit = Number(parseNumber(top?.groups[2] ?? counted?.groups[1] ?? '1')?.value);
  return {
    span: best.span,
    measure: { degree: { ...best.degree, ...(number && { counts: true }) }, limit: limit || 1 },
  };
}
