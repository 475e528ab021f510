import { upsert } from '../runtime/collections.js';
import type { Reading } from './draft.js';
import type { Judge, Option } from './judge.js';
import type { Mending } from './mend-by-rule.js';
import { predicateName, typeName } from './phrasing.js';
import type { Problem } from './problem.js';
import type { Repair } from './repairs.js';
import type { Near } from './term-index.js';

/** A triple may need a type at both ends, and the model makes one repair at a time. */
const PASSES = 2;
const PREDICATES = 10;
const TYPES = 5;
const PLAUSIBLE = 0.4;
const CLOSE = 0.75;

/** Shows the model each violation that the rules left, with its sentence and the repairs that would remove it. */
export async function mendByModel(problems: Problem[], mending: Mending, judge: Judge): Promise<void> {
  const candidates = new Candidates(mending);
  let open = problems.filter((problem) => judge.canDecide(problem.draft.fact));
  for (let pass = 0; pass < PASSES; pass++) {
    open = open.filter((problem) => problem.isOpen);
    const questions = open.map((problem) => questionOf(problem, mending));
    const chosen = await judge.choose(
      open.map((problem, at) => ({
        fact: problem.draft.fact,
        question: questions[at],
        options: () => candidates.of(problem),
      })),
    );
    open = open.filter((problem, at) => {
      // A type added for an earlier triple may have changed what is wrong with this one.
      if (questionOf(problem, mending) !== questions[at]) return true;
      if (chosen[at])
        mending.log.repair(problem, chosen[at].value, chosen[at].options, {
          decidedBy: 'MODEL',
          actor: chosen[at].actor,
        });
      return chosen[at] !== undefined;
    });
  }
}

function questionOf(problem: Problem, { ontology: { labelOf }, repairs }: Mending): string {
  const { draft, qualifier } = problem;
  const triple = repairs.say(draft, draft.predicate);
  const what = qualifier
    ? `The qualifier (${labelOf(qualifier.predicate)}: ${qualifier.object.label}) of ${triple}`
    : `The fact ${triple}`;
  return `${what} breaks a rule. ${problem
    .violations()
    .map(({ message }) => message)
    .join(' ')} Which is true?`;
}

class Candidates {
  private readonly nearest = new Map<string, Promise<Near<Reading>[][]>>();

  constructor(private readonly mending: Mending) {}

  async of(problem: Problem): Promise<Option<Repair>[]> {
    const swap = problem.qualifier ? undefined : this.mending.repairs.swap(problem.draft);
    return [...(swap ? [option(swap)] : []), ...(await this.predicates(problem)), ...(await this.types(problem))];
  }

  private async predicates({ draft, qualifier }: Problem): Promise<Option<Repair>[]> {
    const { vocabulary, repairs } = this.mending;
    const role = qualifier ? 'qualifiers' : 'predicates';
    const name = predicateName((qualifier?.raw ?? draft.fact).predicate);
    const [near] = await upsert(this.nearest, `${role} ${name}`, () => vocabulary[role].nearest([name], PLAUSIBLE));
    return near
      .flatMap(({ value: reading, score }) => {
        const { predicate } = reading;
        // A predicate with no constraints is always valid, which is no reason to choose it.
        if (!qualifier && score < CLOSE && predicate.domain.length + predicate.range.length === 0) return [];
        const repair = qualifier
          ? repairs.replaceQualifier(draft, qualifier, reading)
          : repairs.replacePredicate(draft, reading);
        return repair ? [option(repair)] : [];
      })
      .slice(0, PREDICATES);
  }

  private async types(problem: Problem): Promise<Option<Repair>[]> {
    const { vocabulary, repairs, ontology } = this.mending;
    const options: Option<Repair>[] = [];
    for (const gap of repairs.typeGaps(problem)) {
      const { types, label } = gap.entity;
      const ranked = await vocabulary.types.rank(
        typeName(types.length > 0 ? ontology.labelOf(types[0]) : label),
        gap.allowed,
      );
      options.push(...ranked.slice(0, TYPES).map(({ value }) => option(repairs.addType(gap, value))));
    }
    return options;
  }
}

const option = (value: Repair): Option<Repair> => ({ text: value.offer, value });
