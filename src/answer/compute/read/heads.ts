import { isPlural } from './focus.js';
import { basename, extname } from 'node:path';
import { identifierWords } from '../../../graph/words.js';
import { ALIKE, kindsOf, likeness } from '../../english/likeness.js';
import type { Knowledge } from '../../knowledge.js';
import { covers, positionsOf } from '../../question.js';
import { kindOf, typesOf } from '../census.js';
import type { Explainer, Meanings } from './explain.js';
import type { TypeMention } from './schema.js';
import { asksForSubjects, sideOf } from './sides.js';
import type { Given, Sketch } from './sketch.js';
import type { Step } from './ways.js';

/** The things that a question is about: those of some types, those that have a relation, or those that it names. */
export interface Head {
  types?: string[];
  slot?: Step;
  /** Its noun says which end of the relation is meant. */
  isSided?: boolean;
  /** Its noun names the relation, and could mean either end. */
  isEitherEnd?: boolean;
  /** Its noun means more things than have the relation, so the question must need the relation anyway. */
  isPartial?: boolean;
  /** They are values, and the question's noun is for things. */
  isNumbers?: boolean;
  named?: Given;
  /** The one that took types away. */
  negation?: Sketch['negations'][0];
  members: number[];
  meanings: Meanings;
  cost: number;
}

const MAX_SLOTS = 10;

function byType({ sketch, schema, typeMentions }: Explainer, focus: number | undefined): Head[] {
  const { asks, givens, negations } = sketch;
  const isAdded = givens.some(({ measure }) => measure && (asks === 'when' || !measure.degree));
  const meaningsOf = (...mentions: TypeMention[]): Meanings =>
    new Map(
      mentions.flatMap(({ span, likeness: alike }) =>
        positionsOf(span).map((at) => [at, { score: 0.5 + alike / 2 }] as const),
      ),
    );
  return typeMentions.flatMap((mention) => {
    const { span, types } = mention;
    if (sketch.words[span.to - 1].text.endsWith('ed') && mention.likeness < 1) return [];
    // "Who has the largest contract" asks for no contract.
    if (/^wh(?:o|en|ere)$/.test(asks) && !covers(sketch.focus, span.to - 1) && !isAdded) return [];
    const cost = covers(span, focus ?? -1) ? -0.1 : 0;
    // "Artworks that are not paintings."
    const narrowed = typeMentions.flatMap((other) => {
      const negation = negations.find(({ at }) => at <= other.span.from && at >= other.span.from - 1);
      const kept = types.filter((type) => other.types.includes(type) !== Boolean(negation));
      const isPart = other !== mention && kept.length > 0 && other.types.every((type) => types.includes(type));
      const isApart = !negation || !schema.overlap(other.types, kept);
      return isPart && isApart
        ? { types: kept, meanings: meaningsOf(mention, other), negation, cost: cost + 0.15 }
        : [];
    });
    return [{ types, meanings: meaningsOf(mention), cost }, ...narrowed].map((head) => ({
      ...head,
      members: schema.census.membersOf(head.types),
    }));
  });
}

const arePeople = ([node]: number[], { schema: { snapshot } }: Explainer): boolean =>
  typesOf(snapshot.nodes[node]).some((type) => kindsOf('person')(identifierWords(snapshot.labelOf(type)).at(-1) ?? ''));

