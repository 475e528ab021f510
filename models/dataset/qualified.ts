import { Verb } from './english.js';
import { qualifierTest, stepTest, type Generated, type StepTest } from './gold.js';
import type { Grammar } from './grammar.js';
import type { Hop } from './hop.js';
import type { Random } from './random.js';
import type { Fact, QualifierRole, World } from './world.js';

const QUALIFIER_QUESTIONS: Record<QualifierRole, string[]> = {
  at: ['when', 'when', 'in what year', 'in which year', 'what year', 'on what date'],
  start: ['since when', 'from when', 'from what year'],
  end: ['until when', 'until what year'],
  price: ['for how much', 'at what price', 'for what amount'],
  role: ['in what role', 'as what', 'in what position'],
  place: ['where', 'in what place'],
};

/** Asks for a qualifier's value, or narrows a question by one. */
export function qualifiedQuestion(hop: Hop, world: World, grammar: Grammar, random: Random): Generated | undefined {
  const qualifiedFacts = hop.relation.facts.filter(({ qualifiers }) => Object.keys(qualifiers).length > 0);
  const fact = random.pick(qualifiedFacts.length > 0 ? qualifiedFacts : hop.relation.facts);
  const roles = Object.keys(fact.qualifiers) as QualifierRole[];
  if (roles.length === 0 && random.chance(0.7)) return undefined;
  const role = random.pick(roles.length > 0 && random.chance(0.85) ? roles : (['at', 'price', 'place'] as const));
  const ends = (of: Fact): string[] => (hop.backward ? [of.object, of.subject] : [of.subject, of.object]);
  const [near, far] = ends(fact);
  const stored = hop.relation.predicates.length > 0 ? hop.relation.facts : [];
  // "When" is also asked of the start of something that lasts.
  const meant: QualifierRole[] = role === 'at' ? ['at', 'start'] : [role];
  const toValue = (from: Hop, backward = false): StepTest[] => [
    qualifierTest(
      from,
      meant.map((one) => world.qualifierNames[one]),
      backward,
    ),
  ];
  const valuesOf = (facts: Fact[]): string[] =>
    facts.flatMap(({ qualifiers }) => meant.flatMap((one) => qualifiers[one] ?? []));
  const verb = random.pick(hop.verbs);
  const wh = random.pick(role === 'start' && random.chance(0.4) ? QUALIFIER_QUESTIONS.at : QUALIFIER_QUESTIONS[role]);

  if (role === 'at' && fact.qualifiers.at && random.chance(0.4)) {
    const year = fact.qualifiers.at;
    return {
      question: `${grammar.ask(hop, grammar.name(near, hop.near))} in ${year}`,
      topics: [
        { name: near, steps: [stepTest(hop)] },
        { name: year, steps: toValue(hop.reversed, true) },
      ],
      answers: stored
        .filter((other) => ends(other)[0] === near && valuesOf([other]).includes(year))
        .map((other) => ends(other)[1]),
    };
  }
  if (verb.preposition === 'by' && random.chance(0.6)) {
    const answers = valuesOf(stored.filter((other) => ends(other)[0] === near));
    return {
      question: `${wh} ${grammar.statement(verb, near)}`,
      topics: [{ name: near, steps: toValue(hop) }],
      answers,
    };
  }
  const phased = { start: 'start', end: 'stop' }[role as string];
  const question =
    phased && !verb.isCopular && random.chance(0.5)
      ? `when ${grammar.statement(new Verb(`${phased} ${verb.reduced}`), near, far)}`
      : `${wh} ${grammar.statement(verb, near, far)}`;
  const topics = [
    { name: near, steps: toValue(hop) },
    { name: far, steps: toValue(hop.reversed) },
  ];
  return { question, topics, answers: valuesOf(stored.filter((other) => other === fact)) };
}
