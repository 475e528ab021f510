import { literalKind } from '../../../graph/literal.js';
import type { Literal } from '../../../graph/terms.js';
import { valuesIn } from '../../link/values.js';
import type { Span } from '../../question.js';
import { takeComparison } from './comparisons.js';
import { degreeAfter } from './degrees.js';
import type { Scanner } from './scanner.js';
import type { Given, Quantity } from './sketch.js';
import { datesOfLiteral, monthBefore, takeTimes } from './times.js';

type Found = Quantity & { span: Span; isScaled?: boolean };

function quantityOf(readings: Literal[]): Quantity {
  const date = readings.find(({ datatype }) => literalKind(datatype) === 'time');
  const amounts = readings.filter((one) => one !== date).map(({ value, unit }) => ({ value: Number(value), unit }));
  return { amounts, dates: date && datesOfLiteral(date), isStretch: date?.unit !== undefined };
}

function takeQuantities(scanner: Scanner, isPast: boolean): Found[] {
  const found: Found[] = takeTimes(scanner, isPast).map((time) => ({ ...time, amounts: [], isStretch: true }));
  for (const { span, readings } of valuesIn(
    scanner.text,
    scanner.words,
    (at) => !scanner.taken[at] && !scanner.masked.has(at),
  )) {
    const isPronoun =
      scanner.from(span.from, 'one')?.to === span.to && !scanner.before(span.from, 'than|least|most|exactly|only|just');
    if (isPronoun) continue;
    const quantity = quantityOf(readings);
    const month = quantity.dates && monthBefore(scanner, span.from, quantity.dates);
    found.push(...(month ? [{ ...month, amounts: [] }] : []), {
      span,
      ...quantity,
      isScaled: /illion|thousand|\d ?(?:k|mn?|bn?)\b/i.test(readings[0].label),
    });
  }
  for (const { span } of found) scanner.take(span);
  return found.sort((a, b) => a.span.from - b.span.from);
}

/** In "between 5 and 10 million euros", the first number has the scale and the unit of the second. */
function likeSecond(first: Found, second: Found): Quantity {
  const [low] = first.amounts;
  if (!low || first.isScaled) return first;
  const amounts = second.amounts.map(({ value, unit }) => {
    const scale = [1e9, 1e6, 1e3].find((size) => value >= size && value / size < 1000 && low.value < value / size);
    return { value: low.value * (second.isScaled ? (scale ?? 1) : 1), unit: low.unit ?? unit };
  });
  return { ...first, amounts: amounts.length > 0 ? amounts : first.amounts };
}

/** Every date and number of a question, with how it compares. */
export function takeTests(scanner: Scanner, isPast: boolean): Given[] {
  const quantities = takeQuantities(scanner, isPast);
  const givens: Given[] = [];
  for (let at = 0; at < quantities.length; at++) {
    const [first, second] = [quantities[at], quantities[at + 1] as Found | undefined];
    const opener = scanner.before(first.span.from, 'between|from|in the range|ranging from|in');
    const joiner = scanner.from(first.span.to, opener?.groups[0] === 'between' ? 'and|to' : 'to|through|until|till');
    const isDashed = second?.span.from === first.span.to && /^[-–]/.test(scanner.gapBefore(first.span.to));
    if (second && (isDashed || joiner?.to === second.span.from)) {
      const span = {
        from: opener?.from ?? first.span.from,
        to: scanner.from(second.span.to, 'inclusive')?.to ?? second.span.to,
      };
      scanner.take(span);
      givens.push({
        span,
        test: {
          comparisons: [
            ['>=', likeSecond(first, second)],
            ['<=', second],
          ],
        },
      });
      at++;
      continue;
    }
    const { span, comparison = '=', ...rest } = takeComparison(scanner, first.span, !first.dates);
    givens.push({ span, test: { comparisons: [[comparison, first]], ...rest } });
  }
  for (const { span, test } of givens) {
    // As in "30 years old" and "200 m deep".
    const adjective = scanner.from(span.to, 'old|of age|long|tall|high|deep|wide') ?? scanner.before(span.from, 'aged');
    if (!adjective) continue;
    scanner.take(adjective);
    test!.degree ??= { senses: degreeAfter(true, adjective.groups[0].replace(/.*age.*/, 'old')).senses };
  }
  return givens;
}
