import { parseLiteral } from '../graph/literal.js';
import { numberPrecision, parseNumber } from '../graph/numbers.js';
import { nameKey } from '../graph/words.js';
import { upsert } from '../runtime/collections.js';

/** The answers that a question has, each with the spellings that count. Empty if it should be refused. */
export type Expected = string[][];

/** One item of a reply. */
export interface Given {
  /** Its label first, then any aliases and its IRI. */
  names: string[];
  /** Read from the names when absent. */
  value?: Value;
  /** An average, which people round. */
  isInexact?: boolean;
  /** Absent where no threshold has a say, as for a computed answer. */
  risk?: number;
}

export interface Value {
  /** A number, an ISO date, "true" or "false". */
  value: string;
  unit?: string | null;
}

/** A name, or a value. Two with one key are the same unless their units differ. */
interface Reading {
  key: string;
  unit?: string;
}

const TRUTHS = new Map(Object.entries({ yes: 'true', true: 'true', no: 'false', false: 'false' }));

/** What `nameKey` drops, though it tells "-5" from "5" and "AA-" from "AA". */
const SIGNS = /(?<![\p{L}\p{N}])[-−](?=\d)|(?<=\p{L})[-−](?!\S)|[\p{Sc}%<>≤≥]/gu;

/** However few digits it has, a rounded average is this close. */
const ROUNDING = 0.01;

const asName = (text: string): Reading => ({
  key: `name ${nameKey(text)} ${text.match(SIGNS)?.join('').replaceAll('−', '-') ?? ''}`,
});

function asValue({ value, unit }: Value): Reading {
  const plain = parseLiteral(value)?.value ?? value;
  // A sum of floats may be off in its last digits.
  const digits = /^-?\d+\.\d+$/.test(plain) ? String(Number(Number(plain).toPrecision(15))) : plain;
  if (unit === 'decade' || unit === 'century') return { key: `${unit} ${digits}` };
  return { key: `value ${digits}`, unit: unit?.replace('$', 'USD') };
}

function valueOf(text: string): Value | undefined {
  const truth = TRUTHS.get(nameKey(text));
  return truth ? { value: truth } : (parseLiteral(text.trim()) ?? parseNumber(text.trim()));
}

const readingsOf = (names: string[], values = names.flatMap((name) => valueOf(name) ?? [])): Reading[] => [
  ...names.map(asName),
  ...values.map(asValue),
];

const unitsAgree = (a: Reading, b: Reading): boolean => !a.unit || !b.unit || a.unit === b.unit;

function roundsTo(given: Value, spelling: string): boolean {
  const [wanted, found] = [parseNumber(spelling.trim()), parseNumber(given.value)];
  if (!wanted || !found || !unitsAgree(asValue(wanted), asValue(given))) return false;
  const lastDigit = Math.max(Number(numberPrecision(wanted)), Number(numberPrecision(found)));
  const gap = Math.abs(Number(wanted.value) - Number(found.value));
  return gap <= Math.min(lastDigit * 0.500001, Math.abs(Number(wanted.value)) * ROUNDING);
}

/** For each given item, the positions of the expected answers that it may be. */
function candidatesOf(expected: Expected, given: Given[]): number[][] {
  const index = new Map<string, (Reading & { at: number })[]>();
  for (const [at, spellings] of expected.entries())
    for (const reading of readingsOf(spellings)) upsert(index, reading.key, () => []).push({ ...reading, at });
  return given.map(({ names, value, isInexact }) => [
    ...readingsOf(names, value && [value]).flatMap((own) =>
      (index.get(own.key) ?? []).filter((other) => unitsAgree(own, other)).map(({ at }) => at),
    ),
    ...(isInexact ? [...expected.keys()] : []).filter((at) =>
      expected[at].some((spelling) => roundsTo(value ?? valueOf(names[0]) ?? { value: '' }, spelling)),
    ),
  ]);
}

/** Whether each item, taken alone, is one of the expected answers. */
export const areAmong = (expected: Expected, given: Given[]): boolean[] =>
  candidatesOf(expected, given).map(({ length }) => length > 0);

export interface Difference {
  missing: Expected;
  extra: Given[];
}

/** Pairs them one to one, in any order. An entity with two of the expected names stands for only one of them. */
export function differenceOf(expected: Expected, given: Given[]): Difference {
  const candidates = candidatesOf(expected, given);
  const partners = new Map<number, number>();
  function pair(item: number, tried: Set<number>): boolean {
    const found =
      candidates[item].find((at) => !partners.has(at)) ??
      candidates[item].find((at) => !tried.has(at) && pair(partners.get(at)!, tried.add(at)));
    if (found !== undefined) partners.set(found, item);
    return found !== undefined;
  }
  const extra = given.filter((_, item) => !pair(item, new Set()));
  return { missing: expected.filter((_, at) => !partners.has(at)), extra };
}

/** Nothing is missing, and nothing is extra. */
export const isRight = (expected: Expected, given: Given[]): boolean =>
  expected.length === given.length && differenceOf(expected, given).extra.length === 0;
