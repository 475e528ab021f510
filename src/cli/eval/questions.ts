import { readFile } from 'node:fs/promises';
import { isRight, type Expected } from '../../evaluate/match.js';
import { Problems } from '../../formats/reader.js';
import { whereIs, type Row } from '../../formats/tables/place.js';
import { Spellings } from '../../formats/tables/spellings.js';
import { cleanLabel } from '../../graph/extraction.js';
import { nameKey } from '../../graph/words.js';
import { groupBy } from '../../runtime/collections.js';
import { cannotOpen } from '../../runtime/local-files.js';
import { Unreadable } from '../../runtime/text-file.js';
import { reading } from '../files.js';
import { warn } from '../output.js';
import { answersIn, itemsIn } from './cells.js';
import { tablesOf, type Table } from './table.js';

export interface Question {
  question: string;
  expected: Expected;
  topics?: string[];
  sources?: string[];
}

type Placed = Question & { row: Row };

/** A column may be numbered, as in "Answer 2". */
const COLUMNS = {
  question: /^(?:questions?|query|q)$/,
  answer: /^(?:(?:expected|gold|correct|right|reference)(?:answers?)?|answers?|groundtruth|a)\d*$/,
  topic: /^topics?\d*$/,
  source: /^onlysources?\d*$/,
};

const NO_ANSWER = /^(?:no[ _]answer|unanswerable|none|n\/a|[-–—])$/i;

function columnsOf(header: string[], kind: keyof typeof COLUMNS): number[] {
  const names = header.map((name) => name.toLowerCase().replace(/[^\p{L}\d]/gu, ''));
  const all = [...names.keys()].filter((at) => COLUMNS[kind].test(names[at]));
  // Beside "expected answer", a plain "answer" is what some system said.
  const expected = all.filter((at) => kind === 'answer' && !/^a(?:nswers?)?\d*$/.test(names[at]));
  return expected.length > 0 ? expected : all;
}

const isHeader = ({ cells }: Pick<Row, 'cells'>): boolean =>
  columnsOf(cells, 'question').length > 0 && columnsOf(cells, 'answer').length > 0;

function questionsOf({ header, rows, isRecord }: Table): Placed[] {
  const [asked, answers, topics, sources] = (['question', 'answer', 'topic', 'source'] as const).map((kind) =>
    columnsOf(header, kind),
  );
  if (asked.length > 1) throw new Unreadable('it has two columns of questions. Remove or rename one');
  return rows.flatMap((row) => {
    const cellsAt = (columns: number[]): string[] => columns.map((at) => row.cells[at] ?? '');
    const listAt = (columns: number[]): string[] | undefined => {
      const items = cellsAt(columns).flatMap(itemsIn);
      return items.length > 0 ? items : undefined;
    };
    const question = cleanLabel(cellsAt(asked)[0]);
    const expected = cellsAt(answers).flatMap((cell) => (NO_ANSWER.test(cell.trim()) ? [] : answersIn(cell)));
    if (!question && expected.length > 0) throw new Unreadable(`${whereIs(row)} has an answer and no question. Add it`);
    // A heading or a footnote would pass for a question that is rightly refused.
    if (question && !isRecord && !/[?？]/.test(question) && !cellsAt(answers).join('').trim()) {
      warn(
        `${whereIs(row)} is taken for a note, and left out. If it is a question to refuse, give it the answer "none".`,
      );
      return [];
    }
    return question ? { question, expected, topics: listAt(topics), sources: listAt(sources), row } : [];
  });
}

/** Reads 03/04/2020 and 1.234 as the other answers show them to be meant. */
function settled(questions: Placed[], mayUseComma: boolean): Placed[] {
  const [spellings, problems] = [new Spellings(mayUseComma), new Problems()];
  const values = questions.map(({ expected, row }) =>
    expected.map((texts) =>
      texts.map((object) => {
        const value = { predicate: 'answer', object };
        spellings.note(value, row);
        return value;
      }),
    ),
  );
  spellings.settle(problems);
  const [problem] = problems.list;
  if (problem) throw new Unreadable(problem.message.replace(', so it is kept as text', '').slice(0, -1));
  return questions.map((one, at) => ({ ...one, expected: values[at].map((some) => some.map(({ object }) => object)) }));
}

/** A question that stands twice would weigh double. */
function distinct(questions: Placed[]): Question[] {
  const keyOf = ({ question, topics, sources }: Question): string =>
    JSON.stringify([question.toLowerCase().replace(/[\s?.!]+$/, ''), topics?.map(nameKey), sources]);
  return [...groupBy(questions, keyOf).values()].map(([{ row, ...first }, ...again]) => {
    for (const other of again) {
      const repeats = `${whereIs(other.row)} repeats the question of ${whereIs(row).replace(/^\w/, (letter) => letter.toLowerCase())}`;
      if (
        !isRight(
          first.expected,
          other.expected.map((names) => ({ names })),
        )
      )
        throw new Unreadable(`${repeats}, with another answer. Give all its answers in one row, with ";" between them`);
      warn(`${repeats}, and is left out.`);
    }
    return first;
  });
}

export async function readQuestions(name: string): Promise<Question[]> {
  const bytes = await readFile(name).catch((error) =>
    Promise.reject(cannotOpen(name, error, 'Give a file of questions.')),
  );
  return reading(name, async () => {
    const tables = await tablesOf({ name, bytes }, isHeader);
    if (tables.length === 0) throw new Unreadable('it has no header with the columns question and answer. Add one');
    const questions = tables.flatMap(questionsOf);
    if (questions.length === 0) throw new Unreadable('it holds no question. Add some below the header');
    return distinct(settled(questions, Boolean(tables[0].hasSemicolons)));
  });
}
