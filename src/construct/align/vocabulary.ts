import type { Ontology, Predicate, Type } from '../../ontology/ontology.js';
import { upsert } from '../../runtime/collections.js';
import type { Reading } from '../draft.js';
import { inverseNames, predicateName, typeName } from '../phrasing.js';
import { NameIndex, type Named } from './name-index.js';

export type Role = 'predicates' | 'qualifiers';

const named = <Value>(names: string[], value: Value, labelFirst = true): Named<Value>[] =>
  names.map((name, at) => ({ name, value, isLabel: labelFirst && at === 0 }));

const namesOf = ({ label, aliases }: Predicate): string[] => [label, ...aliases].map(predicateName);

const forward = (predicate: Predicate): Named<Reading>[] => named(namesOf(predicate), { predicate, reversed: false });

const backward = (predicate: Predicate, names: string[]): Named<Reading>[] =>
  named(names, { predicate, reversed: true }, false);

const firstOf = <Item>(lists: Item[][]): Item[] => lists.find((some) => some.length > 0) ?? [];

/** An ontology's terms, searchable by name. */
export class Vocabulary {
  private readonly types: NameIndex<string>;
  private readonly predicates: NameIndex<Reading>;
  private readonly qualifiers: NameIndex<Reading>;
  /** Names that follow from the predicates' names by grammar. They count only when nothing else has the name. */
  private readonly inverses: NameIndex<Reading>;
  private readonly found = new Map<string, Named<Reading>[]>();

  constructor(readonly ontology: Ontology) {
    const types = this.termsOf('types');
    this.types = new NameIndex(
      types.flatMap(({ iri, label, aliases }) => named([label, ...aliases].map(typeName), iri)),
    );
    const [predicates, qualifiers] = [this.predicatesFor('predicates'), this.predicatesFor('qualifiers')];
    this.predicates = new NameIndex(
      predicates.flatMap((one) => [...forward(one), ...backward(one, one.inverseNames.map(predicateName))]),
    );
    this.qualifiers = new NameIndex(qualifiers.flatMap(forward));
    this.inverses = new NameIndex(predicates.flatMap((one) => backward(one, inverseNames(namesOf(one)[0]))));
  }

  termsOf(kind: Role | 'types'): (Predicate | Type)[] {
    return kind === 'types'
      ? [...this.ontology.types.values()].filter(({ isDatatype }) => !isDatatype)
      : this.predicatesFor(kind);
  }

  /** The readings that have a label, or an IRI, as one of their names. */
  named(role: Role, label: string): Named<Reading>[] {
    return upsert(this.found, `${role} ${label}`, () => {
      const name = predicateName(this.ontology.predicates.get(label)?.label ?? label);
      // "Established in" is "established", where that takes a date.
      const dated = this[role]
        .find(name.replace(/ (?:in|on)$/, ''))
        .filter(({ value }) => value.predicate.literals.includes('time'));
      return firstOf([this[role].find(name), dated, role === 'predicates' ? this.inverses.find(name) : []]);
    });
  }

  /** The types with a name, in the singular or the plural. */
  typesNamed(name: string): Named<string>[] {
    return firstOf([name, name.replace(/s$/, ''), name.replace(/ies$/, 'y')].map((form) => this.types.find(form)));
  }

  private predicatesFor(role: Role): Predicate[] {
    const other = role === 'predicates' ? 'qualifier' : 'predicate';
    return [...this.ontology.predicates.values()].filter(({ usedAs }) => usedAs !== other);
  }
}
