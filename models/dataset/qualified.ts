import { Verb } from './english.js';
import { qualifierTest, stepTest, type Generated, type StepTest } from './gold.js';
import type { Grammar } from './grammar.js';
import type { Hop } from './hop.js';
import { Unsayable } from './phrasing.js';
import type { QualifierRole } from './qualifiers.js';
import type { Random } from './random.js';
import type { Fact, World } from './world.js';

/** `N` stands for the qualifier's own name. */
const ASKED_WITH: Record<QualifierRole, string[]> = {
  at: ['when', 'when', 'when', 'in what year', 'in which year', 'what year', 'on what date'],
  start: ['since when', 'from when', 'from what year'],
  end: ['until when', 'until what year'],
  price: ['for how much', 'at what price', 'for what amount', 'at what N'],
  role: ['in what role', 'as what', 'in what position', 'in what capacity'],
  place: ['where', 'in what place'],
  other: ['with what N', 'at what N', 'in which N', 'under what N'],
};

const NARROWED_BY = { at: 'in', start: 'since', end: 'until', price: 'for', role: 'as', place: 'in', other: 'with N' };

/** Asks for a qualifier's value, or narrows a question by one. */
export function qualifiedQuestion(hop: Hop, world: World, grammar: Grammar, random: Random): Generated {
  const qualifiedFacts = hop.relation.facts.filter(({ qualifiers }) => Object.keys(qualifiers).length > 0);
  const fact = random.pick(qualifiedFacts.length > 0 ? qualifiedFacts : hop.relation.facts);
  const roles = Object.keys(fact.qualifiers) as QualifierRole[];
  if (roles.length === 0 && random.chance(0.8)) throw new Unsayable();
  const role = random.pick(
    roles.length > 0 && random.chance(0.8) ? roles : (Object.keys(ASKED_WITH) as QualifierRole[]),
  );
  const ends = (of: Fact): string[] => (hop.backward ? [of.object, of.subject] : [of.subject, of.object]);
  const [near, far] = ends(fact);
  const stored = hop.relation.predicates.length > 0 ? hop.relation.facts : [];
  const fromNear = stored.filter((other) => ends(other)[0] === near);
  // "When" is also asked of the start of something that lasts, and the other way round.
  const meant: QualifierRole[] = role === 'at' || role === 'start' ? ['at', 'start'] : [role];
  const names = meant.map((one) => world.qualifierNames[one]);
  const toValue = (from: Hop, backward = false): StepTest[] => [qualifierTest(from, names, backward)];
  const valuesOf = (facts: Fact[]): string[] =>
    facts.flatMap(({ qualifiers }) => meant.flatMap((one) => qualifiers[one] ?? []));
  const named = (text: string): string => text.replace(/\bN\b/, names[0]);
  const wh = named(random.pick(ASKED_WITH[role]));
  const verb = random.pick<Verb | undefined>(hop.verbs);

  const value = fact.qualifiers[role];
  if (value && random.chance(0.22)) {
    return {
      question: `${grammar.ask(hop, grammar.name(near, hop.near))} ${named(NARROWED_BY[role])} ${value}`,
      topics: [
        { name: near, steps: [stepTest(hop)] },
        { name: value, steps: toValue(hop.reversed, true) },
      ],
      answers: fromNear.filter((other) => valuesOf([other]).includes(value)).map((other) => ends(other)[1]),
    };
  }
  if (verb?.preposition === 'by' && random.chance(0.6)) {
    const topics = [{ name: near, steps: toValue(hop) }];
    return { question: `${wh} ${grammar.statement(verb, near)}`, topics, answers: valuesOf(fromNear) };
  }
  const noun = random.pick<string | undefined>(hop.nouns);
  const ways = [
    ...(verb ? withVerb(role, wh, verb, [near, far], grammar) : []),
    ...(noun ? withNoun(role, wh, `the ${noun} of ${near}`, far) : []),
    ...(hop.near.asks === 'who' && hop.far.asks === 'org' ? ofMember(role, near, far) : []),
  ];
  if (ways.length === 0) throw new Unsayable();
  const topics = [
    { name: near, steps: toValue(hop) },
    { name: far, steps: toValue(hop.reversed) },
  ];
  return { question: named(random.pick(ways)), topics, answers: valuesOf(stored.filter((other) => other === fact)) };
}

function withVerb(role: QualifierRole, wh: string, verb: Verb, [near, far]: string[], grammar: Grammar): string[] {
  const did = grammar.statement(verb, near, far);
  const stated = `${near} ${verb.finite({ past: true, plural: false })} ${far}`;
  const phased = (phase: string): string[] =>
    verb.isCopular ? [] : [`when ${grammar.statement(new Verb(`${phase} ${verb.reduced}`), near, far)}`];
  const bareVerb = grammar.statement(verb, near);
  const particular = {
    at: [`${stated} when`, `what was the date when ${stated}`],
    start: phased('start'),
    end: phased('stop'),
    price: [
      `how much ${did} for`,
      `how much did it cost when ${stated}`,
      ...(/^(?:buy|purchase|acquire|order|take over|lease|rent|hire)/.test(verb.base)
        ? [`how much did ${near} pay for ${far}`, `what did ${near} pay for ${far}`]
        : []),
    ],
    role: [`what ${did} as`, ...(verb.preposition ? [`what ${bareVerb} as ${verb.preposition} ${far}`] : [])],
    place: [],
    other: [
      `what N ${did} with`,
      `what was the N when ${stated}`,
      `what N of ${far} ${bareVerb} ${verb.preposition ?? ''}`,
    ],
  }[role];
  return [`${wh} ${did}`, `${wh} ${did}`, ...particular];
}

const withNoun = (role: QualifierRole, wh: string, office: string, holder: string): string[] => [
  `${wh} was ${holder} ${office}`,
  ...(role === 'start' ? [`when did ${holder} become ${office}`, `since when has ${holder} been ${office}`] : []),
  ...(role === 'end' ? [`when did ${holder} stop being ${office}`] : []),
];

function ofMember(role: QualifierRole, member: string, body: string): string[] {
  const ways: Partial<Record<QualifierRole, string[]>> = {
    start: [`when did ${member} join ${body}`, `when did ${member} start at ${body}`],
    end: [`when did ${member} leave ${body}`],
    role: [`what is ${member}'s role at ${body}`, `what position did ${member} hold at ${body}`],
    other: [`what is ${member}'s N at ${body}`],
  };
  return ways[role] ?? [];
}
