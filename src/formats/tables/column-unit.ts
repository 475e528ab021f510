import { unitNamed } from '../../graph/numbers.js';
import type { Column } from './key-column.js';

/** What a column's name says of its numbers. */
export interface ColumnUnit {
  /** The name without that. */
  predicate: string;
  scale?: string;
  unit?: string;
}

const CURRENCY = '(?:us)?[$€£¥]|usd|eur|gbp|chf|jpy|cad|aud|nok|sek|dkk|pln|inr|cny';
const SCALE_WORD = "(?:thousand|million|billion|trillion|['’]?000)s?|mn|mio|bn";
const SCALE = `${SCALE_WORD}|mm?|k|b`;

const NAMED = [
  /^(.+?) ?[([](?:in )?([^()[\]]+)[)\]]$/,
  new RegExp(`^(.+?),? (?:in )?((?:${CURRENCY}) ?(?:${SCALE})|(?:thousand|million|billion)s(?: (?:of )?.+)?)$`),
];

/** A letter alone is a scale only beside a currency: "m" is a metre, and "€m" a million euros. */
const SCALED = [
  new RegExp(`^(?<unit>${CURRENCY}),? ?(?:in )?(?<scale>${SCALE})$`),
  new RegExp(`^(?<scale>${SCALE}) ?(?<unit>${CURRENCY})$`),
  new RegExp(`^(?<scale>${SCALE_WORD})(?: (?:of )?(?<unit>.+))?$`),
];

/** Of these, "m" and "k" are neither metres nor kelvins. */
const COUNTED = /\b(?:revenues?|sales|turnover|profits?|income|budget|costs?|value|population|users)\b/;
/** "founded (year)", "rent (month)" and "price (min)" give no durations. */
const NO_UNIT = /^(?:year|month|week|day|hour|minute|second|min)$/;
const AMOUNT = /^([€£$])?-?\d[\d., ]*$/;

const scaleOf = (written: string): string =>
  /^tr/.test(written) ? 'trillion' : /^b/.test(written) ? 'billion' : /^m/.test(written) ? 'million' : 'thousand';

const symbolOf = (written: string | undefined, title: string): string | undefined =>
  written && !NO_UNIT.test(written) ? unitNamed(written, title) : undefined;

/** "length (km)" gives lengths in kilometres, and "revenue (€m)" millions of euros. */
export function unitOf({ name, title }: Pick<Column, 'name' | 'title'>): ColumnUnit {
  const [, predicate, written] = NAMED.map((form) => form.exec(name)).find(Boolean) ?? [];
  if (!predicate) return { predicate: name };
  if (/^[mk]$/.test(written) && COUNTED.test(predicate)) return { predicate, scale: scaleOf(written) };
  const scaled = SCALED.map((form) => form.exec(written)?.groups).find(Boolean);
  if (scaled) return { predicate, scale: scaleOf(scaled.scale), unit: symbolOf(scaled.unit, title) };
  const symbol = symbolOf(written, title);
  return symbol ? { predicate, unit: symbol.toLowerCase() === written ? symbol : written } : { predicate: name };
}

/** A cell's own currency outranks its column's. */
export function withUnit(value: string, { scale, unit }: ColumnUnit): string {
  const amount = (scale ?? unit) && AMOUNT.exec(value);
  return amount ? [value, scale, !amount[1] && unit].filter(Boolean).join(' ') : value;
}
