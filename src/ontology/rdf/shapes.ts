import { OWL, RDFS, SH } from '../../rdf/vocabulary.js';
import { unique } from '../../runtime/collections.js';
import { alternativesOf } from './classes.js';
import { isNamed, type Statements } from './statements.js';

/** The shapes of our own export repeat what its RDFS says. */
export const OWN_SHAPE = 'urn:vouchgraph:shape:';

/** A SHACL property shape whose path is one predicate. */
export interface PropertyShape {
  node: string;
  predicate: string;
  /** The classes whose members it is for. */
  targets: string[];
  /** Alternatives. Empty if it allows every value. */
  range: string[];
}

export const isActive = (shape: string, rdf: Statements): boolean =>
  !shape.startsWith(OWN_SHAPE) && !rdf.texts(shape, `${SH}deactivated`).includes('true');

export function propertyShapesOf(rdf: Statements): PropertyShape[] {
  return rdf.having(`${SH}path`).flatMap(({ subject: { id: node }, object: { id: predicate } }) => {
    const owners = [node, ...rdf.subjects(`${SH}property`, node)];
    if (!isNamed(predicate) || !owners.every((shape) => isActive(shape, rdf))) return [];
    return [
      { node, predicate, targets: unique(owners.flatMap((shape) => targetsOf(shape, rdf))), range: rangeOf(node, rdf) },
    ];
  });
}

/** A shape that is itself a class is for that class. */
export const targetsOf = (shape: string, rdf: Statements): string[] =>
  [
    ...rdf.objects(shape, `${SH}targetClass`),
    ...(rdf.isA(shape, `${RDFS}Class`) || rdf.isA(shape, `${OWL}Class`) ? [shape] : []),
  ].filter(isNamed);

function rangeOf(shape: string, rdf: Statements, within: string[] = []): string[] {
  if (within.includes(shape)) return [];
  const stated = alternativesOf(rdf.objects(shape, `${SH}class`, `${SH}datatype`), rdf);
  if (stated.length > 0) return stated;
  const branches = rdf.items(shape, `${SH}or`).map((branch) => rangeOf(branch, rdf, [...within, shape]));
  if (branches.length > 0 && branches.every(({ length }) => length > 0)) return unique(branches.flat());
  if (rdf.objects(shape, `${SH}nodeKind`).includes(`${SH}Literal`)) return [`${RDFS}Literal`];
  return rdf
    .objects(shape, `${SH}node`)
    .flatMap((node) => [...targetsOf(node, rdf), ...rangeOf(node, rdf, [...within, shape])]);
}
