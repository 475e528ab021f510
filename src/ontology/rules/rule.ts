import { literalKind } from '../../graph/literal.js';
import type { Literal } from '../../graph/terms.js';
import { quoted } from '../../runtime/user-error.js';
import type { Ontology, Predicate, Range } from '../ontology.js';

export interface Typed {
  label: string;
  types: readonly string[];
}

export interface CheckedTriple {
  subject: Typed;
  predicate: string;
  object: Typed | Literal;
}

export interface CheckedQualifier {
  predicate: string;
  object: Typed | Literal;
}

/** A rule gives a message for each violation. */
export type TripleRule = (triple: CheckedTriple, ontology: Ontology) => Iterable<string>;

export type QualifierRule = (qualifier: CheckedQualifier, on: Predicate, ontology: Ontology) => Iterable<string>;

export function fitsRange({ range, literals }: Range, object: Typed | Literal, ontology: Ontology): boolean {
  if ('types' in object) return ontology.admits(range, object.types);
  // Any value can be written as text.
  return range.length === 0 || literals.includes('text') || literals.includes(literalKind(object.datatype));
}

const LISTED = 5;

export function anyOf(iris: readonly string[], ontology: Ontology): string {
  const labels = iris.slice(0, LISTED).map((iri) => quoted(ontology.labelOf(iri)));
  return [...labels, ...(iris.length > LISTED ? [`${iris.length - LISTED} more`] : [])].join(' or ');
}

/** `"Acme" is "company"`, for the end of a message. */
export function whatItIs(term: Typed | Literal, ontology: Ontology): string {
  if (!('types' in term))
    return `${quoted(term.label)} is ${{ time: 'a date', number: 'a number', text: 'text' }[literalKind(term.datatype)]}`;
  if (term.types.length === 0) return `${quoted(term.label)} has no type`;
  return `${quoted(term.label)} is ${term.types
    .slice(0, LISTED)
    .map((type) => quoted(ontology.labelOf(type)))
    .join(' and ')}`;
}
