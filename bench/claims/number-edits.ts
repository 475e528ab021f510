import type { Random } from '../../models/dataset/random.js';
import type { Edit } from './changes.js';
import { isValue, labelsOf, mentionsIn, MONTH, overlap, spanOf } from './mentions.js';
import type { Text } from './texts.js';

const NUMBER = /(?<![\p{L}\d.])(\d+(?:,\d{3}(?!\d))*(?:\.\d+)?)(st|nd|rd|th)?/gu;
const DATE = new RegExp(`^\\d{4}-\\d\\d-\\d\\d$|${MONTH}`);
const SUFFIXES: Record<string, string> = { one: 'st', two: 'nd', few: 'rd', other: 'th' };
const ordinals = new Intl.PluralRules('en', { type: 'ordinal' });

const valueOf = (digits: string): number => Number(digits.replaceAll(',', ''));

const numbersIn = (labels: string[]): number[] =>
  labels.flatMap((label) => [...label.matchAll(NUMBER)].map(([, digits]) => valueOf(digits)));

/** Edits of a number, year or day that the triples hold, to one that they do not. */
export function numberEdits(row: Text, random: Random): Edit[] {
  const [names, values] = [mentionsIn(row), labelsOf(row).filter(isValue)];
  const ofDates = numbersIn(values.filter((label) => DATE.test(label)));
  const amounts = numbersIn(values.filter((label) => !DATE.test(label)));
  return [...row.text.matchAll(NUMBER)].flatMap((match) => {
    const [[, digits, suffix], span] = [match, spanOf(match)];
    const value = valueOf(digits);
    if (names.some((name) => overlap(name, span)) || ![...ofDates, ...amounts].includes(value)) return [];
    const around = `${row.text.slice(0, span.start)}§${row.text.slice(span.end)}`;
    let written: string;
    if (/^(?:1\d|20)\d\d$/.test(digits)) written = String(value + random.pick([-1, 1]) * random.between(1, 12));
    else if (!ofDates.includes(value)) written = withOtherDigit(digits, random);
    else if (new RegExp(`${MONTH} §|§ (?:of )?${MONTH}`).test(around)) written = String(random.between(1, 28));
    else return [];
    if (numbersIn(labelsOf(row)).includes(valueOf(written))) return [];
    return { ...span, written: written + (suffix ? SUFFIXES[ordinals.select(valueOf(written))] : '') };
  });
}

/** One of the first two digits moves by two or more, so that the result is no rounding of the number. */
function withOtherDigit(digits: string, random: Random): string {
  const places = [...digits.matchAll(/\d/g)].filter(({ index }) => index >= digits.search(/[1-9]/));
  const { index, 0: digit } = random.pick(places.slice(0, 2));
  const others = [1, 2, 3, 4, 5, 6, 7, 8, 9].filter((other) => Math.abs(other - Number(digit)) > 1);
  return digits.slice(0, index) + random.pick(others) + digits.slice(index + 1);
}
