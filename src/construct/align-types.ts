import { openIri } from '../graph/terms.js';
import { groupBy, maxBy, uniqueBy, upsert } from '../runtime/collections.js';
import { quoted } from '../runtime/user-error.js';
import type { SourcedFact } from './draft.js';
import { everydayKinds } from './everyday-kinds.js';
import { sureOf, type Judge, type Match } from './judge.js';
import { typeName, widerNames } from './phrasing.js';
import type { Named } from './term-index.js';
import type { Vocabulary } from './vocabulary.js';

export interface TypeAlignment {
  /** An open IRI when no type of the ontology fits. */
  type: string;
  /** Every type that the label surely names. Mending may add one of the others. */
  named: string[];
}

const SURE = 0.85;
const PLAUSIBLE = 0.55;
const NEAR_LABEL = 0.5;
const SHORTLIST = 6;

/** Maps each distinct type label once. A label stays as it is when nothing fits. */
export async function alignTypes(
  facts: SourcedFact[],
  vocabulary: Vocabulary,
  judge: Judge,
): Promise<Map<string, TypeAlignment>> {
  const uses = new Map<string, { fact: SourcedFact; name: string }>();
  for (const fact of facts) {
    const ends = [{ object: fact.subject, objectType: fact.subjectType }, fact, ...(fact.qualifiers ?? [])];
    for (const { object: name, objectType } of ends) if (objectType) upsert(uses, objectType, () => ({ fact, name }));
  }
  const labels = [...uses.keys()];
  const options = await optionsOf(labels, vocabulary);
  const sure = sureOf(options);

  const open = labels.filter((label) => sure.get(label)!.length !== 1 && options.get(label)!.length > 0);
  const chosen = await judge.choose(
    open.map((label) => {
      const { fact, name } = uses.get(label)!;
      return {
        fact,
        question: `${quoted(name)} is called ${quoted(label)}. Which type is that?`,
        options: () => options.get(label)!,
      };
    }),
  );
  const decided = new Map(open.map((label, at) => [label, chosen[at]?.value]));
  // Among types of one name, the one that most predicates ask for is the everyday sense.
  const demand = groupBy(
    [...vocabulary.ontology.predicates.values()].flatMap(({ domain, range }) => [...domain, ...range]),
    String,
  );
  return new Map(
    labels.map((label) => {
      const type =
        decided.get(label) ?? maxBy(sure.get(label)!, (iri) => demand.get(iri)?.length ?? 0) ?? openIri(label);
      return [label, { type, named: sure.get(label)! }];
    }),
  );
}

async function optionsOf(labels: string[], vocabulary: Vocabulary): Promise<Map<string, Match<string>[]>> {
  const { types, ontology } = vocabulary;
  if (ontology.open) return new Map(labels.map((label) => [label, []]));
  const option = (value: string, doubtful: boolean): Match<string> => ({
    text: ontology.labelOf(value),
    value,
    doubtful,
  });
  const options = new Map<string, Match<string>[]>();
  for (const label of labels) {
    const named = ontology.types.has(label) ? [label] : await typesCalled(typeName(label), vocabulary);
    options.set(
      label,
      named.map((type) => option(type, false)),
    );
  }
  const rest = labels.filter((label) => options.get(label)!.length === 0);
  for (const [at, near] of (await types.nearest(rest.map(typeName), PLAUSIBLE)).entries()) {
    const name = typeName(rest[at]);
    const sure = near[0]?.score >= SURE ? await trusted([near[0]], vocabulary) : [];
    for (const wider of widerNames(name))
      if (sure.length === 0) sure.push(...(await typesCalled(wider, vocabulary, true)));
    const doubtful = near.slice(0, SHORTLIST).map(({ value }) => option(value, true));
    options.set(
      rest[at],
      uniqueBy([...sure.map((type) => option(type, false)), ...doubtful], ({ value }) => value),
    );
  }
  return options;
}

/** A label beats an alias, unless it needs a description in brackets to tell it from its namesakes. */
async function typesCalled(name: string, vocabulary: Vocabulary, isPartOfLabel = false): Promise<string[]> {
  const { types, ontology } = vocabulary;
  const found =
    [name, name.replace(/s$/, ''), name.replace(/ies$/, 'y')]
      .map((form) => types.exact(form))
      .find((some) => some.length > 0) ?? [];
  const plain = found.filter(({ isLabel, value }) => isLabel && !/[)\]]$/.test(ontology.labelOf(value)));
  if (plain.length > 0) return plain.map(({ value }) => value);
  // A "date range" is no mountain range, although "range" is an alias of that.
  return isPartOfLabel && ontology.looseAliases && everydayKinds(name).length === 0 ? [] : trusted(found, vocabulary);
}

/** A loose alias must be near its label, and "group" is not taken for "musical group". */
async function trusted(entries: Named<string>[], { types, ontology }: Vocabulary): Promise<string[]> {
  if (!ontology.looseAliases) return entries.map(({ value }) => value);
  const nearness = await types.nearnessToLabel(entries);
  const narrows = ({ name, value }: Named<string>): boolean =>
    ` ${typeName(ontology.labelOf(value))} `.includes(` ${name} `) && everydayKinds(name).length === 0;
  return entries
    .filter((entry, at) => entry.isLabel || (nearness[at] >= NEAR_LABEL && !narrows(entry)))
    .map(({ value }) => value);
}
