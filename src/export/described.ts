import type { Quad } from 'n3';
import { textLiteral } from '../graph/literal.js';
import { XSD, type Literal, type Term } from '../graph/terms.js';
import { quadOf } from '../rdf/write.js';

/** Objects by predicate. One that is absent states nothing. */
export type Description = Record<string, Term | (Term | undefined)[] | undefined>;

export const described = (subject: string, description: Description): Quad[] =>
  Object.entries(description).flatMap(([predicate, objects]) =>
    [objects].flat().flatMap((object) => (object ? quadOf(subject, predicate, object) : [])),
  );

export const text = (value?: string | null): Literal | undefined => (value ? textLiteral(value) : undefined);

export const typed = (value: unknown, datatype: string): Literal | undefined =>
  value === null || value === undefined
    ? undefined
    : { label: String(value), value: String(value), datatype: XSD + datatype };
