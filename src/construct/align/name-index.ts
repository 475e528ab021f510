import { groupBy, uniqueBy } from '../../runtime/collections.js';

export interface Named<Value> {
  /** In the normal form that lookups use. */
  name: string;
  value: Value;
  isLabel: boolean;
}

/** "Birthplace" is "birth place". */
const unspaced = (name: string): string => name.replace(/(?<=\D) (?=\D)/g, '');

/** Finds ontology terms by label or alias. */
export class NameIndex<Value> {
  private readonly byName: Map<string, Named<Value>[]>;

  constructor(entries: Named<Value>[]) {
    this.byName = groupBy(entries, ({ name }) => unspaced(name));
  }

  /** Terms with this label come before terms with this alias. */
  find(name: string): Named<Value>[] {
    const entries = (this.byName.get(unspaced(name)) ?? []).toSorted((a, b) => Number(b.isLabel) - Number(a.isLabel));
    return uniqueBy(entries, ({ value }) => value);
  }
}
