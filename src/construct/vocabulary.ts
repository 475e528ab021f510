import type { Embed } from '../inference/onnx.js';
import type { Ontology, Predicate } from '../ontology/ontology.js';
import type { Reading } from './draft.js';
import { inverseNames, predicateName, typeName } from './phrasing.js';
import { TermIndex, type Named } from './term-index.js';

const named = <Value>(names: string[], value: Value, labelFirst = true): Named<Value>[] =>
  names.map((name, at) => ({ name, value, isLabel: labelFirst && at === 0 }));

/** An ontology's terms, searchable by name and by meaning. */
export class Vocabulary {
  readonly types: TermIndex<string>;
  readonly predicates: TermIndex<Reading>;
  readonly qualifiers: TermIndex<Reading>;
  /** Names that follow from the predicates' names by grammar. They count only when nothing else has the name. */
  readonly inverses: TermIndex<Reading>;

  constructor(
    readonly ontology: Ontology,
    embed: Embed,
  ) {
    const types = [...ontology.types.values()].filter(({ isDatatype }) => !isDatatype);
    this.types = new TermIndex(
      types.flatMap(({ iri, label, aliases }) => named([label, ...aliases].map(typeName), iri)),
      embed,
    );

    const usedAs = (role: Predicate['usedAs']): Predicate[] =>
      [...ontology.predicates.values()].filter((predicate) => [role, 'both'].includes(predicate.usedAs));
    const namesOf = ({ label, aliases }: Predicate): string[] => [label, ...aliases].map(predicateName);
    const forward = (predicate: Predicate): Named<Reading>[] =>
      named(namesOf(predicate), { predicate, reversed: false });
    const backward = (predicate: Predicate, names: string[]): Named<Reading>[] =>
      named(names, { predicate, reversed: true }, false);
    const predicates = usedAs('predicate');
    this.predicates = new TermIndex(
      predicates.flatMap((one) => [...forward(one), ...backward(one, one.inverseNames.map(predicateName))]),
      embed,
    );
    this.qualifiers = new TermIndex(usedAs('qualifier').flatMap(forward), embed);
    this.inverses = new TermIndex(
      predicates.flatMap((one) => backward(one, inverseNames(namesOf(one)[0]))),
      embed,
    );
  }
}
