import { z } from 'zod';
import { cleanLabel, type Assertion } from '../../graph/extraction.js';
import type { Term } from '../../graph/terms.js';
import { IRI, isStorable, RDF_TYPE } from '../../rdf/vocabulary.js';
import { BadRow } from './bad-row.js';

const text = z.string().refine(isStorable);
const iri = text.regex(IRI);
const node = z.union([iri, z.string().regex(/^_:\w+$/)]);
const label = text.transform(cleanLabel);
const language = z.string().regex(/^[a-z]+(?:--?[a-z\d]+)*$/i);
const literal = z.object({ label, value: text, datatype: iri, language: language.optional(), unit: label.optional() });
const link = z.union([
  z.object({ predicateIri: iri, objectIri: node }),
  z.object({ predicateIri: iri, objectLiteral: literal }),
]);

const entities = z.object({
  entities: z
    .array(z.object({ iri: node, types: z.array(iri), names: z.array(z.object({ predicate: iri, object: literal })) }))
    .default([]),
});
const triple = z.intersection(
  link,
  z.object({
    subjectIri: node,
    qualifiers: z.array(link).default([]),
    wordings: z.array(z.object({ label, reversed: z.stringbool() })).default([]),
    evidence: text.optional(),
  }),
);

/** A line of our own JSON Lines export names its terms by IRI, and so comes back as it left. */
export const isExportedLine = (line: object): boolean =>
  'subjectIri' in line || ('entities' in line && Object.keys(line).length === 1);

const objectOf = (one: z.infer<typeof link>): Term => ('objectIri' in one ? one.objectIri : one.objectLiteral);

function checked<Value>(schema: z.ZodType<Value>, line: object): Value {
  const { data, error } = schema.safeParse(line);
  if (error)
    throw new BadRow(`its ${error.issues[0].path.join('.') || 'predicateIri or object'} is not as an export writes it`);
  return data;
}

/** Throws `BadRow`. */
export function assertionsOfLine(line: object): Assertion[] {
  const described = checked(entities, line).entities.flatMap(({ iri: subject, types, names }) => [
    ...types.map((object) => ({ subject, predicate: RDF_TYPE, object })),
    ...names.map((name) => ({ subject, ...name })),
  ]);
  if (!('subjectIri' in line)) return described;
  const data = checked(triple, line);
  const { subjectIri: subject, predicateIri: predicate, wordings, evidence } = data;
  const qualifiers = data.qualifiers.map((one) => ({ predicate: one.predicateIri, object: objectOf(one) }));
  const quote = evidence === undefined ? undefined : { text: evidence, start: null, end: null };
  return [...described, { subject, predicate, object: objectOf(data), qualifiers, wordings, quote }];
}
