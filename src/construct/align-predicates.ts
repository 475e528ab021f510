import { literalKind, parseLiteral, type LiteralKind } from '../graph/literal.js';
import { openIri } from '../graph/terms.js';
import { unconstrained, type Ontology } from '../ontology/ontology.js';
import { groupBy, unique, uniqueBy, upsert } from '../runtime/collections.js';
import { quoted } from '../runtime/user-error.js';
import type { Reading, SourcedFact } from './draft.js';
import { hedgesIn } from '../graph/hedges.js';
import { sureOf, type Judge, type Match } from './judge.js';
import { isSamePhrasing, predicateName } from './phrasing.js';
import type { Problem } from './problem.js';
import type { Named, TermIndex } from './term-index.js';
import type { Vocabulary } from './vocabulary.js';

type Role = 'predicates' | 'qualifiers';

const SURE = 0.88;
const PLAUSIBLE = 0.55;
const NEAR_LABEL = 0.35;
const SHORTLIST = 8;

/** What each distinct predicate label means in the ontology. A label stays as it is when nothing fits. */
export class PredicateAlignment {
  private readonly unmapped = new Map<string, Reading>();

  private constructor(
    private readonly predicates: Map<string, Reading[]>,
    private readonly qualifiers: Map<string, Reading[]>,
  ) {}

  static async of(facts: SourcedFact[], vocabulary: Vocabulary, judge: Judge): Promise<PredicateAlignment> {
    if (vocabulary.ontology.open) return new PredicateAlignment(new Map(), new Map());
    const uses = groupBy(facts, ({ predicate }) => predicate);
    const options = await optionsOf([...uses.keys()], 'predicates', vocabulary);
    const predicates = sureOf(options);
    // Between names that the ontology's author gave, each fact's types decide.
    const isOpen = (label: string, sure: number): boolean =>
      sure === 0 || (sure > 1 && vocabulary.ontology.looseAliases && !isLabel(label, options.get(label)!));
    const open = [...options].filter(
      ([label, some]) => some.length > 0 && isOpen(label, predicates.get(label)!.length),
    );
    const chosen = await judge.choose(
      open.map(([label, some]) => {
        const [fact] = uses.get(label)!;
        const say = ({ predicate, reversed }: Reading): string =>
          [reversed ? fact.object : fact.subject, predicate.label, reversed ? fact.subject : fact.object].join(' | ');
        const question = `Which of these means the same as ${quoted(`${fact.subject} | ${label} | ${fact.object}`)}?`;
        return { fact, question, options: () => some.map((option) => ({ ...option, text: say(option.value) })) };
      }),
    );
    open.forEach(
      ([label], at) => chosen[at] && predicates.set(label, unique([chosen[at].value, ...predicates.get(label)!])),
    );

    const qualifierLabels = unique(
      facts.flatMap(({ qualifiers = [] }) => qualifiers.map(({ predicate }) => predicate)),
    );
    return new PredicateAlignment(predicates, sureOf(await optionsOf(qualifierLabels, 'qualifiers', vocabulary)));
  }

  /** The readings that the label surely has, best first. Those that suit a date or a number lead when the object is one. */
  readings(role: Role, { predicate: label, object }: { predicate: string; object: string }): Reading[] {
    const readings = this[role].get(label) ?? [];
    if (readings.length === 0) {
      return [
        upsert(this.unmapped, label, () => ({ predicate: unconstrained(openIri(label), label), reversed: false })),
      ];
    }
    if (readings.length === 1) return readings;
    const literal = parseLiteral(object);
    const kind: LiteralKind | undefined = literal && literalKind(literal.datatype);
    const suits = ({ predicate: { literals } }: Reading): number =>
      Number(kind ? literals.includes(kind) : literals.length === 0);
    return readings.toSorted((a, b) => suits(b) - suits(a));
  }
}

const isLabel = (label: string, [{ value }]: Match<Reading>[]): boolean =>
  predicateName(value.predicate.label) === predicateName(label);

/** A loose alias that leaves a fact in violation was probably meant in another sense. The source's own word returns. */
export function withdrawGuess({ draft, qualifier, isOpen }: Problem, ontology: Ontology): void {
  const [mapped, label] = qualifier ? [qualifier, qualifier.raw.predicate] : [draft, draft.fact.predicate];
  const wasGuessed =
    label !== mapped.predicate && predicateName(label) !== predicateName(ontology.labelOf(mapped.predicate));
  if (isOpen && wasGuessed && (qualifier || (draft.corrections.length === 0 && !draft.wording?.reversed)))
    mapped.predicate = openIri(label);
}

function exactReadings(label: string, role: Role, vocabulary: Vocabulary): Named<Reading>[] {
  const index: TermIndex<Reading> = vocabulary[role];
  const name = predicateName(vocabulary.ontology.predicates.get(label)?.label ?? label);
  // "Established in" is "established", where that takes a date.
  const dated = index
    .exact(name.replace(/ (?:in|on)$/, ''))
    .filter(({ value }) => value.predicate.literals.includes('time'));
  return (
    [index.exact(name), dated, role === 'predicates' ? vocabulary.inverses.exact(name) : []].find(
      (some) => some.length > 0,
    ) ?? []
  );
}

async function optionsOf(labels: string[], role: Role, vocabulary: Vocabulary): Promise<Map<string, Match<Reading>[]>> {
  const index = vocabulary[role];
  const option = (value: Reading, doubtful: boolean): Match<Reading> => ({
    text: value.predicate.label,
    value,
    doubtful,
  });
  const options = new Map<string, Match<Reading>[]>();
  for (const label of labels) {
    const exact = exactReadings(label, role, vocabulary);
    const loose = vocabulary.ontology.looseAliases
      ? exact.filter(({ isLabel, value }) => !isLabel && !value.reversed)
      : [];
    const nearness = new Map((await index.nearnessToLabel(loose)).map((score, at) => [loose[at], score]));
    const nearnessOf = (entry: Named<Reading>): number => nearness.get(entry) ?? 1;
    const ranked = exact.sort((a, b) => nearnessOf(b) - nearnessOf(a));
    options.set(
      label,
      ranked.map((entry) => option(entry.value, nearnessOf(entry) < NEAR_LABEL)),
    );
  }
  // "Plans to acquire" is near "acquired", and must never become it.
  const rest = labels.filter(
    (label) => options.get(label)!.length === 0 && hedgesIn(predicateName(label)).length === 0,
  );
  (await index.nearest(rest.map(predicateName), PLAUSIBLE)).forEach((near, at) => {
    const [best] = near;
    const isSure = best !== undefined && best.score >= SURE && isSamePhrasing(predicateName(rest[at]), best.name);
    const shortlist = uniqueBy(near, ({ value }) => value.predicate)
      .slice(0, SHORTLIST)
      .map(({ value }) => value);
    // An embedding says little about direction, so the model sees the nearest few both ways round.
    const turned = shortlist
      .slice(0, SHORTLIST / 2)
      .map(({ predicate, reversed }) => ({ predicate, reversed: !reversed }));
    options.set(
      rest[at],
      isSure ? [option(best.value, false)] : [...shortlist, ...turned].map((value) => option(value, true)),
    );
  });
  return options;
}
