import { parse } from 'jsonc-parser';
import { cleanLabel, MAX_LABEL_LENGTH, type Statement } from '../../graph/extraction.js';

const START = /\{\s*"|\[\s*(?:[[{\]]|null)/;
const MAX_DEPTH = 20;

const KEYS = {
  subject: /^(?:s|subject|head|source)$/,
  predicate: /^(?:p|predicate|relation|relationship|key|qualifier)$/,
  object: /^(?:o|object|tail|target|value)$/,
  subjectType: /^(?:subject|head|source)type$/,
  objectType: /^(?:object|tail|target|value)type$/,
  qualifiers: /^qualifiers$/,
};

/** Some models reply in JSON whatever they are asked. Undefined if the reply holds no list of facts. */
export function parseFactJson(reply: string): Statement[] | undefined {
  const start = reply.search(START);
  if (start < 0 || new RegExp(`(?:[[{][^\\]}[{]*){${MAX_DEPTH}}`).test(reply)) return undefined;
  // The parser reads on past errors, so prose or a fence after the JSON does no harm.
  const value: unknown = parse(reply.slice(start));
  if (Array.isArray(value)) return value.map(statementOf);
  if (fieldOf(value, 'subject') !== undefined) return [statementOf(value)];
  const lists = Object.entries(value ?? {}).filter(([, list]) => Array.isArray(list)) as [string, unknown[]][];
  const [, facts] = lists.find(([name]) => /triple|fact|relation|edge/i.test(name)) ?? [];
  return facts?.map(statementOf);
}

const fieldOf = (item: unknown, name: keyof typeof KEYS): unknown =>
  Object.entries(item ?? {}).find(([key]) => KEYS[name].test(key.toLowerCase().replace(/[\s_-]/g, '')))?.[1];

const labelOf = (value: unknown): string =>
  ['string', 'number'].includes(typeof value) ? cleanLabel(String(value)).slice(0, MAX_LABEL_LENGTH) : '';

/** A part that is missing or null comes back empty. */
function statementOf(item: unknown): Statement {
  if (Array.isArray(item)) {
    const [subject, predicate, object] = [0, 1, 2].map((at) => labelOf(item[at]));
    return { subject, predicate, object };
  }
  const text = (name: keyof typeof KEYS): string => labelOf(fieldOf(item, name));
  const listed = fieldOf(item, 'qualifiers');
  return {
    subject: text('subject'),
    subjectType: text('subjectType') || undefined,
    predicate: text('predicate'),
    object: text('object'),
    objectType: text('objectType') || undefined,
    qualifiers: (Array.isArray(listed) ? listed.map(statementOf) : [])
      .map(({ predicate, object, objectType }) => ({ predicate, object, objectType }))
      .filter(({ predicate, object }) => predicate && object),
  };
}
