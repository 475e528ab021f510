import type { Statement } from '../../graph/extraction.js';
import { hedgesIn } from '../../graph/hedges.js';
import { isEnglish } from '../../graph/language.js';
import { literalKind, parseLiteral } from '../../graph/literal.js';
import { chunks, groupBy, upsert } from '../../runtime/collections.js';
import type { Reading } from '../draft.js';
import { dropsATurn, predicateName } from '../phrasing.js';
import { ownWords } from '../../inference/reader-inputs.js';
import { pooled } from '../reading/pooled.js';
import {
  evidenceOf,
  roleOf,
  statementOf,
  type Claim,
  type FactReader,
  type Guess,
  type Guesses,
  type Use,
} from '../reading/reader.js';
import type { TypeAlignment } from './types.js';
import type { Vocabulary } from './vocabulary.js';

/** In the aligner's log odds. A logistic fit on the dev properties gave the weights. */
const GUESSING = {
  /** For a term that has the label as an alias, and for each unit of cosine above `near` to one of its names. */
  named: 3,
  nearness: 10,
  near: 0.5,
  /** For turning the source's fact round, and for a reading whose types nothing bears out. */
  reversed: -2,
  misfit: -2,
  likelyType: -1,
  /** Below this the checker is not even asked. Above the next it need not be, unless a rival is within the margin. */
  plausible: -4,
  sure: 7,
  margin: 4,
  rivals: 3,
  /** What the checker must give, how much that counts, and what the sum must reach. */
  confirmed: 0,
  checker: 1.2,
  accepted: 1.5,
  /** The checker's odds level off here. */
  convinced: 4.5,
};

const MARKS = ['named', 'nearness', 'reversed', 'misfit'] as const;
const SAMPLES = 5;
const BATCH = 512;

export const readingKey = ({ predicate, reversed }: Reading): string => `${reversed} ${predicate.iri}`;

/** A fact as it would stand under a reading, for the checker. */
export function claimOf({ fact, qualifier }: Use, { predicate, reversed }: Reading): Claim {
  const { subject, object } = fact;
  const statement: Statement = qualifier
    ? {
        subject,
        predicate: fact.predicate,
        object,
        qualifiers: [{ predicate: predicate.label, object: qualifier.object }],
      }
    : { subject: reversed ? object : subject, predicate: predicate.label, object: reversed ? subject : object };
  return { statement, evidence: evidenceOf(fact) ?? ownWords({ ...fact, qualifiers: qualifier && [qualifier] }) };
}

