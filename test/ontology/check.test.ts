import { parseLiteral } from '../../src/graph/literal.js';
import { checkQualifier, checkTriple } from '../../src/ontology/check.js';
import { builtInOntology } from '../../src/ontology/import.js';
import { Ontology } from '../../src/ontology/ontology.js';

const ontology = new Ontology(builtInOntology('GENERAL'));
const iri = (name) => `urn:vouchgraph:general:${name}`;
const thing = (...types) => ({ label: 'X', types: types.map(iri) });
const rules = (violations) => violations.map(({ rule }) => rule);

it.each([
  ['the domain and range themselves', thing('Person'), 'employer', thing('Organisation'), []],
  ['subclasses', thing('FictionalCharacter'), 'employer', thing('Company'), []],
  ['one fitting type among several', thing('Place', 'Person'), 'employer', thing('Company'), []],
  ['either class of a union', thing('Company'), 'foundedBy', thing('Company'), []],
  ['anything where there is no constraint', thing(), 'partOf', parseLiteral('12'), []],
  ['a date in a range of dates', thing('Person'), 'dateOfBirth', parseLiteral('1961'), []],
  ['an unrelated subject', thing('Settlement'), 'employer', thing('Company'), ['DOMAIN']],
  ['a superclass', thing('Person'), 'educatedAt', thing('Organisation'), ['RANGE']],
  ['missing types', thing(), 'employer', thing(), ['DOMAIN', 'RANGE']],
  ['a number in a range of dates', thing('Person'), 'dateOfBirth', parseLiteral('12'), ['RANGE']],
  ['a literal in a range of things', thing('Person'), 'employer', parseLiteral('1961'), ['RANGE']],
  ['an unknown predicate', thing('Person'), 'juggles', thing(), ['UNKNOWN_PREDICATE']],
])('judges a triple with %s', (_name, subject, predicate, object, broken) => {
  expect(rules(checkTriple({ subject, predicate: iri(predicate), object }, ontology))).toEqual(broken);
});

it.each([
  ['employer', 'startTime', parseLiteral('1990'), []],
  ['partnerOf', 'price', parseLiteral('12'), ['ALLOWED_QUALIFIER']],
  ['employer', 'startTime', thing('Place'), ['QUALIFIER_RANGE']],
  ['sibling', 'price', parseLiteral('12'), []],
  ['juggles', 'startTime', parseLiteral('1990'), ['UNKNOWN_PREDICATE']],
])('judges on %s the qualifier %s', (on, predicate, object, broken) => {
  expect(rules(checkQualifier({ predicate: iri(predicate), object }, iri(on), ontology))).toEqual(broken);
});

it('says what is wrong', () => {
  const [{ message }] = checkTriple(
    { subject: thing('Settlement'), predicate: iri('employer'), object: thing('Company') },
    ontology,
  );
  expect(message).toBe('The subject of "employer" must be "person", but "X" is "settlement".');
});

it('defines every term that GENERAL refers to', () => {
  const allowed = [...ontology.predicates.values()].flatMap(({ allowedQualifiers }) => allowedQualifiers ?? []);
  expect(allowed.filter((qualifier) => !ontology.predicates.has(qualifier))).toEqual([]);
});
