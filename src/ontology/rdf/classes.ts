import { literalKind, type LiteralKind } from '../../graph/literal.js';
import { XSD } from '../../graph/terms.js';
import { OWL, RDF, RDFS } from '../../rdf/vocabulary.js';
import { unique } from '../../runtime/collections.js';
import { isNamed, type Statements } from './statements.js';

/** schema.org is the same under both schemes. */
export const inSchema = (name: string): string[] => [`https://schema.org/${name}`, `http://schema.org/${name}`];

const ANYTHING = [`${OWL}Thing`, `${RDFS}Resource`, ...inSchema('Thing')];
const TEXTS = [
  `${RDFS}Literal`,
  ...['langString', 'PlainLiteral', 'XMLLiteral', 'HTML', 'JSON'].map((name) => RDF + name),
];
const SCHEMA_VALUES =
  /^https?:\/\/schema\.org\/(?:(Date|DateTime)|(Number|Integer|Float)|Text|URL|Boolean|Time|Duration|Distance|Mass|Energy|CssSelectorType|XPathType|PronounceableText)$/;

/** The kind of literal that a datatype describes. Undefined for a class of things. */
export function datatypeKind(iri: string, rdf: Statements): LiteralKind | undefined {
  const schema = SCHEMA_VALUES.exec(iri);
  if (schema) return schema[1] ? 'time' : schema[2] ? 'number' : 'text';
  return iri.startsWith(XSD) || TEXTS.includes(iri) || rdf.isA(iri, `${RDFS}Datatype`) ? literalKind(iri) : undefined;
}

/** Some ontologies have classes called "Date" and "Number" where others use XSD's datatypes. */
export function valuesOf(type: string, rdf: Statements): LiteralKind[] {
  const [, time, number, text] =
    /^(?:(date|date ?time|year)|(number|integer|decimal|float)|(string|text))$/i.exec(rdf.names(type).label) ?? [];
  const kind = datatypeKind(type, rdf) ?? (time ? 'time' : number ? 'number' : text && 'text');
  return kind ? [kind] : [];
}

/**
 * Named classes of which every member of some class expressions has one. Empty if there are none such, as for a
 * complement. For an intersection they are its named parts, which is wider than it says.
 */
export function alternativesOf(expressions: string[], rdf: Statements, within: string[] = []): string[] {
  const each = expressions.map((node): string[] => {
    if (isNamed(node)) return ANYTHING.includes(node) ? [] : [node];
    if (within.includes(node)) return [];
    const open = (some: string[]): string[] => alternativesOf(some, rdf, [...within, node]);
    const union = [...rdf.items(node, `${OWL}unionOf`), ...rdf.objects(node, `${OWL}onDatatype`)];
    return union.length > 0 ? open(union) : rdf.items(node, `${OWL}intersectionOf`).flatMap((part) => open([part]));
  });
  return each.some(({ length }) => length === 0) ? [] : unique(each.flat());
}

/** What a class is said to be within: its superclasses and equivalents, and their parts where they are intersections. */
export function boundsOf(iri: string, rdf: Statements): string[] {
  const stated = [...rdf.objects(iri, `${RDFS}subClassOf`), ...rdf.bothWays(iri, `${OWL}equivalentClass`)];
  const bounds = new Set([...stated, ...rdf.items(iri, `${OWL}intersectionOf`)]);
  for (const node of bounds)
    if (!isNamed(node)) for (const part of rdf.items(node, `${OWL}intersectionOf`)) bounds.add(part);
  return [...bounds];
}

/** Each class that is defined as a union, with a member of it. The member descends from it. */
export function unionsOf(rdf: Statements): [whole: string, member: string][] {
  return [`${OWL}unionOf`, `${OWL}disjointUnionOf`].flatMap((link) =>
    rdf.having(link).flatMap(({ subject: { id } }) =>
      [id, ...rdf.bothWays(id, `${OWL}equivalentClass`)].filter(isNamed).flatMap((whole) =>
        rdf
          .items(id, link)
          .filter(isNamed)
          .map((member): [string, string] => [whole, member]),
      ),
    ),
  );
}