/** Finds the predicate for a label that names none: the aligner proposes, and unless it is sure, the checker must agree. */
export class Guesser {
  private readonly guessable = new Map<string, boolean>();

  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly types: Map<string, TypeAlignment>,
    private readonly reader: FactReader,
  ) {}

  /** `onOf` gives the reading of a qualifier's own fact. */
  async guess(uses: Use[], onOf: (use: Use) => Reading): Promise<Map<Use, Reading>> {
    // Rows with no sentence are judged together, by a few of them, so that a table's column means one thing.
    const groups = groupBy(
      uses.filter((use) => this.isGuessable(use)),
      (use) => {
        if (!use.fact.quotesRow) return use;
        const { subjectType, predicate, object, objectType } = use.qualifier
          ? { ...use.qualifier, subjectType: use.fact.predicate }
          : use.fact;
        return JSON.stringify([subjectType, predicate, objectType, parseLiteral(object)?.datatype]);
      },
    );
    const found = new Map<Use, Reading>();
    for (const batch of chunks([...groups.values()], BATCH)) {
      const read = await this.reader.read(batch.flatMap((group) => group.slice(0, SAMPLES)));
      const shortlists = batch.map((group) => {
        const all = this.candidates(group[0], read.splice(0, Math.min(SAMPLES, group.length)), onOf);
        return all.filter(({ odds }) => odds >= all[0].odds - GUESSING.margin).slice(0, GUESSING.rivals);
      });
      const chosen = await this.choose(
        batch.map(([first]) => first),
        shortlists,
      );
      chosen.forEach((best, at) => best && batch[at].forEach((use) => found.set(use, best.value)));
    }
    return found;
  }

  /** The checker is the costly step, so a rival is put to it only if it could still win. */
  private async choose(uses: Use[], shortlists: Guess<Reading>[][]): Promise<(Guess<Reading> | undefined)[]> {
    const isSure = (shortlist: Guess<Reading>[]): boolean =>
      shortlist.length === 1 && shortlist[0].odds >= GUESSING.sure;
    const best = shortlists.map((shortlist) => (isSure(shortlist) ? shortlist[0] : undefined));
    const sumOf = ({ odds }: Guess<Reading>, support: number): number =>
      odds + GUESSING.checker * Math.min(support, GUESSING.convinced);
    for (let rank = 0; rank < GUESSING.rivals; rank++) {
      const beats = (at: number, support: number): boolean =>
        sumOf(shortlists[at][rank], support) > (best[at]?.odds ?? GUESSING.accepted);
      const open = [...uses.keys()].filter(
        (at) => shortlists[at][rank] && !isSure(shortlists[at]) && beats(at, Infinity),
      );
      const checked = await this.reader.check(open.map((at) => claimOf(uses[at], shortlists[at][rank].value)));
      open.forEach((at, row) => {
        const guess = shortlists[at][rank];
        if (checked[row] >= GUESSING.confirmed && beats(at, checked[row]))
          best[at] = { ...guess, odds: sumOf(guess, checked[row]) };
      });
    }
    return best;
  }

  /** "Plans to acquire" is near "acquired", and must never become it. */
  private isGuessable(use: Use): boolean {
    const label = (use.qualifier ?? use.fact).predicate;
    return upsert(this.guessable, label, () => isEnglish(label) && hedgesIn(predicateName(label)).length === 0);
  }

  private candidates(use: Use, guesses: Guesses[], onOf: (use: Use) => Reading): Guess<Reading>[] {
    const statement = statementOf(use);
    const named = this.vocabulary.named(roleOf(use), statement.predicate).map(({ value }) => value);
    const allowed = use.qualifier ? onOf(use).predicate.allowedQualifiers : null;
    const [subjectTypes, objectTypes] = [statement.subjectType, statement.objectType].map((label, end) => [
      ...(label ? [this.types.get(label)!.type] : []),
      ...pooled(guesses.map(({ types }) => types[end])).flatMap(({ value, odds }) =>
        odds >= GUESSING.likelyType ? [value] : [],
      ),
    ]);
    const { ontology } = this.vocabulary;
    return pooled(
      guesses.map(({ byLabel }) => byLabel),
      readingKey,
    )
      .flatMap(({ value, odds }): Guess<Reading>[] => {
        const { predicate, reversed } = value;
        const takes = takesObject(value, statement.object);
        if (!takes || (allowed && !allowed.includes(predicate.iri)) || dropsATurn(statement.predicate, predicate))
          return [];
        const [from, to] = reversed ? [objectTypes, subjectTypes] : [subjectTypes, objectTypes];
        const fits =
          (use.qualifier || ontology.admits(predicate.domain, from)) &&
          (takes === 'value' || ontology.admits(predicate.range, to));
        const isNamed = named.some((one) => one.predicate === predicate && one.reversed === reversed);
        const nearness = Math.max(0, (guesses[0].nearness.get(predicate.iri) ?? 0) - GUESSING.near);
        const marks = { named: Number(isNamed), nearness, reversed: Number(reversed), misfit: Number(!fits) };
        return [{ value, odds: MARKS.reduce((sum, mark) => sum + GUESSING[mark] * marks[mark], odds) }];
      })
      .filter(({ odds }) => odds >= GUESSING.plausible)
      .sort((a, b) => b.odds - a.odds);
  }
}

/** How a reading would take a statement's object. A predicate for dates takes no number, and none for values runs backward. */
function takesObject(
  { predicate: { literals, takesThings }, reversed }: Reading,
  object: string,
): 'value' | 'thing' | undefined {
  if (literals.length === 0) return 'thing';
  if (reversed) return takesThings ? 'thing' : undefined;
  const fits = literals.some(
    (kind) => kind === 'text' || literalKind(parseLiteral(object, kind)?.datatype ?? '') === kind,
  );
  return fits ? 'value' : takesThings ? 'thing' : undefined;
}
