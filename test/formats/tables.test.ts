import { readFileSync } from 'node:fs';
import { writeXlsx } from 'hucre/xlsx';
import { UNREAD } from '../../src/graph/extraction.js';
import { parseLiteral } from '../../src/graph/literal.js';
import { readSource } from '../../src/formats/read-source.js';

async function read(name, content) {
  const { facts, problems, text } = await readSource({ name, bytes: Buffer.from(content) });
  for (const { quote } of facts) expect(text.slice(quote.start, quote.end)).toBe(quote.text);
  const valueOf = ({ object, isText }) => {
    const literal = isText ? undefined : parseLiteral(object);
    return literal ? `=${literal.value}${literal.unit ?? ''}` : isText ? `"${object}"` : object;
  };
  const lineOf = (fact) =>
    `${fact.subject}${fact.subjectKey ? `#${fact.subjectKey}` : ''}${fact.subjectType ? ` [${fact.subjectType}]` : ''} | ${fact.predicate} | ${valueOf(fact)}${(fact.qualifiers ?? []).map((one) => ` {${one.predicate} ${one.object}}`)}`;
  return { lines: facts.map(lineOf), problems: problems.map(({ message }) => message) };
}

const CLEAN = [
  'Mill A [mill] | opened on | =2020-04-03',
  'Mill A [mill] | tons | =1.234',
  'Zoë, Ltd [mill] | opened on | =2019-12-25',
  'Zoë, Ltd [mill] | tons | =2.5',
];

it.each([
  ['nothing odd', 'a.csv', 'mill,opened on,tons\nMill A,2020-04-03,1.234\n"Zoë, Ltd",2019-12-25,2.5\n'],
  [
    'semicolons and decimal commas',
    'a.csv',
    '\ufeffMILL;Opened_On;Tons\r\nMill A;03.04.2020;1,234\r\nZoë, Ltd;25.12.2019;2,5\r\n',
  ],
  ['American dates', 'a.csv', 'Mill,openedOn,Tons\nMill A,4/3/2020,1.234\n"Zoë, Ltd",12/25/2019,2.5'],
  [
    'a title, a note and empty rows',
    'a.csv',
    'Mills, 2020,\nExported by:,Ann,\n,,\nmill,opened on,tons\n\nMill A,3 April 2020,1.234\n,,\n"Zoë, Ltd",2019-12-25,2.5\nSource: our books,,',
  ],
  [
    'UTF-16',
    'a.tsv',
    Buffer.from(
      '\ufeffmill\topened on\ttons\nMill A\t2020-04-03\t1.234\nZoë, Ltd\t2019-12-25\t2.5',
      'utf16le',
    ).swap16(),
  ],
  [
    'JSON',
    'a.json',
    '{"mills":[{"mill":"Mill A","opened":{"on":"2020-04-03"},"tons":1.234},{"tons":[2.5],"mill":"Zoë, Ltd","opened":{"on":"2019-12-25"}}]}',
  ],
])('reads an ordinary table with %s as the clean one', async (_name, file, content) => {
  expect(await read(file, content)).toEqual({ lines: CLEAN, problems: [] });
});

it.each([
  [
    'an id before a name',
    'Employee ID,Name,City\n7,Ann,Rome',
    ['Ann [employee] | employee id | "7"', 'Ann [employee] | city | Rome'],
  ],
  [
    'an id that names the row',
    'Order No,Customer Name\n7,Ann\n8,Bo',
    ['order 7 [order] | customer name | Ann', 'order 8 [order] | customer name | Bo'],
  ],
  [
    'a name in two parts',
    'First name,Surname,Title\nAnn,Lee,buyer',
    ['Ann Lee [person] | first name | Ann', 'Ann Lee [person] | surname | Lee', 'Ann Lee [person] | title | buyer'],
  ],
  [
    'a type and a unit',
    'Name,Type,Length (km),Mail\nOder,river,840,N/A\nA1,road,660,a@b.c',
    ['Oder [river] | length | =840km', 'A1 [road] | length | =660km', 'A1 [road] | mail | "a@b.c"'],
  ],
  ['namesakes', 'id,name\n1,Ann\n2,Ann', ['Ann#1 | id | "1"', 'Ann#2 | id | "2"']],
  [
    'namesakes whom their births tell apart',
    'name,city,born\nAnn,Rome,1980\nAnn,Oslo,1990',
    ['Ann#1980 | city | Rome', 'Ann#1980 | born | =1980', 'Ann#1990 | city | Oslo', 'Ann#1990 | born | =1990'],
  ],
  [
    'namesakes whose dates differ too',
    'Order ID,Name,Year\n1,Ann,2019\n2,Ann,2020',
    [
      'Ann#1 [order] | order id | "1"',
      'Ann#1 [order] | year | =2019',
      'Ann#2 [order] | order id | "2"',
      'Ann#2 [order] | year | =2020',
    ],
  ],
  [
    'numbered rows of one thing',
    'id,Name,Year\n1,Ann,2019\n2,Ann,2020',
    ['Ann | id | "1" {year 2019}', 'Ann | id | "2" {year 2020}'],
  ],
  [
    'one thing in several years',
    'Mill,Year,Tons\nA,2019,5\nA,2020,6',
    ['A [mill] | tons | =5 {year 2019}', 'A [mill] | tons | =6 {year 2020}'],
  ],
  [
    'thousands that its column proves',
    'mill;tons\nA;1.234\nB;1.234.567',
    ['A [mill] | tons | =1234', 'B [mill] | tons | =1234567'],
  ],
])('reads a table with %s', async (_name, text, lines) => {
  expect(await read('a.csv', text)).toEqual({ lines, problems: [] });
});

