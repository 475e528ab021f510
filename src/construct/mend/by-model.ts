import { hedgesIn } from '../../graph/hedges.js';
import { unique } from '../../runtime/collections.js';
import type { Judge, Option } from '../judge.js';
import { dropsATurn } from '../phrasing.js';
import type { Guesses } from '../reading/reader.js';
import type { Mending } from './mending.js';
import type { Problem } from './problem.js';
import type { Repair } from './repairs.js';

const PREDICATES = 5;
const TYPES = 3;
/** The aligner's least log odds for a predicate to be worth the tokens. */
const PLAUSIBLE = -5;

/** Shows the chat model what is still wrong or unmapped, with its sentence and the repairs that would remove it. */
export async function mendByModel(problems: Problem[], mending: Mending, judge: Judge): Promise<void> {
  const { predicates, reader, evidence, log } = mending;
  // With no sentence the model has no more to go by than the rules had.
  const open = problems.filter(
    (problem) =>
      !problem.draft.fact.quotesRow &&
      judge.canDecide(problem.draft.fact) &&
      (problem.isOpen || (isUnmapped(problem, mending) && !predicates.isDecided(problem.use))),
  );
  const guesses = await reader.read(open.map(({ use }) => use));
  await evidence.gather(open.flatMap(({ draft, qualifier }) => [draft.subject, (qualifier ?? draft).object]));
  const questions = open.map((problem) => questionOf(problem, mending));
  const chosen = await judge.choose(
    'MEND',
    open.map((problem, at) => ({
      fact: problem.draft.fact,
      question: questions[at],
      options: optionsOf(problem, guesses[at], mending),
    })),
  );
  open.forEach((problem, at) => {
    // A repair of an earlier triple may have changed what is wrong with this one.
    if (!chosen[at] || questionOf(problem, mending) !== questions[at]) return;
    const { value, options, actor } = chosen[at];
    for (const repair of value) log.repair(problem, repair, unique(options.flat()), { decidedBy: 'MODEL', actor });
  });
}

const isUnmapped = ({ draft, qualifier }: Problem, { ontology }: Mending): boolean =>
  !ontology.open && !qualifier && !ontology.predicates.has(draft.predicate);

function questionOf(problem: Problem, { ontology: { labelOf }, repairs }: Mending): string {
  const { draft, qualifier } = problem;
  const triple = repairs.say(draft, draft.predicate);
  if (!problem.isOpen) return `Which says the same as ${triple}?`;
  const what = qualifier
    ? `The qualifier (${labelOf(qualifier.predicate)}: ${qualifier.object.label}) of ${triple}`
    : `The fact ${triple}`;
  return `${what} breaks a rule. ${problem
    .violations()
    .map(({ message }) => message)
    .join(' ')} Which is true?`;
}

function optionsOf(problem: Problem, { byLabel }: Guesses, mending: Mending): Option<Repair[]>[] {
  const { draft, qualifier } = problem;
  const { repairs } = mending;
  const label = (qualifier?.raw ?? draft.fact).predicate;
  const replacements = byLabel
    .filter(
      ({ value, odds }) => odds >= PLAUSIBLE && hedgesIn(label).length === 0 && !dropsATurn(label, value.predicate),
    )
    .flatMap(
      ({ value }) =>
        (qualifier ? repairs.replaceQualifier(draft, qualifier, value) : repairs.replacePredicate(draft, value)) ?? [],
    );
  const swap = qualifier || !problem.isOpen ? undefined : repairs.swap(draft);
  const single = [...(swap ? [swap] : []), ...replacements.slice(0, PREDICATES)].map((repair) => [repair]);
  return [...single, ...typings(problem, mending)].map((value) => ({
    text: value.map(({ offer }) => offer).join(' and '),
    value,
  }));
}

/** Ways to type every end that lacks a type. None goes against what the sources call the entity. */
function typings(problem: Problem, { ontology, evidence, repairs }: Mending): Repair[][] {
  const gaps = repairs.typeGaps(problem);
  if (gaps.length === 0 || gaps.length !== problem.violations().length) return [];
  return gaps.reduce<Repair[][]>(
    (ways, gap) => {
      const guessed = evidence
        .of(gap.entity)
        .map(({ value }) => value)
        .filter((type) => ontology.admits(gap.allowed, [type]));
      const types = unique([...gap.allowed.slice(0, 1), ...guessed, ...gap.allowed]).filter(
        (type) => gap.allowed.length > 0 && !evidence.contradicts(gap.entity, type),
      );
      return ways.flatMap((way) =>
        types.slice(0, TYPES - gaps.length + 1).map((type) => [...way, repairs.addType(gap, type)]),
      );
    },
    [[]],
  );
}
