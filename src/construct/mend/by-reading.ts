import { READERS } from '../../inference/readers.js';
import { chunks, uniqueBy } from '../../runtime/collections.js';
import { claimOf, readingKey } from '../align/guess.js';
import type { Draft, Reading } from '../draft.js';
import { dropsATurn } from '../phrasing.js';
import { evidenceOf, type Guess, type Guesses } from '../reading/reader.js';
import type { Mending } from './mending.js';
import type { Problem } from './problem.js';
import { Repairs, type Repair } from './repairs.js';

/** In log odds. They were chosen on the dev documents. */
const REREADING = {
  /** Below this the sentence does not say the fact. */
  refuted: -3.2,
  /** What the checker must give a reading to take a fact's place, or a fact to be given types. */
  confirmed: 1.5,
  /** Among those, the aligner counts too, and the least change is preferred. */
  aligner: 0.7,
  swap: 5,
  rivals: 4,
};

const BATCH = 512;
const NOT_LISTED = -9;

const isSame = (a: Reading, b: Reading): boolean => a.predicate.iri === b.predicate.iri && a.reversed === b.reversed;

const oddsOf = (reading: Reading, guesses: Guess<Reading>[]): number =>
  guesses.find(({ value }) => isSame(value, reading))?.odds ?? NOT_LISTED;

const readingOf = ({ draft, qualifier }: Problem, { ontology }: Mending): Reading => ({
  predicate: ontology.predicate((qualifier ?? draft).predicate),
  reversed: !qualifier && draft.isTurned,
});

/** A guess has been checked already, and a person's decision is not second-guessed. */
const isByName = (problem: Problem, { ontology, predicates }: Mending): boolean =>
  ontology.predicates.has((problem.qualifier ?? problem.draft).predicate) &&
  !predicates.isGuessed(problem.use) &&
  !predicates.isDecided(problem.use) &&
  evidenceOf(problem.draft.fact) !== undefined;

/** The triples whose types ask for a swap that their sentences do not bear out. */
export async function refutedSwaps(problems: Problem[], mending: Mending): Promise<Set<Problem>> {
  const swappable = problems.filter(({ draft }) => evidenceOf(draft.fact) && mending.repairs.swap(draft));
  const odds = await mending.reader.check(
    swappable.map((problem) =>
      claimOf(problem.use, { ...readingOf(problem, mending), reversed: !problem.draft.isTurned }),
    ),
  );
  return new Set(swappable.filter((_, at) => odds[at] < REREADING.refuted));
}

/**
 * Holds each fact that was mapped by name against its sentence. One that the sentence does not say is turned, or given
 * the predicate that the sentence does say. Returns those that are still in doubt.
 */
export async function correctByReading(problems: Problem[], mending: Mending): Promise<Set<Draft>> {
  const { reader } = mending;
  const doubted = new Set<Draft>();
  // A fact from prose passed the checker in its own words, when it was extracted.
  const named = problems.filter(
    (one) =>
      one.draft.corrections.length === 0 && isByName(one, mending) && (!one.draft.fact.source.isProse || one.isOpen),
  );
  for (const suspects of chunks(named, BATCH)) {
    const odds = await reader.check(suspects.map((problem) => claimOf(problem.use, readingOf(problem, mending))));
    const wrong = suspects.filter((_, at) => odds[at] < REREADING.refuted);
    suspects.forEach(({ draft }, at) => odds[at] < REREADING.confirmed && doubted.add(draft));
    for (const { draft } of await replace(wrong, mending, false)) doubted.delete(draft);
  }
  return doubted;
}

/** A fact that its sentence says, but in a term that does not suit its ends, takes one that does. */
export async function rewordByReading(problems: Problem[], mending: Mending): Promise<Problem[]> {
  const mended: Problem[] = [];
  for (const batch of chunks(
    problems.filter((problem) => isByName(problem, mending)),
    BATCH,
  ))
    mended.push(...(await replace(batch, mending, true)));
  return mended;
}

/** Makes the best valid repair that the checker confirms. Returns the problems that it mended. */
async function replace(problems: Problem[], mending: Mending, labelHolds: boolean): Promise<Problem[]> {
  const { ontology, reader, evidence, log } = mending;
  const repairs = new Repairs(ontology, evidence.likely);
  const read = await reader.read(problems.map(({ use }) => use));
  await evidence.gather(problems.flatMap(({ draft, qualifier }) => [draft.subject, (qualifier ?? draft).object]));
  const offers = problems.map((problem, at) => rivalsOf(problem, read[at], labelHolds, repairs, mending));
  const checked = (
    await reader.check(offers.flatMap((some, at) => some.map(({ reading }) => claimOf(problems[at].use, reading))))
  ).values();
  return problems.filter((problem, at) => {
    const ranked = offers[at]
      .map((offer) => ({ ...offer, support: checked.next().value! }))
      .sort((a, b) => b.support + b.prior - a.support - a.prior);
    const best = ranked.find(({ support }) => support >= REREADING.confirmed);
    const offered = ranked.map(({ repair }) => repair);
    return (
      best !== undefined && log.repair(problem, best.repair, offered, { decidedBy: 'MODEL', actor: READERS.checker })
    );
  });
}

interface Offer {
  reading: Reading;
  repair: Repair;
  prior: number;
}

/** The other way round, and the predicates that the sentence or the label suggests, where they would be valid. */
function rivalsOf(
  problem: Problem,
  guesses: Guesses,
  labelHolds: boolean,
  repairs: Repairs,
  mending: Mending,
): Offer[] {
  const { draft, qualifier } = problem;
  const own = readingOf(problem, mending);
  const label = (qualifier?.raw ?? draft.fact).predicate;
  const lists = labelHolds ? [guesses.bySentence, guesses.byLabel] : [guesses.bySentence];
  const readings = [
    ...(qualifier ? [] : [{ ...own, reversed: !own.reversed }]),
    ...lists.flat().map(({ value }) => value),
  ];
  return uniqueBy(readings, readingKey)
    .flatMap((reading): Offer[] => {
      const { predicate } = reading;
      const isSwap = predicate.iri === own.predicate.iri;
      // A predicate with no constraints is always valid, which is no reason to move to it.
      const isEscape = labelHolds && !qualifier && predicate.domain.length + predicate.range.length === 0;
      if (isSame(reading, own) || isEscape || (labelHolds && dropsATurn(label, predicate))) return [];
      const repair = qualifier
        ? repairs.replaceQualifier(draft, qualifier, reading)
        : isSwap
          ? repairs.swap(draft)
          : repairs[labelHolds ? 'replacePredicate' : 'correctPredicate'](draft, reading);
      const odds = lists.reduce((sum, list) => sum + oddsOf(reading, list), 0) / lists.length;
      return repair ? [{ reading, repair, prior: REREADING.aligner * odds + (isSwap ? REREADING.swap : 0) }] : [];
    })
    .sort((a, b) => b.prior - a.prior)
    .slice(0, REREADING.rivals);
}
