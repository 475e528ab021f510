import { literalKind } from '../../graph/literal.js';
import { XSD } from '../../graph/terms.js';
import { OWL, RDF, RDF_TYPE, RDFS, SH, VG } from '../../rdf/vocabulary.js';
import { groupBy, unique, uniqueBy } from '../../runtime/collections.js';
import type { Predicate, Range } from '../ontology.js';
import { alternativesOf, boundsOf, datatypeKind, inSchema, valuesOf } from './classes.js';
import type { PropertyShape } from './shapes.js';
import { isNamed, type Statements } from './statements.js';

const KINDS = ['Object', 'Datatype', 'Functional', 'InverseFunctional', 'Symmetric', 'Transitive'];
const PROPERTIES = [`${RDF}Property`, `${VG}Qualifier`, ...KINDS.map((kind) => `${OWL}${kind}Property`)];
const INVERSE = [`${OWL}inverseOf`, ...inSchema('inverseOf')];
/** Any IRI is one of these, whatever type it has. */
const ADDRESSES = [`${XSD}anyURI`, ...inSchema('URL')];

type Side = 'domain' | 'range';

const stating = (side: Side): string[] => [
  RDFS + side,
  ...inSchema(`${side}Includes`),
  `http://purl.org/dc/dcam/${side}Includes`,
];

interface Scoped {
  predicate: string;
  subject: string;
  range: string[];
}

export function predicatesOf(rdf: Statements, classes: string[], shapes: PropertyShape[]): Predicate[] {
  const scoped = groupBy(scopedRanges(rdf, classes, shapes), ({ predicate }) => predicate);
  const shapesOf = groupBy(shapes, ({ predicate }) => predicate);
  const subjectsOf = (link: string): string[] => rdf.having(link).map(({ subject }) => subject.id);
  const isNote = (iri: string): boolean => rdf.isA(iri, `${OWL}AnnotationProperty`);
  const implied = [...stating('domain'), ...stating('range'), `${RDFS}subPropertyOf`, ...INVERSE].flatMap(subjectsOf);
  const iris = unique([
    ...PROPERTIES.flatMap((kind) => rdf.subjects(RDF_TYPE, kind)),
    ...implied.filter((iri) => !isNote(iri)),
    ...shapesOf.keys(),
    ...[`${OWL}onProperty`, `${RDFS}subPropertyOf`, ...INVERSE].flatMap((link) =>
      rdf
        .having(link)
        .filter(({ subject }) => !isNote(subject.id))
        .map(({ object }) => object.id),
    ),
  ]);
  return iris
    .filter((iri) => isNamed(iri) && iri !== RDF_TYPE)
    .map((iri) => predicateOf(iri, rdf, shapesOf.get(iri) ?? [], scoped.get(iri) ?? []));
}

function predicateOf(iri: string, rdf: Statements, shapes: PropertyShape[], scoped: Scoped[]): Predicate {
  // Where only shapes speak of a predicate, together they give its domain and range.
  const ofShapes = (lists: string[][]): string[] =>
    lists.every(({ length }) => length > 0) ? unique(lists.flat()) : [];
  // A class may have one shape for a predicate's class and another for its count.
  const byTarget = groupBy(shapes, ({ targets }) => String(targets));
  const domain =
    constraintOf(iri, 'domain', rdf) ?? ofShapes(shapes.map(({ targets }) => alternativesOf(targets, rdf)));
  const stated =
    constraintOf(iri, 'range', rdf) ??
    ofShapes([...byTarget.values()].map((some) => some.flatMap(({ range }) => range)));
  const kinds = rdf.objects(iri, RDF_TYPE);
  const { range, literals } = rangeOf(stated, rdf);
  const isCountedOnce =
    byTarget.size > 0 &&
    [...byTarget.values()].every((some) => some.some(({ node }) => rdf.texts(node, `${SH}maxCount`).includes('1')));
  const anyText = stated.length === 0 && kinds.includes(`${OWL}DatatypeProperty`);
  const allowedQualifiers = rdf.objects(iri, `${VG}allowedQualifier`);
  const narrower = uniqueBy(scoped, (one) => JSON.stringify(one))
    .map(({ subject, range: own }) => ({ subject, ...rangeOf(own, rdf) }))
    .filter((one) => one.range.length > 0 && String(one.range.toSorted()) !== String(range.toSorted()));
  return {
    iri,
    ...rdf.names(
      iri,
      shapes.map(({ node }) => node),
    ),
    inverseNames: rdf.texts(iri, `${VG}inverseLabel`),
    domain,
    range,
    literals: unique([
      ...(anyText ? (['text'] as const) : literals),
      ...rdf.objects(iri, `${VG}literal`).map(literalKind),
    ]),
    ...(literals.length > 0 && stated.some((type) => valuesOf(type, rdf).length === 0) && { takesThings: true }),
    ...((kinds.includes(`${OWL}FunctionalProperty`) || isCountedOnce) && { isSingle: true }),
    ...(narrower.length > 0 && { narrower }),
    allowedQualifiers: allowedQualifiers.length > 0 ? allowedQualifiers.filter((one) => one !== `${RDF}nil`) : null,
    usedAs:
      String(kinds.filter((kind) => kind !== `${OWL}FunctionalProperty`)) === `${VG}Qualifier` ? 'qualifier' : 'both',
  };
}

const rangeOf = (types: string[], rdf: Statements): Range => ({
  range: types.some((type) => ADDRESSES.includes(type)) ? [] : types,
  literals: unique(types.flatMap((type) => valuesOf(type, rdf))),
});

/** A property that states none has that of its nearest superproperty or equivalent, or the other side's of an inverse. */
function constraintOf(property: string, side: Side, rdf: Statements): string[] | undefined {
  const pending = new Map([[`${side} ${property}`, { node: property, end: side }]]);
  for (const { node, end } of pending.values()) {
    const stated = rdf.objects(node, ...stating(end));
    const classes = alternativesOf(stated, rdf);
    // An inverse's literals can be no subject.
    if (stated.length > 0) return end === side ? classes : classes.filter((type) => !datatypeKind(type, rdf));
    const follow = (nodes: string[], to: Side): void =>
      nodes.forEach((one) => pending.set(`${to} ${one}`, { node: one, end: to }));
    follow([...rdf.bothWays(node, `${OWL}equivalentProperty`), ...rdf.objects(node, `${RDFS}subPropertyOf`)], end);
    follow(
      INVERSE.flatMap((link) => rdf.bothWays(node, link)),
      end === 'domain' ? 'range' : 'domain',
    );
  }
  return undefined;
}

/** The ranges that hold for the members of one class: OWL's "only", and a shape's class or datatype. */
const scopedRanges = (rdf: Statements, classes: string[], shapes: PropertyShape[]): Scoped[] => [
  ...classes.flatMap((subject) =>
    boundsOf(subject, rdf).flatMap((bound) =>
      rdf.objects(bound, `${OWL}onProperty`).map((predicate) => ({
        predicate,
        subject,
        range: alternativesOf(rdf.objects(bound, `${OWL}allValuesFrom`), rdf),
      })),
    ),
  ),
  ...shapes.flatMap(({ predicate, targets, range }) => targets.map((subject) => ({ predicate, subject, range }))),
];