function byRelation(explainer: Explainer, focus: number | undefined): Head[] {
  const { sketch, schema } = explainer;
  const { words, free, givens } = sketch;
  const { snapshot } = schema;
  const hints = givens.flatMap(
    ({ test, measure }) =>
      (test ?? measure)?.degree?.senses.flatMap(({ usual, possible }) => [...usual, ...possible]) ?? [],
  );
  const beside = new Set(
    givens
      .flatMap(({ names = [] }) => names.flat())
      .flatMap((node) =>
        snapshot.links.stepsFrom(node).map((step) => {
          const { triple } = snapshot.links.origin(snapshot.links.along(node, step)[0]);
          return `${schema.census.predicateOf(triple)} ${snapshot.links.relationOf(step).qualifier ? snapshot.links.relationOf(step).qualifier!.from === 'object' : snapshot.subjects[triple] === node}`;
        }),
      ),
  );
  const heads = [...schema.census.uses].flatMap(([predicate, { ends, qualifiers }]) => {
    const names = schema.namesOf(predicate);
    const scores = explainer.against(names);
    const [label] = names;
    const asked = Math.max(
      0,
      ...scores,
      ...[...qualifiers.keys()].flatMap((iri) => explainer.against(schema.namesOf(iri, true))),
    );
    const isHinted = label.some((word) => hints.some((hint) => likeness(word, hint) === 1));
    const own = focus === undefined ? 0 : scores[free.indexOf(focus)];
    const bySubject = focus === undefined ? undefined : asksForSubjects(focus, label, sketch);
    if (bySubject === false) return [];
    return (bySubject ? [false] : [false, true]).flatMap((isObject) => {
      const isNamed = own >= ALIKE && sideOf(words[focus!].text, names) !== (isObject ? 'subject' : 'object');
      const worth =
        (isNamed ? 2 : 0) +
        asked +
        Number(isHinted && !isObject) +
        Number(beside.has(`${predicate} ${isObject}`)) +
        0.1;
      const members = ends[Number(isObject)];
      const isValue = !['thing', 'text'].includes(kindOf(snapshot.nodes[members[0]]));
      // "Who filed a claim" asks for no claim.
      const isMentioned = explainer.typeMentions.some(
        ({ span, types }) => !covers(sketch.focus, span.to - 1) && schema.hasType(members[0], types),
      );
      if (sketch.asks === 'who' && isMentioned && !arePeople(members, explainer)) return [];
      // "Employees" are people, also where the graph has only their number.
      if (
        isValue &&
        (/^wh(?:o|ere)$/.test(sketch.asks) || (focus !== undefined && kindsOf('person')(words[focus].text)))
      )
        return [];
      if (isValue && !isNamed && !(sketch.asks === 'when' && asked >= ALIKE)) return [];
      const meanings: Meanings = new Map(
        isNamed
          ? free.flatMap((at, index) =>
              covers(sketch.focus, at) && at <= focus! && scores[index] >= ALIKE
                ? [[at, { score: 0.9 * scores[index] }] as const]
                : [],
            )
          : [],
      );
      const isSided = isNamed && sideOf(words[focus!].text, names) !== undefined;
      return {
        isSided,
        isEitherEnd: isNamed && !isSided && !isValue && !bySubject,
        isNumbers: isValue && sketch.asks !== 'when' && !/^(?:year|date|day)s?$/.test(words[focus ?? -1]?.text),
        worth,
        slot: { predicate, isBackward: isObject },
        members,
        meanings,
        cost: sketch.asks === 'who' && arePeople(members, explainer) ? 0 : 0.12,
      };
    });
  });
  return heads.sort((a, b) => b.worth - a.worth).slice(0, MAX_SLOTS);
}

/** The rows of "employees.csv" are employees, though no column says so. They are those that have one of its columns. */
export async function headsBySource(
  { sketch, schema, typeMentions }: Explainer,
  asked: number | undefined,
  knowledge: Knowledge,
): Promise<Head[]> {
  const { snapshot, census } = schema;
  const isNew = (at: number): boolean =>
    !schema.hasWord(sketch.words[at].text) && (at === asked || isPlural(sketch.words[at].text));
  const focus = sketch.free.find(isNew);
  const hasUntyped = [...census.uses.values()].some(({ ends }) => typesOf(snapshot.nodes[ends[0][0]]).length === 0);
  if (focus === undefined || !hasUntyped || typeMentions.some(({ span }) => covers(span, focus))) return [];
  const isMeant = (name: string): boolean => {
    const [noun, ...more] = identifierWords(basename(name, extname(name))).filter(
      (word) => !/^(?:\d+|all|list|data|table|export)$/.test(word),
    );
    return noun !== undefined && more.length === 0 && likeness(noun, sketch.words[focus].text) >= 0.8;
  };
  const keys = [...((await knowledge.triplesOfSources?.(isMeant)) ?? [])];
  const rows = new Set(
    keys.map((key) => snapshot.subjects[snapshot.findTriple(key) ?? -1]).filter((node) => node !== undefined),
  );
  return [...census.uses]
    .filter(([, { ends }]) => ends[0].every((node) => rows.has(node) && typesOf(snapshot.nodes[node]).length === 0))
    .sort(([, a], [, b]) => b.ends[0].length - a.ends[0].length)
    .slice(0, MAX_SLOTS)
    .map(([predicate, { ends }]) => ({
      slot: { predicate, isBackward: false },
      isPartial: ends[0].length < rows.size,
      members: ends[0],
      meanings: new Map([[focus, { score: 0.9 }]]),
      cost: 0,
    }));
}

function byName({ sketch, schema, typeMentions }: Explainer, givens: Given[]): Head[] {
  const { asks } = sketch;
  const named = givens.filter(({ names }) => names);
  const measure = givens.find((given) => given.measure)?.measure;
  return (asks === 'whether' ? named.slice(0, 2) : measure ? named : []).map((given, rank) => {
    const members = given.names!.flat();
    const meanings: Meanings = new Map();
    const mention =
      typeMentions.find(({ types }) => members.every((node) => schema.hasType(node, types))) ??
      // "Is the Aurora a tanker?"
      (asks === 'whether'
        ? typeMentions.find(
            ({ span }) =>
              span.from >= given.span.to &&
              sketch.words.slice(given.span.to, span.from).some(({ text }) => /^an?$/.test(text)),
          )
        : undefined);
    for (let at = mention?.span.from ?? 0; at < (mention?.span.to ?? 0); at++) meanings.set(at, { score: 0.85 });
    return { named: given, types: mention?.types, members, meanings, cost: asks === 'whether' ? 0.15 * rank : 0 };
  });
}

export function headsOf(explainer: Explainer, focus: number | undefined, givens: Given[]): Head[] {
  const { asks, rivals } = explainer.sketch;
  const open = asks === 'whether' || rivals ? [] : [...byType(explainer, focus), ...byRelation(explainer, focus)];
  return [...open, ...byName(explainer, givens)];
}
