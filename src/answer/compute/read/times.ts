import { parseDate } from '../../../graph/dates.js';
import { during, shifted, startOf, today, type Interval } from '../../../graph/interval.js';
import { parseNumber } from '../../../graph/numbers.js';
import type { Literal } from '../../../graph/terms.js';
import type { Span } from '../../question.js';
import type { Scanner } from './scanner.js';

type Dates = Required<Interval>;

const MONTH =
  'january|february|march|april|may|june|july|august|september|october|november|december|jan|feb|apr|jun|jul|aug|sept?|oct|nov|dec';
const ORDINALS = ['first', 'second', 'third', 'fourth'];
const MONTHS_IN: Record<string, number> = { month: 1, quarter: 3, year: 12, decade: 120 };

const lasting = (from: string, months: number): Dates => ({
  from: startOf(from),
  until: startOf(shifted(from, { months })),
});

export const datesOfLiteral = ({ value, unit }: Literal): Dates =>
  unit ? lasting(value, unit === 'decade' ? 120 : 1200) : during(value);

/** From today. */
function moved(count: number, unit: string): string {
  return shifted(
    today(),
    unit in MONTHS_IN ? { months: count * MONTHS_IN[unit] } : { days: count * (unit === 'week' ? 7 : 1) },
  );
}

/** The times that no literal spells: "next year", "the last 30 days", "Q1 2024", and a month with no year. */
export function takeTimes(scanner: Scanner, isPast: boolean): { span: Span; dates: Dates }[] {
  const found: { span: Span; dates: Dates }[] = [];
  function each(pattern: string, datesOf: (groups: string[], span: Span) => Dates | undefined | false): void {
    for (const span of scanner.find(pattern)) {
      const dates = datesOf(span.groups, span);
      if (!dates) continue;
      scanner.take(span);
      found.push({ span, dates });
    }
  }
  const count = (word = 'one'): number => Number(parseNumber(word.replace(/^an?$/, '1'))?.value);
  const isCount = (word?: string): boolean => Number.isInteger(count(word)) && count(word) < 1000;
  each('q([1-4]) (?:of )?([12]\\d{3})', ([, part, year]) =>
    lasting(shifted(`${year}-01`, { months: 3 * (Number(part) - 1) }), 3),
  );
  each(`(${ORDINALS.join('|')}|last|final) (quarter|half) of ([12]\\d{3})`, ([, part, size, year]) => {
    const months = size === 'half' ? 6 : 3;
    return lasting(
      shifted(`${year}-01`, { months: ORDINALS.includes(part) ? months * ORDINALS.indexOf(part) : 12 - months }),
      months,
    );
  });
  each('(?<=the )(next|coming|last|past) (?:(\\w+) )?(day|week|month|year|decade)s?', ([, side, number, unit]) => {
    if (!isCount(number)) return undefined;
    const [from, to] = /next|coming/.test(side)
      ? [today(), moved(count(number), unit)]
      : [moved(-count(number), unit), today()];
    return { from: startOf(from), until: during(to).until };
  });
  each('(this|next|last) (month|year)', ([, side, unit]) =>
    during(
      shifted(today().slice(0, unit === 'year' ? 4 : 7), { [`${unit}s`]: ['last', 'this', 'next'].indexOf(side) - 1 }),
    ),
  );
  each('(?<=(?:before|after|by|until|since) )(?:today|now)', () => during(today()));
  // As people mean it: the next one, or the last one in the past tense.
  each(
    `(?<=(?:in|before|after|since|by|until|of|during) )(${MONTH})(?! (?:of )?\\d| (?:and|to) )`,
    ([, name], { from }) => {
      // "Born in March" is about every March.
      if (isPast && /^(?:in|during)$/.test(scanner.words[from - 1].text)) return undefined;
      const month = parseDate(`${name} ${today().slice(0, 4)}`)!.value;
      const [isBack, now] = [isPast || scanner.words[from - 1].text === 'since', today().slice(0, 7)];
      return during(shifted(month, { years: isBack ? -Number(month > now) : Number(month < now) }));
    },
  );
  return found;
}

/** "March" in "between March and June 2024". */
export function monthBefore(
  scanner: Scanner,
  position: number,
  later: Dates,
): { span: Span; dates: Dates } | undefined {
  const found = scanner.before(position, `(${MONTH}) (?:and|to|through)`);
  const month = found && parseDate(`${found.groups[1]} ${later.from.slice(0, 4)}`)!.value;
  return found && { span: { from: found.from, to: found.from + 1 }, dates: during(month!) };
}
