import { LineCounter, parseDocument, type Node } from 'yaml';
import { z } from 'zod';
import { cleanLabel } from '../graph/extraction.js';
import { DATATYPES, KIND_NAMES, type LiteralKind } from '../graph/literal.js';
import { identifierWords } from '../graph/words.js';
import { IRI } from '../rdf/vocabulary.js';
import { Unreadable } from '../runtime/text-file.js';
import { quoted } from '../runtime/user-error.js';
import type { OntologyDefinition, Predicate, Type } from './ontology.js';

const name = z.string().transform(cleanLabel);
const names = z.preprocess(
  (given) => (typeof given === 'string' ? (given ? given.split(',') : []) : given),
  z.array(name),
);
const term = { aliases: names.default([]), description: name.optional() };

/** Keys may be in any letter case, and a term with nothing under it has the defaults. */
const record = <Shape extends z.ZodRawShape>(shape: Shape, bare?: string): z.ZodType<z.infer<z.ZodObject<Shape>>> =>
  z.preprocess((given) => {
    if (given && typeof given === 'object' && !Array.isArray(given))
      return Object.fromEntries(Object.entries(given).map(([key, value]) => [key.toLowerCase(), value]));
    return given ? (bare ? { [bare]: given } : given) : {};
  }, z.strictObject(shape));

/** By name. A plain list of names will do. */
const terms = <Term>(one: z.ZodType<Term>): z.ZodType<Record<string, Term>> =>
  z
    .preprocess(
      (given) =>
        Array.isArray(given)
          ? Object.assign({}, ...given.map((item) => (typeof item === 'string' ? { [item]: '' } : item)))
          : given || {},
      z.record(z.string(), one),
    )
    .default({});

const file = record({
  base: z.string().regex(IRI, 'give an IRI, such as https://example.com/').default('urn:vouchgraph:own:'),
  types: terms(record({ ...term, parents: names.default([]) }, 'parents')),
  predicates: terms(
    record({
      ...term,
      domain: names.default([]),
      range: names.default([]),
      inverse: names.default([]),
      qualifiers: names.optional(),
      single: z.stringbool().optional(),
    }),
  ),
  qualifiers: terms(record({ ...term, range: names.default([]) }, 'range')),
});

const keyOf = (label: string): string => identifierWords(label).join('_') || label;

/** The short form, for people who know no OWL. Throws `Unreadable` with the line. */
export function ontologyFromYaml(text: string): OntologyDefinition {
  const lineCounter = new LineCounter();
  // Every value is text, so that a type may be called "no" or "1990".
  const document = parseDocument(text, { schema: 'failsafe', lineCounter, prettyErrors: false });
  const [syntax] = document.errors;
  if (syntax) throw new Unreadable(`line ${lineCounter.linePos(syntax.pos[0]).line}: ${syntax.message}`);
  function refuse(path: PropertyKey[], cause: string): never {
    const [offset] = path
      .map((_, at) => (document.getIn(path.slice(0, path.length - at), true) as Node | undefined)?.range?.[0])
      .filter(Boolean);
    throw new Unreadable(`line ${lineCounter.linePos(offset ?? 0).line}, at ${path.join('.') || 'the top'}: ${cause}`);
  }
  const { data, error } = file.safeParse(document.toJS());
  if (error)
    refuse(
      [...error.issues[0].path, ...('keys' in error.issues[0] ? error.issues[0].keys.slice(0, 1) : [])],
      error.issues[0].message,
    );

  // A type and a predicate may share a name, so a type's IRI begins with a capital.
  const iriOf = (label: string, isType = false): string =>
    data.base + encodeURIComponent(keyOf(label).replace(/^./u, (first) => (isType ? first.toUpperCase() : first)));
  const [typeKeys, predicateKeys, qualifierKeys] = [data.types, data.predicates, data.qualifiers].map(
    (some) => new Set(Object.keys(some).map(keyOf)),
  );
  const kindOf = (label: string): LiteralKind | undefined => KIND_NAMES.get(keyOf(label));
  const typesIn = (labels: string[], ...path: string[]): string[] =>
    labels.map((label) => {
      if (path.at(-1) === 'range' && kindOf(label)) return DATATYPES[kindOf(label)!];
      return typeKeys.has(keyOf(label))
        ? iriOf(label, true)
        : refuse(path, `there is no type ${quoted(label)}. Add it under "types"`);
    });
  const qualifierIn = (label: string, ...path: string[]): string =>
    qualifierKeys.has(keyOf(label)) || predicateKeys.has(keyOf(label))
      ? iriOf(label)
      : refuse(path, `there is no qualifier ${quoted(label)}. Add it under "qualifiers"`);

  function predicateOf(
    group: 'predicates' | 'qualifiers',
    label: string,
    given: Partial<(typeof data & object)['predicates'][string]>,
  ): Predicate {
    const { aliases = [], description, domain = [], range = [], inverse = [], qualifiers, single } = given;
    const literals = range.flatMap((one) => kindOf(one) ?? []);
    return {
      iri: iriOf(label),
      label: cleanLabel(label),
      aliases,
      description,
      inverseNames: inverse,
      domain: typesIn(domain, group, label, 'domain'),
      range: typesIn(range, group, label, 'range'),
      literals,
      isSingle: single,
      ...(literals.length > 0 && literals.length < range.length && { takesThings: true }),
      allowedQualifiers: qualifiers?.map((one) => qualifierIn(one, group, label, 'qualifiers')) ?? null,
      usedAs: group === 'qualifiers' ? 'qualifier' : 'both',
    };
  }
  const predicates = (['predicates', 'qualifiers'] as const).flatMap((group) =>
    Object.entries(data[group]).map(([label, given]) => predicateOf(group, label, given)),
  );
  const types: Type[] = [
    ...Object.entries(data.types).map(([label, { parents, ...rest }]) => ({
      iri: iriOf(label, true),
      label: cleanLabel(label),
      ...rest,
      parents: typesIn(parents, 'types', label, 'parents'),
    })),
    ...[...KIND_NAMES].map(([label, kind]) => ({
      iri: DATATYPES[kind],
      label,
      aliases: [],
      parents: [],
      isDatatype: true,
    })),
  ];
  return { open: false, types, predicates };
}
