import type { Span } from '../../question.js';
import { degreeAfter, degreeOf } from './degrees.js';
import type { Scanner } from './scanner.js';
import type { Comparison, Degree, Given, Test } from './sketch.js';

const BEFORE: [pattern: string, Comparison, Test['of']?][] = [
  [
    '(?:on|in) or before|by the end of|before the end of|until the end of|up (?:to|until) and including|until|till|through|by',
    '<=',
    'date',
  ],
  ['(?:on|in) or after|since the (?:start|beginning) of|since|as early as', '>=', 'date'],
  ['before the (?:start|beginning) of|before|prior to|ahead of|pre', '<', 'date'],
  ['after the end of|after|post', '>', 'date'],
  ['at least|a minimum of|(?:greater|more) than or equal to', '>=', 'number'],
  ['at most|a maximum of|less than or equal to', '<=', 'number'],
  ['up to', '<='],
  ['over|above|exceed(?:s|ed|ing)?|in excess of|upwards of|north of|top(?:s|ped|ping)', '>', 'number'],
  ['beyond|past', '>'],
  ['under|below|beneath', '<', 'number'],
  ['as of|during|in|on|within|from', '='],
  ['exactly|precisely|equal to|equals', '='],
];
const AFTER: [pattern: string, Comparison, Test['of']?][] = [
  ['(?:or|and) (?:more|above|over|up|upwards|plus)|plus', '>=', 'number'],
  ['(?:or|and) (?:less|fewer|below|under)', '<=', 'number'],
  ['(?:or|and) (?:after|since)|onwards?', '>=', 'date'],
  ['(?:or|and) before', '<=', 'date'],
];
const SYMBOLS: Record<string, Comparison> = {
  '<': '<',
  '<=': '<=',
  '≤': '<=',
  '>': '>',
  '>=': '>=',
  '≥': '>=',
  '=': '=',
};
/** How far back from "than" its comparative may stand. */
const REACH = 6;

function comparativeAt(scanner: Scanner, at: number): { span: Span; degree: Degree } | undefined {
  const word = scanner.wordAt(at);
  const degree = degreeOf(word, 'er');
  if (degree) return { span: { from: at, to: at + 1 }, degree };
  if (!/^(?:more|less|fewer)$/.test(word)) return undefined;
  const { takesNext, ...plain } = degreeAfter(word === 'more', scanner.wordAt(at + 1));
  return { span: { from: at, to: at + 1 + Number(takesNext) }, degree: plain };
}

/** The last comparative before a word. */
export function takeComparative(
  scanner: Scanner,
  position: number,
  reach = REACH,
): { span: Span; degree: Degree } | undefined {
  for (let at = position - 1; at >= Math.max(0, position - reach); at--) {
    const found = comparativeAt(scanner, at);
    if (found) return (scanner.take(found.span), found);
  }
  return undefined;
}

/** Takes what compares with a quantity or a name, on either side of it. */
export function takeComparison(
  scanner: Scanner,
  { from, to }: Span,
  isAmount = false,
): Omit<Test, 'comparisons'> & { comparison?: Comparison; span: Span } {
  const span = { from, to };
  const widened = <Result>(more: Span, result: Result): Result & { span: Span } => {
    scanner.take(more);
    return {
      ...result,
      span: Object.assign(span, { from: Math.min(span.from, more.from), to: Math.max(span.to, more.to) }),
    };
  };
  const [led] = BEFORE.flatMap(([pattern, comparison, of]) => {
    const found = scanner.before(from, `(?:${pattern})(?: the)?(?: year| age of)?`);
    return found ? [{ found, comparison, of }] : [];
  }).sort((a, b) => a.found.from - b.found.from);
  if (led) widened(led.found, {});
  for (const [pattern, comparison, of] of AFTER) {
    const found =
      scanner.from(to, `(?:${pattern})(?! than)`) ??
      [1, 2, 3]
        .map((more) => scanner.from(to + more, `(?:${pattern})(?=$| (?:and|in|at|from|that|which|with))`))
        .find(Boolean);
    if (found && (!led || led.comparison === '=')) return (scanner.take(found), { span, comparison, of });
  }
  const onwards = led?.found.groups[0] === 'from' && scanner.from(to, 'on$');
  if (onwards) return widened(onwards, { comparison: '>=' as const });
  const trailing = scanner.from(to, '(?:or|and) \\w+er(?! than)') && comparativeAt(scanner, to + 1);
  if (trailing) return widened({ from: to, to: to + 2 }, { comparison: '>=' as const, degree: trailing.degree });
  if (led?.found.groups[0] === 'within' && isAmount) return { span, comparison: '<=' };
  if (led) return { span, comparison: led.comparison, of: led.of, lead: led.found.groups[0].split(' ')[0] };
  const symbol = /[<>]=?|[≤≥=]/.exec(scanner.gapBefore(from))?.[0];
  if (symbol) return { span, comparison: SYMBOLS[symbol] };
  if (scanner.gapBefore(to).startsWith('+') || scanner.words[to - 1].text.endsWith('+'))
    return { span, comparison: '>=' };
  const than = scanner.before(from, 'than(?: that of| the)?');
  const comparative = than && takeComparative(scanner, than.from);
  if (!comparative) return { span };
  const denial = scanner.before(comparative.span.from, 'no|not');
  if (denial) scanner.take(denial);
  return widened(than, { comparison: denial ? ('<=' as const) : ('>' as const), degree: comparative.degree });
}

/** Turns a name into a test, if it stands after "than", "before" or "after". */
export function asReference(scanner: Scanner, given: Given): Given {
  if (given.names?.length !== 1 || !scanner.before(given.span.from, '(?:than(?: that of)?|before|after)(?: the)?'))
    return given;
  const { span, comparison, ...rest } = takeComparison(scanner, given.span);
  if (!comparison) return given;
  scanner.take(given.span);
  return { span, test: { comparisons: [[comparison, { amounts: [] }]], reference: given.names[0], ...rest } };
}
