import { evidenceIn } from '../../graph/evidence.js';
import { cleanLabel, MAX_LABEL_LENGTH, type RawFact, type RawQualifier } from '../../graph/extraction.js';
import { BadRow } from './bad-row.js';
import { quoteOf, quoteWithin, type Place } from './place.js';

export const REQUIRED = ['subject', 'predicate', 'object'];

const COLUMNS = [...REQUIRED, 'subjectType', 'objectType', 'text', 'qualifiers'];
const BY_LETTERS = new Map(COLUMNS.flatMap((name) => [name, name.toLowerCase()].map((key) => [key, name])));

/** What other extractors call the three. One word alone, such as "source", is an ordinary column. */
const SYNONYMS = [
  ['subject', 'relation', 'object'],
  ['head', 'relation', 'tail'],
  ['source', 'relation', 'target'],
  ['source', 'relationship', 'target'],
  ['s', 'p', 'o'],
];

/** The key that each name means, in any letter case and with any separator: "Subject Type", `subject_type`. */
export function columnsOf(names: string[]): (string | undefined)[] {
  const known = names.map((name) => BY_LETTERS.get(name));
  if (known.every(Boolean)) return known;
  const letters = names.map((name) => name.toLowerCase().replace(/[\s_-]/g, ''));
  const isPlain = REQUIRED.every((name) => letters.includes(name));
  const synonyms = (!isPlain && SYNONYMS.find((three) => three.every((name) => letters.includes(name)))) || [];
  const plain = (name: string): string => {
    const at = synonyms.indexOf(name.replace(/type$/, ''));
    return at < 0 ? name : name.replace(synonyms[at], REQUIRED[at]);
  };
  return letters.map((name) => BY_LETTERS.get(plain(name)));
}

export const requiredAmong = (columns: (string | undefined)[]): string[] =>
  REQUIRED.filter((name) => columns.includes(name));

type Values = Record<string, unknown>;

export function valuesOf(columns: (string | undefined)[], cells: unknown[]): Values {
  const values: Values = {};
  columns.forEach((name, at) => name && (values[name] = cells[at]));
  return values;
}

function namedValues(value: unknown): Values {
  if (!value || typeof value !== 'object' || Array.isArray(value)) throw new BadRow('it is not an object');
  return valuesOf(columnsOf(Object.keys(value)), Object.values(value));
}

function optional(values: Values, name: string): string | undefined {
  const value = values[name] ?? '';
  if (typeof value !== 'string') throw new BadRow(`its ${name} is not text`);
  const label = cleanLabel(value);
  if (label.length > MAX_LABEL_LENGTH) throw new BadRow(`its ${name} is longer than ${MAX_LABEL_LENGTH} characters`);
  return label || undefined;
}

function required(values: Values, name: string): string {
  const label = optional(values, name);
  if (!label) throw new BadRow(`its ${name} is ${typeof values[name] === 'string' ? 'empty' : 'missing'}`);
  return label;
}

function qualifiersOf(given: unknown): RawQualifier[] {
  try {
    // In a table, the list is JSON in one cell.
    return ((typeof given === 'string' ? JSON.parse(given) : given) as unknown[]).map(namedValues).map((values) => ({
      predicate: required(values, 'predicate'),
      object: required(values, 'object'),
      objectType: optional(values, 'objectType'),
    }));
  } catch {
    throw new BadRow('its qualifiers are not a list of predicates and objects');
  }
}

/** Throws `BadRow`. */
export function factOf(values: Values, place: Place): RawFact {
  const fact: RawFact = {
    subject: required(values, 'subject'),
    predicate: required(values, 'predicate'),
    object: required(values, 'object'),
    subjectType: optional(values, 'subjectType'),
    objectType: optional(values, 'objectType'),
    quote: quoteOf(place),
    quotesRow: true,
  };
  const qualifiers = values.qualifiers ? qualifiersOf(values.qualifiers) : [];
  if (qualifiers.length > 0) fact.qualifiers = qualifiers;
  const given = values.text ?? '';
  if (typeof given !== 'string') throw new BadRow('its text is not text');
  if (!given.trim()) return fact;
  const { text, context } = evidenceIn(given.replace(/[\0\p{Cs}]/gu, '\ufffd'), fact);
  return Object.assign(fact, { quote: quoteWithin(place, text), context, quotesRow: undefined });
}
