import { dayOrMonthFirst, isAmbiguousDate, withOrder } from '../../graph/dates.js';
import type { RawQualifier } from '../../graph/extraction.js';
import { upsert } from '../../runtime/collections.js';
import { quoted } from '../../runtime/user-error.js';
import type { Problems } from '../reader.js';
import { whereIs, type Place } from './place.js';

const AMOUNT = /^([^\p{L}\d]{0,3}|[A-Z]{3} )(\d[\d.,]*)( ?\D{0,12})$/u;
const THREE_DIGITS = /^[1-9]\d{0,2}[.,]\d{3}$/;

/** The decimal mark that a number's own spelling proves. */
function markOf(digits: string): string | undefined {
  const [, grouping] = /^\d{1,3}([.,])\d{3}(?:\1\d{3})+$/.exec(digits) ?? [];
  if (grouping) return grouping === '.' ? ',' : '.';
  return THREE_DIGITS.test(digits) ? undefined : /^(?:\d+|\d{1,3}(?:[.,]\d{3})+)([.,])\d+$/.exec(digits)?.[1];
}

/** Settles 03/04/2020 and 1.234 by the other values of their column. Where those do not, the value stays text. */
export class Spellings {
  private readonly seen = new Map<string, Set<string>>();
  private readonly anywhere = new Set<string>();
  private readonly open: { value: RawQualifier; place: Place }[] = [];

  /** `mayUseComma`: spreadsheets save with semicolons in the countries that swap the comma and the point. */
  constructor(private readonly mayUseComma: boolean) {}

  note(value: RawQualifier, place: Place): void {
    const { object } = value;
    if (object.length > 30 || !/\d[-/.,]/.test(object)) return;
    const digits = AMOUNT.exec(object)?.[2] ?? '';
    const proof = dayOrMonthFirst(object) ?? markOf(digits);
    if (proof) {
      upsert(this.seen, columnOf(value, place), () => new Set()).add(proof);
      this.anywhere.add(proof);
    }
    if (isAmbiguousDate(object) || /^[1-9]\d{0,2}(?:,\d{3}|(?:\.\d{3})+)$/.test(digits))
      this.open.push({ value, place });
  }

  settle(problems: Problems): void {
    for (const { value, place } of this.open) {
      const { object } = value;
      const column = columnOf(value, place);
      const settled = isAmbiguousDate(object) ? this.date(object, column) : this.number(object, column);
      value.object = settled ?? object;
      if (settled) continue;
      value.isText = true;
      const cause = !isAmbiguousDate(object)
        ? 'may have a decimal mark or a separator of thousands, so it is kept as text. Write it with no separator of thousands and with "." before decimals'
        : `${/\d{4}$/.test(object) ? 'may give the day or the month first' : 'gives no century'}, so it is kept as text. Write it as YYYY-MM-DD`;
      problems.add('AMBIGUOUS_VALUE', `${whereIs(place)}: ${quoted(object)} ${cause}.`);
    }
  }

  private date(text: string, column: string): string | undefined {
    const orders = (['day', 'month'] as const).filter((order) => this.seen.get(column)?.has(order));
    return orders.length === 1 ? withOrder(text, orders[0]) : undefined;
  }

  private number(text: string, column: string): string | undefined {
    const [, before, digits, after] = AMOUNT.exec(text)!;
    const marksIn = (proofs?: Set<string>): string[] => ['.', ','].filter((mark) => proofs?.has(mark));
    const marks =
      [marksIn(this.seen.get(column)), this.mayUseComma ? marksIn(this.anywhere) : ['.']].find(
        ({ length }) => length > 0,
      ) ?? [];
    if (marks.length !== 1) return undefined;
    return marks[0] === '.' ? text : before + digits.replaceAll('.', '').replace(',', '.') + after;
  }
}

const columnOf = ({ predicate }: RawQualifier, { sheet }: Place): string =>
  sheet === undefined ? predicate : `${sheet}\n${predicate}`;
