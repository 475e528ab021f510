import { parseDate } from '../../graph/dates.js';
import { parseNumber } from '../../graph/numbers.js';
import type { Literal } from '../../graph/terms.js';
import type { Word } from '../../graph/words.js';
import { positionsOf, type Span } from '../question.js';

/** A date or a number in a text. "2019" has both readings, and "5m" is metres or millions. */
export interface Value {
  span: Span;
  readings: Literal[];
}

const MAX_WORDS = 6;
const SCALES: Record<string, string> = { k: 'thousand', m: 'million', mn: 'million', b: 'billion', bn: 'billion' };
const OPENS =
  /^(?:\d|an?$|half$|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirt|fort|fift|twenty|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|us$|usd|eur|gbp|chf|jpy|cad|aud)/;

/** Spellings that people type, and that a file's cell would not have. */
const respellings = (text: string): string[] => [
  text,
  text.replace(/(?<=\d)-?(?=\p{L})/u, ' '),
  text.replace(/(?<=\d) ?(k|mn?|bn?)\b/i, (_, scale: string) => ` ${SCALES[scale.toLowerCase()]}`),
  text
    .replace(/^half an? /i, '0.5 ')
    .replace(/^an? (?=hundred|thousand|\w+illion)/i, '1 ')
    .replace(/^(\w+) hundred\b/i, (whole, count: string) => `${parseNumber(count)?.value ?? whole}00`),
];

function readingsOf(text: string): Literal[] {
  const date = parseDate(
    text.replace(/(?<=\d(?:st|nd|rd|th)?),(?= \p{L})|(?<=\p{L}) of(?= \d{4})|(?<=\p{L}) the(?= \d)/gu, ''),
  );
  const numbers = respellings(text).flatMap((spelling) => parseNumber(spelling) ?? []);
  const distinct = new Map(numbers.map((number) => [`${number.value} ${number.unit}`, number]));
  return [...(date ? [date] : []), ...distinct.values()];
}

/** From left to right, each as long as it can be. */
export function valuesIn(text: string, words: Word[], isFree = (_position: number): boolean => true): Value[] {
  const values: Value[] = [];
  for (let from = 0; from < words.length; from++) {
    if (!OPENS.test(words[from].text)) continue;
    const sign = /(?:[$€£¥] ?)?(?:(?<=^|[\s(])[-−])?$/.exec(
      text.slice(Math.max(0, words[from].start - 4), words[from].start),
    )![0];
    for (let to = Math.min(words.length, from + MAX_WORDS); to > from; to--) {
      if (!positionsOf({ from, to }).every(isFree)) continue;
      const { end } = words[to - 1];
      const symbol = /^(?: ?[%€](?! ?\d))?/.exec(text.slice(end, end + 4))![0];
      const written = (sign + text.slice(words[from].start, end).replace(/\+$/, '') + symbol).replace(/\s+/g, ' ');
      // "Over an hour" is an amount, and "€5 an hour" a rate.
      const isCompared = /^(?:over|under|than|within|least|most|above|below)$/.test(words[from - 1]?.text);
      const readings = readingsOf(isCompared ? written.replace(/^an? /i, '1 ') : written);
      if (readings.length === 0) continue;
      values.push({ span: { from, to }, readings });
      from = to - 1;
      break;
    }
  }
  return values;
}
