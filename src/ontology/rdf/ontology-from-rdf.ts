import type { Quad } from 'n3';
import { OWL, RDF_TYPE, RDFS, SH, VG } from '../../rdf/vocabulary.js';
import { groupBy, unique } from '../../runtime/collections.js';
import type { OntologyDefinition, Type } from '../ontology.js';
import { boundsOf, datatypeKind, unionsOf } from './classes.js';
import { predicatesOf } from './predicates.js';
import { propertyShapesOf } from './shapes.js';
import { isNamed, Statements } from './statements.js';
import { unenforcedIn } from './unenforced.js';

/** The classes and properties that RDFS, OWL, schema.org and SHACL statements define. */
export function ontologyFromRdf(quads: Quad[]): OntologyDefinition {
  const rdf = new Statements(quads);
  const shapes = propertyShapesOf(rdf);
  const unions = unionsOf(rdf);
  const declared = unique([
    ...[`${OWL}Class`, `${RDFS}Class`].flatMap((kind) => rdf.subjects(RDF_TYPE, kind)),
    ...[`${RDFS}subClassOf`, `${OWL}equivalentClass`].flatMap((link) =>
      rdf.having(link).flatMap(({ subject, object }) => [subject.id, object.id]),
    ),
    ...rdf.having(`${SH}targetClass`).map(({ object }) => object.id),
    ...unions.flat(),
  ]).filter(isNamed);
  const predicates = predicatesOf(rdf, declared, shapes);
  const classes = unique([
    ...declared,
    ...declared.flatMap((iri) => boundsOf(iri, rdf).filter(isNamed)),
    ...predicates.flatMap(({ domain, range, narrower = [] }) => [
      ...domain,
      ...range,
      ...narrower.flatMap((one) => one.range),
    ]),
  ]);

  const wholes = groupBy(unions, ([, member]) => member);
  const types = classes.map((iri): Type => ({
    iri,
    ...rdf.names(iri),
    // Equivalent classes descend from each other.
    parents: unique([...boundsOf(iri, rdf).filter(isNamed), ...(wholes.get(iri) ?? []).map(([whole]) => whole)]),
    ...(datatypeKind(iri, rdf) && { isDatatype: true }),
  }));
  const unenforced = unenforcedIn(rdf, declared, shapes, ownersIn(quads));
  return { open: false, looseAliases: rdf.having(`${VG}looseAliases`).length > 0, types, predicates, unenforced };
}

/** Gives the named term, or the shape, in whose definition a node stands. */
function ownersIn(quads: Quad[]): (node: string) => string {
  const holds = ({ predicate, object }: Quad): boolean =>
    object.termType === 'BlankNode' || predicate.id === `${SH}property`;
  const holders = new Map(quads.filter(holds).map(({ subject, object }) => [object.id, subject.id]));
  return (node) => {
    const chain = new Set([node]);
    for (const link of chain) if (holders.has(link)) chain.add(holders.get(link)!);
    return [...chain].at(-1)!;
  };
}
