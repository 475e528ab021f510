import { predicateName } from '../../../src/construct/phrasing.js';
import type { TermText } from '../../../src/inference/reader-inputs.js';
import { textOf } from '../../../src/construct/reading/term-text.js';
import type { Ontology, Predicate } from '../../../src/ontology/ontology.js';
import { groupBy, Numbering, unique } from '../../../src/runtime/collections.js';
import { idOf } from '../recorded.js';
import type { Split } from '../shared-data.js';
import { splitOf } from '../split.js';
import { PREDICATES, QUALIFIERS, type Case } from './cases.js';

export interface Term extends TermText {
  kind: 'predicate' | 'type';
  /** The names of the ontologies that it is in. */
  ontologies: string[];
  /** Training never sees it, not even as a wrong answer. */
  held: boolean;
}

/** Every predicate and type that training can name, numbered. */
export class Terms extends Numbering<Term> {
  readonly properties: Map<string, Predicate>;

  constructor(wikidata: Ontology, cases: Case[], heldSplits: Split[]) {
    super();
    this.properties = new Map([...wikidata.predicates.values()].map((one) => [idOf(one.iri), one]));
    for (const [id, property] of this.properties) {
      const ontologies = { predicate: [PREDICATES], qualifier: [QUALIFIERS], both: [PREDICATES, QUALIFIERS] };
      const held = heldSplits.includes(splitOf(id));
      this.add(id, { ...textOf(property, wikidata), kind: 'predicate', ontologies: ontologies[property.usedAs], held });
    }
    const heldNames = new Set(this.values.filter(({ held }) => held).map(({ label }) => predicateName(label)));
    const own = cases.filter(({ set }) => set === 'fields');
    for (const [key, uses] of groupBy(own, ({ ontology, gold: [{ id }] }) => `${ontology} ${id}`)) {
      const [{ ontology, gold }] = uses;
      const [domain, range] = (['subjectType', 'objectType'] as const).map((end) =>
        unique(uses.map(({ fact }) => fact[end]!)),
      );
      const held =
        heldNames.has(predicateName(gold[0].id)) || (heldSplits.includes('dev') && splitOf(ontology) === 'dev');
      this.add(key, { label: gold[0].id, domain, range, kind: 'predicate', ontologies: [ontology], held });
    }
    for (const type of wikidata.types.values())
      this.add(type.iri, { ...textOf(type, wikidata), kind: 'type', ontologies: [], held: false });
  }

  /** Undefined for a property that the case's ontology lacks. */
  predicate({ ontology }: Case, id: string): number | undefined {
    const term = this.find(`${ontology} ${id}`) ?? this.find(id);
    return term !== undefined && this.values[term].ontologies.includes(ontology) ? term : undefined;
  }

  /** A type that is only an everyday word, as in a small ontology. */
  word(label: string): number {
    return this.add(`type ${label}`, { label, kind: 'type', ontologies: [], held: false });
  }
}
