import fc from 'fast-check';
import { parseLiteral } from '../../src/graph/literal.js';
import { checkQualifier, checkTriple } from '../../src/ontology/check.js';
import { generalOntology } from '../../src/ontology/general.js';
import { Ontology, unconstrained } from '../../src/ontology/ontology.js';

const ontology = new Ontology(generalOntology());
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

it('agrees with a naive checker on any hierarchy, cycles included', () => {
  const names = [...'abcdefg'];
  const some = fc.subarray(names, { maxLength: 3 });
  const predicate = fc.record({
    domain: some,
    range: some,
    allowedQualifiers: fc.option(fc.subarray(['p', 'q'], { minLength: 1 })),
  });
  const cases = fc.record({
    parents: fc.tuple(...names.map(() => some)),
    p: predicate,
    q: predicate,
    ends: fc.tuple(some, some, some),
  });
  fc.assert(
    fc.property(cases, ({ parents, p, q, ends }) => {
      const descends = (type, from, steps = names.length) =>
        type === from ||
        (steps > 0 && parents[names.indexOf(type)].some((parent) => descends(parent, from, steps - 1)));
      const fits = (types, allowed) =>
        allowed.length === 0 || types.some((type) => allowed.some((from) => descends(type, from)));
      const naive = {
        DOMAIN: fits(ends[0], p.domain),
        RANGE: fits(ends[1], p.range),
        ALLOWED_QUALIFIER: p.allowedQualifiers?.includes('q') ?? true,
        QUALIFIER_RANGE: fits(ends[2], q.range),
      };

      const made = new Ontology({
        open: false,
        types: names.map((name, at) => ({ iri: name, label: name, aliases: [], parents: parents[at] })),
        predicates: Object.entries({ p, q }).map(([name, constraints]) => ({
          ...unconstrained(name, name),
          ...constraints,
        })),
      });
      const [subject, object, value] = ends.map((types) => ({ label: 'X', types }));
      const found = [
        ...checkTriple({ subject, predicate: 'p', object }, made),
        ...checkQualifier({ predicate: 'q', object: value }, 'p', made),
      ];
      expect(rules(found)).toEqual(Object.keys(naive).filter((rule) => !naive[rule]));
    }),
    { seed: 1, numRuns: 300 },
  );
});
