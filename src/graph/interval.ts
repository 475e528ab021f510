/** A year, a month or a day, written as in ISO 8601. */
export type Period = string;

/** From the start of one period to just before another. An absent end is open. */
export interface Interval {
  from?: Period;
  until?: Period;
}

/** The same moment in the fewest parts, so that it compares as text with dates of any precision. */
export const startOf = (period: Period): Period => period.slice(0, 10).replace(/(?:-01)+$/, '');

/** Keeps the period's precision. */
export function shifted(period: Period, { years = 0, months = 0, days = 0 }): Period {
  const date = new Date(period.slice(0, 10));
  date.setUTCFullYear(date.getUTCFullYear() + years, date.getUTCMonth() + months, date.getUTCDate() + days);
  return date.toISOString().slice(0, Math.min(10, period.length));
}

export function during(period: Period): Required<Interval> {
  const size = period.length === 4 ? 'years' : period.length === 7 ? 'months' : 'days';
  return { from: startOf(period), until: startOf(shifted(period, { [size]: 1 })) };
}

export const today = (): Period => new Date().toISOString().slice(0, 10);

/** Wholly before: 2019 is not before May 2019. */
export const isBefore = (a: Period, b: Period): boolean => a < b && !b.startsWith(a);

/** Undefined for a date that is too coarse to tell, as 2019 is for May 2019. */
export function isWithin(date: Period, { from, until }: Interval): boolean | undefined {
  if ((from && isBefore(date, from)) || (until && date >= until)) return false;
  return (from && date < from) || (until && !isBefore(date, until)) ? undefined : true;
}
