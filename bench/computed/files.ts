import { groupBy, unique } from '../../src/runtime/collections.js';
import type { File } from '../operations.js';
import { factsOf, qualifiersOf, spell, type Thing, type Value } from './things.js';

/** "Floor area (m2)" is `:floorArea`, and "Ada Brandt" is `:adaBrandt`. */
export const iriOf = (label: string): string =>
  `:${label
    .replace(/ \(.*\)$/, '')
    .toLowerCase()
    .replace(/[^a-z\d]+(.?)/g, (_, letter: string) => letter.toUpperCase())}`;

export const classOf = (type: string): string => iriOf(type).replace(/\w/, (letter) => letter.toUpperCase());

/** One CSV for each type, with one thing a row. The type heads the column of names. */
export function asTables(things: Thing[]): File[] {
  const cell = (text: string): string => (text.includes(',') ? `"${text}"` : text);
  return [...groupBy(things, ({ type }) => type)].map(([type, members]) => {
    const columns = Object.keys(members[0].facts);
    const rows = members.map(({ name, facts }) => [name, ...columns.map((one) => spell((facts[one] as Value) ?? ''))]);
    const text = [[type, ...columns], ...rows].map((row) => row.map(cell).join(',')).join('\n');
    return { name: `${type.toLowerCase()}.csv`, text };
  });
}

export function asTripleFile(things: Thing[]): File[] {
  const types = new Map(things.map(({ name, type }) => [name, type]));
  const lines = factsOf(things).map((fact) => ({
    subject: fact.subject.name,
    subjectType: fact.subject.type,
    predicate: fact.predicate,
    object: spell(fact.object),
    objectType: types.get(spell(fact.object)),
    qualifiers: qualifiersOf(fact).map(([predicate, object]) => ({ predicate, object: spell(object) })),
  }));
  return [{ name: 'facts.jsonl', text: lines.map((line) => JSON.stringify(line)).join('\n') }];
}

const PREFIXES = `@prefix : <https://example.org/> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
`;

/** Qualifiers are RDF 1.2 annotations. A name that is no thing's is a string. */
export function asTurtle(things: Thing[]): File[] {
  const names = new Set(things.map(({ name }) => name));
  const term = (one: Value): string => {
    if (typeof one === 'string') return names.has(one) ? iriOf(one) : `"${one}"`;
    return typeof one.value === 'number' ? String(one.value) : `"${one.value}"^^xsd:date`;
  };
  const lines = [
    ...things.map(({ name, type }) => `${iriOf(name)} a ${classOf(type)} ; rdfs:label "${name}"@en .`),
    ...factsOf(things).map((fact) => {
      const notes = qualifiersOf(fact).map(([predicate, object]) => `${iriOf(predicate)} ${term(object)}`);
      const annotation = notes.length > 0 ? ` {| ${notes.join(' ; ')} |}` : '';
      return `${iriOf(fact.subject.name)} ${iriOf(fact.predicate)} ${term(fact.object)}${annotation} .`;
    }),
  ];
  return [{ name: 'data.ttl', text: PREFIXES + lines.join('\n') }];
}

/** The classes with their parents, and the properties with their labels. One that is never a list is functional. */
export function asOwl(things: Thing[], parents: Record<string, string>): File[] {
  const facts = factsOf(things);
  const types = unique([...things.map(({ type }) => type), ...Object.values(parents)]);
  const single = facts.filter(({ subject, predicate }) => !Array.isArray(subject.facts[predicate]));
  const labels = unique(facts.flatMap((fact) => [fact.predicate, ...Object.keys(fact.qualifiers)]));
  const lines = [
    ...types.map((type) => `${classOf(type)} a owl:Class ; rdfs:label "${type}"@en .`),
    ...Object.entries(parents).map(([type, parent]) => `${classOf(type)} rdfs:subClassOf ${classOf(parent)} .`),
    ...labels.map((label) => `${iriOf(label)} a rdf:Property ; rdfs:label "${label}"@en .`),
    ...unique(single.map(({ predicate }) => `${iriOf(predicate)} a owl:FunctionalProperty .`)),
  ];
  return [{ name: 'ontology.ttl', text: PREFIXES + lines.join('\n') }];
}
