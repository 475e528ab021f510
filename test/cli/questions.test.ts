import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { writeXlsx } from 'hucre/xlsx';
import { readQuestions } from '../../src/cli/eval/questions.js';

const folder = mkdtempSync(join(tmpdir(), 'vouchgraph-questions-'));
afterAll(() => rmSync(folder, { recursive: true }));

const warned = jest.spyOn(console, 'error').mockImplementation(() => {});

function read(name, content) {
  writeFileSync(join(folder, name), content);
  return readQuestions(join(folder, name));
}

const workbook = await writeXlsx({
  sheets: [
    { name: 'Notes', rows: [['Written', 'in May']] },
    {
      name: 'Ours',
      rows: [
        ['Our questions'],
        ['Question', 'Answer'],
        ['Who?', 'Lee, Ann = Ann\nBo'],
        ['How many?', 1234.5],
        [],
        ['Why?'],
      ],
    },
  ],
});

it.each([
  ['plain.csv', 'question,answer\nWho?,"Lee, Ann = Ann; Bo"\nHow many?,1234.5\nWhy?,\n'],
  [
    'saved.CSV',
    '\ufeffOur questions;;\r\n\r\nNo; QUESTION ;Expected answer\r\n1;Who?;Lee, Ann=Ann|Bo\r\n;;\r\n2;How many?;1234.5\r\n3;Why?;n/a',
  ],
  ['columns.tsv', 'Answer 1\tAnswer 2\tQuestion\nLee, Ann = Ann\tBo\tWho?\n1234.5\t\tHow many?\n\t\tWhy?'],
  ['beside.tsv', 'question\tanswer\tgold\nWho?\tCy\tLee, Ann = Ann;Bo\nHow many?\t1\t1234.5\nWhy?\tSo\t'],
  [
    'lines.jsonl',
    '{"question":"Who?","answers":[["Lee, Ann","Ann"],"Bo"]}\n\n{"question":"How many?","answer":1234.5}\n{"question":"Why?","answer":null}',
  ],
  ['book.xlsx', workbook],
])('reads %s', async (name, content) => {
  expect(await read(name, content)).toEqual([
    { question: 'Who?', expected: [['Lee, Ann', 'Ann'], ['Bo']] },
    { question: 'How many?', expected: [['1234.5']] },
    { question: 'Why?', expected: [] },
  ]);
});

it('leaves out a note and a repeated question, and says so', async () => {
  expect(await read('a.csv', 'question,answer\nWho?,Ann\nWHO,ann\nChecked in May,')).toHaveLength(1);
  expect(warned.mock.calls.join()).toMatch(/Line 4 is taken for a note.*Line 3 repeats/);
});

it('keeps escaped separators, settles dates by their column, and reads topics and sources', async () => {
  const text = 'question,answer,topics,only sources\nA?,E \\= mc2\\; so,Ann; Bo,a.md\nB?,03/04/2020; 25/04/2020';
  expect(await read('more.csv', text)).toEqual([
    { question: 'A?', expected: [['E = mc2; so']], topics: ['Ann', 'Bo'], sources: ['a.md'] },
    { question: 'B?', expected: [['2020-04-03'], ['25/04/2020']] },
  ]);
});

it.each([
  ['a.csv', '', /no header with the columns question and answer/],
  ['a.csv', 'question,answer\n', /holds no question/],
  ['a.csv', 'question,answer\nWho?,Ann,Bo', /Line 2: it has more cells than the header/],
  ['a.csv', 'question,answer\n,Ann', /Line 2 has an answer and no question/],
  ['a.csv', 'question,answer\nWhen?,03/04/2020', /Line 2: "03.04.2020" may give the day or the month first. Write/],
  ['a.csv', 'question,answer\nWho?,Ann\nwho,Bo', /Line 3 repeats the question of line 2, with another answer/],
  ['a.jsonl', '{"question":"Who?","anwser":"Ann"}', /Line 1: it is not an object with a question and an answer/],
  ['a.csv', workbook, /that of a .xlsx file/],
])('refuses %s with %#', async (name, content, message) => {
  await expect(read(name, content)).rejects.toThrow(message);
});
