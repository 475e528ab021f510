import { isEnglish } from '../../graph/language.js';
import { openIri } from '../../graph/terms.js';
import { maxBy, upsert } from '../../runtime/collections.js';
import type { SourcedFact } from '../draft.js';
import { typeName, widerNames } from '../phrasing.js';
import { pooled } from '../reading/pooled.js';
import type { FactReader, Use } from '../reading/reader.js';
import type { Vocabulary } from './vocabulary.js';

export interface TypeAlignment {
  /** An open IRI when no type of the ontology fits. */
  type: string;
  /** Every type that the label surely names. Mending may add one of the others. */
  named: string[];
}

const SAMPLES = 4;
const SURE = 1;
const NAMED_BONUS = 3;

/** Maps each distinct type label once: by a person's decision, by name, or by the things that it is given to. */
export async function alignTypes(
  facts: SourcedFact[],
  vocabulary: Vocabulary,
  reader: FactReader,
): Promise<Map<string, TypeAlignment>> {
  const { ontology } = vocabulary;
  const samples = new Map<string, { use: Use; end: 0 | 1 }[]>();
  function note(label: string | undefined, use: Use, end: 0 | 1): void {
    const some = label ? upsert(samples, label, () => []) : undefined;
    if (some && some.length < SAMPLES) some.push({ use, end });
  }
  for (const fact of facts) {
    note(fact.subjectType, { fact }, 0);
    note(fact.objectType, { fact }, 1);
    for (const qualifier of fact.qualifiers ?? []) note(qualifier.objectType, { fact, qualifier }, 1);
  }

  const aligned = new Map<string, TypeAlignment>();
  for (const [label, some] of samples) {
    const decided = ontology.decisionOn('TYPE', label);
    const named = decided ? (decided.iri ? [decided.iri] : []) : surelyNamed(label, vocabulary);
    let [type] = named;
    if (
      !decided &&
      !ontology.open &&
      named.length !== 1 &&
      isEnglish(label) &&
      widerNames(typeName(label)).length > 0
    ) {
      const read = await reader.read(some.map(({ use }) => use));
      const aliases = vocabulary.typesNamed(typeName(label)).map(({ value }) => value);
      const scored = pooled(read.map(({ types }, at) => types[some[at].end]))
        .filter(({ value }) => named.length === 0 || named.includes(value))
        .map(({ value, odds }) => ({ value, odds: odds + NAMED_BONUS * Number(aliases.includes(value)) }));
      const best = maxBy(scored, ({ odds }) => odds);
      if (best && (best.odds >= SURE || named.length > 0)) type = best.value;
    }
    aligned.set(label, { type: type ?? openIri(label), named });
  }
  return aligned;
}

/**
 * The types that a label names beyond doubt: "national football team" is a team. A label beats an alias. A loose alias
 * is no proof, nor is a label that needs a description in brackets to tell it from its namesakes.
 */
function surelyNamed(label: string, vocabulary: Vocabulary): string[] {
  const { ontology } = vocabulary;
  if (ontology.types.has(label)) return [label];
  const name = typeName(label);
  // Among thousands of types, the last word of "date range" names something else.
  for (const wider of [name, ...(ontology.looseAliases ? [] : widerNames(name))]) {
    const found = vocabulary.typesNamed(wider);
    const plain = found.filter(({ isLabel, value }) => isLabel && !/[)\]]$/.test(ontology.labelOf(value)));
    const sure = plain.length > 0 || ontology.looseAliases ? plain : found;
    if (sure.length > 0) return sure.map(({ value }) => value);
  }
  return [];
}