it.each([
  ['name,born\nAnn,03/04/2020', '"03/04/2020"', /^Line 2: .* day or the month first/],
  ['name,born\nAnn,03/04/2020\nBo,25/12/2020\nCy,12/25/2020', '"03/04/2020"', /^Line 2: .* day or the month first/],
  ['name,born\nAnn,3/14/20', '"3/14/20"', /^Line 2: .* no century/],
  ['name;tons\nAnn;1,234', '"1,234"', /^Line 2: .* decimal mark/],
  ['name,city,born\nAnn,Rome,43894', 'Rome', /^Line 2: .* count of days/],
  ['name,city,born\nAnn,Rome,1980\nAnn,Oslo,', 'Rome', /^Line 3: .* read as one thing/],
  ['name,tons\nAnn,5\nTotal,5', '=5', /^Line 3 is a total/],
])('names what is doubtful in %j', async (text, value, message) => {
  const { lines, problems } = await read('a.csv', text);
  expect([lines[0].split(' | ')[2], problems]).toEqual([value, [expect.stringMatching(message)]]);
});

it.each([
  ['Revenue (€m)', '5', 'revenue | =5000000EUR'],
  ['Revenue (m)', '5', 'revenue | =5000000'],
  ['Revenue [USD bn]', '-1,5', 'revenue | =-1500000000USD'],
  ["Revenue (£'000)", '1 250', 'revenue | =1250000GBP'],
  ['Revenue (k€)', '5', 'revenue | =5000EUR'],
  ['Revenue $m', '5', 'revenue | =5000000$'],
  ['Revenue in millions', '€5', 'revenue | =5000000EUR'],
  ['Output (thousands of tonnes)', '5', 'output | =5000t'],
  ['Output (MWh)', '5', 'output | =5MWh'],
  ['Height (m)', '5', 'height | =5m'],
  ['Width (mm)', '5', 'width | =5mm'],
  ['Range (miles)', '5', 'range | =5mi'],
  ['Founded (year)', '2011', 'founded (year) | =2011'],
  ['Boiling point (K)', '5', 'boiling point (k) | =5'],
  ['Power (mW)', '5', 'power | =5mW'],
  ['Power (MW)', '5', 'power | =5MW'],
  ['Traffic (thousands of Mb)', '5', 'traffic | =5000Mb'],
  ['Field (T)', '5', 'field (t) | =5'],
  ['Price (min)', '5', 'price (min) | =5'],
  ['Revenue (€m)', 'unknown', 'revenue | unknown'],
])('reads the scale and unit of the column %s', async (header, cell, fact) => {
  expect(await read('a.csv', `Name;${header}\nAcme;${cell}`)).toEqual({ lines: [`Acme | ${fact}`], problems: [] });
});

it("takes no unit from a number format that only shortens a cell's display", async () => {
  const columns = [
    { header: 'Name', key: 'name' },
    { header: 'Sales', key: 'sales', numFmt: '0.0,,"m"' },
    { header: 'Depth', key: 'depth', numFmt: '0.0 "m"' },
  ];
  const bytes = await writeXlsx({ sheets: [{ name: 'A', columns, data: [{ name: 'Acme', sales: 5e6, depth: 5 }] }] });
  expect((await read('a.xlsx', bytes)).lines).toEqual(['Acme | sales | =5000000', 'Acme | depth | =5m']);
});

describe('a source that lost rows', () => {
  const isUnread = async (name, content) =>
    (await readSource({ name, bytes: Buffer.from(content) })).problems.some(({ code }) => UNREAD.includes(code));

  it.each([
    ['a table with no header', [['Beta', 7]], true],
    ['a note', [['Exported by Ann']], false],
  ])('is told from a whole one when a sheet is %s', async (_name, rows, expected) => {
    const first = {
      name: 'A',
      rows: [
        ['Name', 'Value'],
        ['Alpha', 5],
      ],
    };
    expect(await isUnread('a.xlsx', await writeXlsx({ sheets: [first, { name: 'B', rows }] }))).toBe(expected);
  });

  it('is noticed after a hundred other problems', async () => {
    expect(await isUnread('a.csv', `name,tons\nAnn,5\n${'Total,5\n'.repeat(100)},6`)).toBe(true);
  });
});

it('refuses a table with no header', async () => {
  await expect(read('a.csv', 'Ann,Rome,1980,5\nBo,Oslo,1975,6')).rejects.toThrow(
    /no header row. Line 1 would be one, but holds the value 1980/,
  );
});

it("reads each sheet of LibreOffice's workbook by its values, whatever their display", async () => {
  expect(await read('staff.xlsx', readFileSync('test/fixtures/documents/staff.xlsx'))).toEqual({
    lines: [
      'Ann Lee | employer | Orvane Robotics',
      'Ann Lee | date of birth | =1980-04-03',
      'Ann Lee | share | =7%',
      'Ann Lee | salary | =51200.5EUR',
      'Ann Lee | zip | "01234"',
      'Bo Dahl | employer | Orvane Robotics',
      'Bo Dahl | date of birth | =1975-02-01',
      'Bo Dahl | salary | =102401EUR',
      'Orvane Robotics | founded on | =2011-05-06',
    ],
    problems: [
      'Row 5 of the sheet "Staff": column 4 holds the error #DIV/0!, and was left out.',
      'The sheet "Notes" was left out: it has no header row with two or more columns. Add one.',
    ],
  });
});
