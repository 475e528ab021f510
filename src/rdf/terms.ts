import { DataFactory, type BlankNode, type Literal as RdfLiteral, type NamedNode, type Term as RdfTerm } from 'n3';
import { cleanLabel } from '../graph/extraction.js';
import type { Literal, Term } from '../graph/terms.js';

const { blankNode, literal, namedNode } = DataFactory;

export const rdfNode = (iri: string): NamedNode | BlankNode =>
  iri.startsWith('_:') ? blankNode(iri.slice(2)) : namedNode(iri);

export const rdfTerm = (term: Term): NamedNode | BlankNode | RdfLiteral =>
  typeof term === 'string' ? rdfNode(term) : literal(term.value, term.language ?? namedNode(term.datatype));

/** A literal keeps the spelling that its file gave it. A direction of writing stays in its language, as in Turtle. */
export function literalOf({
  value,
  datatypeString: datatype,
  language,
  direction,
}: RdfLiteral & { direction?: string }): Literal {
  const plain = { label: cleanLabel(value), value, datatype };
  return language ? { ...plain, language: direction ? `${language}--${direction}` : language } : plain;
}

export const isLiteral = (term: RdfTerm): term is RdfLiteral => term.termType === 'Literal';
