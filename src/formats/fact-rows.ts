import { z } from 'zod';
import { evidenceIn } from '../graph/evidence.js';
import { cleanLabel, MAX_LABEL_LENGTH, type Quote, type RawFact, type Statement } from '../graph/extraction.js';
import { isAmbiguousDate } from '../graph/dates.js';
import { quoted } from '../runtime/user-error.js';
import { Unreadable, type Content, type ReadProblem } from './reader.js';

const COLUMNS = ['subject', 'predicate', 'object', 'subjectType', 'objectType', 'text', 'qualifiers'];
const BY_LETTERS = new Map(COLUMNS.map((name) => [name.toLowerCase(), name]));

/** The key that a column's name means, in any letter case and with any separator: "Subject Type", `subject_type`. */
export const columnOf = (name: string): string | undefined => BY_LETTERS.get(name.toLowerCase().replace(/[\s_-]/g, ''));

const withColumns = (value: unknown): unknown =>
  value && typeof value === 'object'
    ? Object.fromEntries(Object.entries(value).map(([name, cell]) => [columnOf(name), cell]))
    : value;

const cell = z.string({ error: ({ input }) => (input === undefined || input === null ? 'is missing' : 'is not text') });
const short = z.string().max(MAX_LABEL_LENGTH, `is longer than ${MAX_LABEL_LENGTH} characters`);
const label = cell.transform(cleanLabel).pipe(short.min(1, 'is empty'));
const type = cell
  .transform(cleanLabel)
  .pipe(short)
  .nullish()
  .transform((text) => text || undefined);
const qualifier = z.object({ predicate: label, object: label, objectType: type }, 'is not an object');
const row = z.object(
  {
    subject: label,
    predicate: label,
    object: label,
    subjectType: type,
    objectType: type,
    text: cell.nullish(),
    qualifiers: z.array(z.preprocess(withColumns, qualifier), 'is not a list').nullish().or(z.literal('')),
  },
  'is not an object',
);

/** A row of a file, as it stands there. */
export interface Place {
  line: number;
  start: number;
  raw: string;
}

const MAX_PROBLEMS = 100;

/** Collects the rows of a file of triples. A bad row becomes a problem, and the others go on. */
export class FactRows {
  private readonly facts: RawFact[] = [];
  private readonly problems: ReadProblem[] = [];

  add(value: unknown, place: Place): void {
    const { data, error } = row.safeParse(withColumns(value));
    if (error) {
      const [{ path, message }] = error.issues;
      const cause =
        path[0] === 'qualifiers'
          ? 'its qualifiers are not a list of predicates and objects'
          : `${path.length > 0 ? `its ${path.join('.')}` : 'it'} ${message}`;
      return this.reject(place, cause);
    }
    const { text, qualifiers, ...names } = data;
    const fact = { ...names, ...(qualifiers && qualifiers.length > 0 && { qualifiers }) };
    this.facts.push(
      text?.trim()
        ? { ...fact, ...inSentence(text, fact, place) }
        : { ...fact, quote: rowQuote(place), quotesRow: true },
    );
    for (const { object } of [fact, ...(qualifiers || [])]) {
      if (isAmbiguousDate(object)) {
        this.doubt(
          place,
          `${quoted(object)} may give the day or the month first, so it is kept as text. Write it as YYYY-MM-DD`,
        );
      }
    }
  }

  reject({ line }: Pick<Place, 'line'>, cause: string): void {
    this.problems.push({ code: 'BAD_ROW', message: `Line ${line} was left out: ${cause}.` });
  }

  doubt({ line }: Place, cause: string): void {
    this.problems.push({ code: 'AMBIGUOUS_VALUE', message: `Line ${line}: ${cause}.` });
  }

  finish(): Content {
    const { facts, problems } = this;
    if (facts.length === 0)
      throw new Unreadable(`it holds no triple. ${problems[0]?.message ?? 'Add some rows.'}`.slice(0, -1));
    const more = problems.splice(MAX_PROBLEMS);
    if (more.length > 0)
      problems.push({ code: more[0].code, message: `${more.length} more lines have problems like these.` });
    return { facts, problems };
  }
}

const rowQuote = ({ raw, start }: Place): Quote => ({ text: raw, start, end: start + raw.length });

function inSentence(given: string, fact: Statement, { raw, start }: Place): Pick<RawFact, 'quote' | 'context'> {
  const { text, context } = evidenceIn(given.replace(/[\0\p{Cs}]/gu, '\ufffd'), fact);
  const at = raw.lastIndexOf(text);
  const quote = at < 0 ? { text, start: null, end: null } : { text, start: start + at, end: start + at + text.length };
  return { quote, ...(context && { context }) };
}
