import { localName } from '../../graph/terms.js';
import { OWL, RDF, RDF_TYPE, RDFS, SH } from '../../rdf/vocabulary.js';
import { unique, uniqueBy } from '../../runtime/collections.js';
import { quoted } from '../../runtime/user-error.js';
import type { Unenforced } from '../ontology.js';
import { alternativesOf, boundsOf } from './classes.js';
import { isActive, type PropertyShape } from './shapes.js';
import { isNamed, type Statements } from './statements.js';

const words = (list: string): string[] => list.trim().split(/\s+/);

const OWL_LINKS =
  words(`disjointWith disjointUnionOf complementOf oneOf hasKey propertyChainAxiom propertyDisjointWith sameAs
  differentFrom someValuesFrom hasValue hasSelf cardinality minCardinality maxCardinality qualifiedCardinality
  minQualifiedCardinality maxQualifiedCardinality withRestrictions datatypeComplementOf`);
const OWL_KINDS = words(`InverseFunctionalProperty TransitiveProperty SymmetricProperty AsymmetricProperty
  ReflexiveProperty IrreflexiveProperty AllDisjointClasses AllDisjointProperties AllDifferent NegativePropertyAssertion`);
const SHACL_LINKS =
  words(`minCount maxCount minInclusive maxInclusive minExclusive maxExclusive minLength maxLength pattern
  languageIn uniqueLang equals disjoint lessThan lessThanOrEquals not and xone qualifiedValueShape closed hasValue in sparql
  rule target targetNode targetSubjectsOf targetObjectsOf`);

/** Every axiom that the four rules do not check, or check only in part. */
export function unenforcedIn(
  rdf: Statements,
  classes: string[],
  shapes: PropertyShape[],
  ownerOf: (node: string) => string,
): Unenforced[] {
  const found: Unenforced[] = [];
  const nameOf = (id: string): string =>
    isNamed(id) ? quoted(rdf.names(id).label) : (/^"(.*)"/s.exec(id)?.[1].slice(0, 80) ?? '…');
  function report(kind: string, node: string, detail: string, outcome = 'is not enforced'): void {
    const owner = ownerOf(node);
    const [on] = rdf.objects(node, `${OWL}onProperty`, `${SH}path`).filter(isNamed);
    const [term] = [...rdf.objects(owner, `${SH}targetClass`), owner].filter(isNamed);
    const where = [on && ` on ${nameOf(on)}`, term && ` of ${nameOf(term)}`].join('');
    if (isActive(owner, rdf))
      found.push({ kind, term, message: `${kind}${detail && ` ${detail}`}${where} ${outcome}.` });
  }
  const shown = (node: string, link: string, object: string): string =>
    rdf.objects(object, `${RDF}first`).length > 0
      ? `(${rdf.items(node, link).slice(0, 8).map(nameOf).join(' ')})`
      : nameOf(object);

  for (const [prefix, namespace, names] of [
    ['owl', OWL, OWL_LINKS],
    ['sh', SH, SHACL_LINKS],
  ] as const)
    for (const name of names)
      for (const { subject, object } of rdf.having(namespace + name))
        if (name !== 'closed' || object.value === 'true')
          report(`${prefix}:${name}`, subject.id, shown(subject.id, namespace + name, object.id));
  for (const name of OWL_KINDS)
    for (const node of rdf.subjects(RDF_TYPE, OWL + name))
      report(
        `owl:${name}`,
        node,
        rdf.items(node, `${OWL}members`, `${OWL}distinctMembers`).slice(0, 8).map(nameOf).join(' '),
      );
  for (const node of rdf.subjects(RDF_TYPE, `${OWL}FunctionalProperty`))
    report('owl:FunctionalProperty', node, '', 'is not enforced, but a second value is put to review');
  for (const node of rdf.subjects(RDF_TYPE, 'http://www.w3.org/2003/11/swrl#Imp')) report('swrl:Imp', node, '');

  const bounds = new Set(classes.flatMap((iri) => boundsOf(iri, rdf)));
  for (const { subject, object } of rdf.having(`${OWL}allValuesFrom`)) {
    const isRead =
      bounds.has(subject.id) && rdf.objects(subject.id, `${OWL}onProperty`).some(isNamed) && isExact(object.id, rdf);
    if (!isRead) report('owl:allValuesFrom', subject.id, nameOf(object.id));
  }
  for (const { subject, object } of rdf.having(`${RDFS}subClassOf`))
    if (!isNamed(subject.id) || (!isNamed(object.id) && rdf.items(object.id, `${OWL}unionOf`).length > 0))
      report('rdfs:subClassOf', subject.id, 'with a class expression');
  for (const { subject, object } of rdf.having(`${OWL}equivalentClass`))
    if (!isExact(object.id, rdf))
      report(
        'owl:equivalentClass',
        subject.id,
        'with a class expression',
        'gives parents only, and no entity is classified by it',
      );
  for (const side of ['domain', 'range']) {
    for (const property of unique(rdf.having(RDFS + side).map(({ subject }) => subject.id))) {
      const stated = rdf.objects(property, RDFS + side);
      if (stated.length === 1 && isExact(stated[0], rdf)) continue;
      const isLifted = alternativesOf(stated, rdf).length === 0;
      report(
        `rdfs:${side}`,
        property,
        '',
        isLifted ? 'is not enforced, since it names no classes' : 'is enforced in part: one of its classes is enough',
      );
    }
  }

  const read = new Map(shapes.map((shape) => [shape.node, shape]));
  for (const { subject, object } of rdf.having(`${SH}path`))
    if (!isNamed(object.id)) report('sh:path', subject.id, 'that is not one predicate');
  for (const name of ['or', 'node', 'nodeKind', 'class', 'datatype']) {
    for (const {
      subject: { id },
      object,
    } of rdf.having(SH + name)) {
      const isBranch = rdf.subjects(`${RDF}first`, id).length > 0;
      const isRead = isBranch || (read.get(id)?.range.length ?? 0) > 0 || (name === 'class' && read.has(id));
      if (!isRead)
        report(`sh:${name}`, id, name === 'nodeKind' ? localName(object.id) : shown(id, SH + name, object.id));
    }
  }
  return uniqueBy([...missingImports(rdf), ...found], ({ message, term }) => `${term} ${message}`);
}

/** A named class, or a union of such. */
const isExact = (node: string, rdf: Statements): boolean => {
  const members = rdf.items(node, `${OWL}unionOf`);
  return isNamed(node) || (members.length > 0 && members.every(isNamed));
};

function missingImports(rdf: Statements): Unenforced[] {
  const plain = (iri: string): string => iri.replace(/[/#]$/, '');
  const given = new Set(
    [...rdf.subjects(RDF_TYPE, `${OWL}Ontology`), ...rdf.having(`${OWL}versionIRI`).map(({ object }) => object.id)].map(
      plain,
    ),
  );
  return unique(rdf.having(`${OWL}imports`).map(({ object }) => object.value))
    .filter((iri) => !given.has(plain(iri)))
    .map((term) => ({
      kind: 'owl:imports',
      term,
      message: `The import ${quoted(term)} was not fetched. Download it, and give it as one more ontology file.`,
    }));
}
