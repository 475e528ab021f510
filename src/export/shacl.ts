import type { Quad } from 'n3';
import { DATATYPES, datatypesOf } from '../graph/literal.js';
import type { Term } from '../graph/terms.js';
import type { Ontology, Predicate, Range, Type } from '../ontology/ontology.js';
import { OWN_SHAPE } from '../ontology/rdf/shapes.js';
import { ALT_LABEL, inRole, LABEL, OWL, RDF, RDF_TYPE, RDFS, SH, VG } from '../rdf/vocabulary.js';
import { upsert } from '../runtime/collections.js';
import { described, text, typed, type Description } from './described.js';

/** Quads that are written as they are made, with the blank nodes and lists that they need. */
class Draft {
  readonly quads: Quad[] = [];
  private blanks = 0;

  node(description: Description, id = `_:b${this.blanks++}`): string {
    for (const quad of described(id, description)) this.quads.push(quad);
    return id;
  }

  list(items: Term[]): string {
    return items.reduceRight<string>(
      (rest, item) => this.node({ [`${RDF}first`]: item, [`${RDF}rest`]: rest }),
      `${RDF}nil`,
    );
  }
}

/**
 * The ontology in RDFS and OWL, and the four rules as SHACL shapes. A shape lists a type's descendants itself, so a
 * validator needs the data and this file, and no inference.
 */
export function* shapesOf(ontology: Ontology): Generator<Quad> {
  const draft = new Draft();
  const constraining = new Set<string>();
  if (ontology.looseAliases) draft.node({ [`${VG}looseAliases`]: typed(true, 'boolean') }, `${OWN_SHAPE}ontology`);
  for (const type of ontology.types.values()) {
    if (type.isDatatype) continue;
    draft.node({ [RDF_TYPE]: `${OWL}Class`, ...namesOf(type), [`${RDFS}subClassOf`]: type.parents }, type.iri);
    yield* draft.quads.splice(0);
  }
  for (const predicate of ontology.predicates.values()) {
    declare(predicate, draft);
    constrain(predicate, draft, (type) => (constraining.add(type), typeShape(type)));
    yield* draft.quads.splice(0);
  }

  const members = new Map<string, string[]>();
  for (const type of ontology.types.keys())
    for (const ancestor of ontology.lineage(type))
      if (constraining.has(ancestor)) upsert(members, ancestor, () => []).push(type);
  for (const type of constraining) {
    const property = draft.node({
      [`${SH}path`]: RDF_TYPE,
      [`${SH}qualifiedValueShape`]: draft.node({
        [`${SH}in`]: draft.list([type, ...(members.get(type) ?? []).filter((one) => one !== type)]),
      }),
      [`${SH}qualifiedMinCount`]: typed(1, 'integer'),
    });
    draft.node({ [RDF_TYPE]: `${SH}NodeShape`, [`${SH}property`]: property }, typeShape(type));
    yield* draft.quads.splice(0);
  }
}

const typeShape = (type: string): string => `${OWN_SHAPE}type:${type}`;

const namesOf = ({ label, aliases, description }: Type | Predicate): Description => ({
  [LABEL]: text(label),
  [ALT_LABEL]: aliases.map(text),
  [`${RDFS}comment`]: text(description),
});

function declare(predicate: Predicate, draft: Draft): void {
  const { iri, allowedQualifiers, narrower = [] } = predicate;
  const union = (types: string[]): string | undefined =>
    types.length < 2 ? types[0] : draft.node({ [`${OWL}unionOf`]: draft.list(types) });
  draft.node(
    {
      [RDF_TYPE]: [
        predicate.usedAs === 'qualifier' ? `${VG}Qualifier` : `${RDF}Property`,
        predicate.isSingle ? `${OWL}FunctionalProperty` : undefined,
      ],
      ...namesOf(predicate),
      [`${VG}inverseLabel`]: predicate.inverseNames.map(text),
      [`${RDFS}domain`]: union(predicate.domain),
      [`${RDFS}range`]: union(predicate.range),
      [`${VG}literal`]: predicate.literals.map((kind) => DATATYPES[kind]),
      [`${VG}allowedQualifier`]: allowedQualifiers?.length === 0 ? `${RDF}nil` : (allowedQualifiers ?? undefined),
    },
    iri,
  );
  for (const { subject, range } of narrower) {
    const only = draft.node({
      [RDF_TYPE]: `${OWL}Restriction`,
      [`${OWL}onProperty`]: iri,
      [`${OWL}allValuesFrom`]: union(range),
    });
    draft.node({ [`${RDFS}subClassOf`]: only }, subject);
  }
}

function constrain(predicate: Predicate, draft: Draft, shapeOf: (type: string) => string): void {
  const { iri, domain, allowedQualifiers, narrower = [] } = predicate;
  const rule = (name: string, target: string, description: Description): string =>
    draft.node(
      { [RDF_TYPE]: `${SH}NodeShape`, [`${SH}targetSubjectsOf`]: target, ...description },
      `${OWN_SHAPE}${name}:${iri}`,
    );
  function valuesOf(path: string, { range, literals }: Range): string {
    // Any value can be written as text.
    const values = literals.includes('text')
      ? [{ [`${SH}nodeKind`]: `${SH}Literal` }]
      : literals.flatMap(datatypesOf).map((datatype) => ({ [`${SH}datatype`]: datatype }));
    return draft.node({
      [`${SH}path`]: path,
      [`${SH}or`]: draft.list([...range.map(shapeOf), ...values.map((one) => draft.node(one))]),
    });
  }

  if (domain.length > 0) rule('domain', iri, { [`${SH}or`]: draft.list(domain.map(shapeOf)) });
  if (predicate.range.length > 0) {
    rule('range', iri, { [`${SH}property`]: valuesOf(iri, predicate) });
    if (predicate.usedAs !== 'predicate')
      rule('qualifier-range', inRole('pq', iri), { [`${SH}property`]: valuesOf(inRole('pq', iri), predicate) });
  }
  for (const [at, range] of narrower.entries()) {
    const isOther = draft.node({ [`${SH}not`]: shapeOf(range.subject!) });
    rule(`range:${at}`, iri, { [`${SH}or`]: draft.list([isOther, valuesOf(iri, range)]) });
  }
  if (allowedQualifiers) {
    const own = [inRole('ps', iri), inRole('psv', iri), `${VG}wording`, `${VG}inverseWording`];
    const allowed = [...own, ...allowedQualifiers.flatMap((one) => [inRole('pq', one), inRole('pqv', one)])];
    rule('allowed-qualifier', own[0], {
      [`${SH}closed`]: typed(true, 'boolean'),
      [`${SH}ignoredProperties`]: draft.list(allowed),
    });
  }
}
