import { gzipSync } from 'node:zlib';
import { readSource } from '../../src/formats/read-source.js';

const read = (name, text) => readSource({ name, bytes: Buffer.from(text) });
const triples = async (name, text) =>
  (await read(name, text)).facts.map(({ subject, predicate, object }) => [subject, predicate, object]);

const CLEAN = [
  ['Mill A', 'supplies', 'Depot, B'],
  ['Zoë', 'born', '1961'],
];

it.each([
  ['plain', 'a.csv', 'subject,predicate,object\nMill A,supplies,"Depot, B"\nZoë,born,1961\n'],
  [
    'a byte-order mark and CRLF',
    'a.csv',
    '\ufeffsubject,predicate,object\r\nMill A,supplies,"Depot, B"\r\nZoë,born,1961\r\n',
  ],
  ['old Mac line ends', 'a.csv', 'subject,predicate,object\rMill A,supplies,"Depot, B"\rZoë,born,1961'],
  ['semicolons', 'A.CSV', 'sep=;\nsubject;predicate;object\nMill A;supplies;Depot, B\nZoë;born;1961'],
  [
    'a title and empty rows',
    'a.csv',
    'Our facts,,\n\nSubject,PREDICATE, Object \n,,\nMill A,supplies, "Depot, B"\n\nZoë,born,1961\n\n',
  ],
  [
    'other columns in another order',
    'a.csv',
    'id,object,predicate,subject,\n1,"Depot, B",supplies,Mill A,\n2,1961,born,Zoë,',
  ],
  ['a line break in a cell', 'a.csv', 'subject,predicate,object\n"Mill\nA",supplies,"Depot, B"\nZoe\u0308,born,1961'],
  [
    'UTF-16',
    'a.csv',
    Buffer.from('\ufeffsubject\tpredicate\tobject\r\nMill A\tsupplies\tDepot, B\r\nZoë\tborn\t1961', 'utf16le'),
  ],
  ['other names for its columns', 'a.csv', 'Head,Relation,Tail\nMill A,supplies,"Depot, B"\nZoë,born,1961'],
  ['a line break in a TSV cell', 'a.tsv', 'subject\tpredicate\tobject\n"Mill\nA"\tsupplies\tDepot, B\nZoë\tborn\t1961'],
  ['gzip', 'a.csv.gz', gzipSync('subject,predicate,object\nMill A,supplies,"Depot, B"\nZoë,born,1961')],
  ['tabs', 'a.tsv', 'subject\tpredicate\tobject\nMill A\tsupplies\t"Depot, B"\nZoë\tborn\t1961'],
  [
    'JSON',
    'a.json',
    '[{"subject":"Mill A","predicate":"supplies","object":"Depot, B"},\n{"Subject":"Zoë","predicate":"born","object":1961}]',
  ],
  [
    'JSON in an object',
    'a.json',
    '{"triples":[{"subject":"Mill A","predicate":"supplies","object":"Depot, B"},{"subject":"Zoë","predicate":"born","object":"1961"}]}',
  ],
  [
    'JSON Lines',
    'a.jsonl',
    '{"subject":"Mill A","predicate":"supplies","object":"Depot, B"}\r\r\n{"subject":"Zoë","predicate":"born","object":1961,"qualifiers":null}\r\n',
  ],
])('reads a file with %s as the clean one', async (_name, file, text) => {
  const source = await read(file, text);
  expect(await triples(file, text)).toEqual(CLEAN);
  expect(source.problems).toEqual([]);
  for (const { quote } of source.facts) expect(source.text.slice(quote.start, quote.end)).toBe(quote.text);
});

it('keeps a stray quote in TSV as text, and needs no header where a predicate repeats', async () => {
  expect(await triples('a.tsv', '"Big" Joe\tplays\t12" bass\nAnn\tplays\tharp')).toEqual([
    ['"Big" Joe', 'plays', '12" bass'],
    ['Ann', 'plays', 'harp'],
  ]);
});

it('reads types and qualifiers, and quotes the sentence that states the fact', async () => {
  const row = {
    subject: 'Ann',
    subject_type: 'person',
    predicate: 'plays',
    object: 'harp',
    text: 'Ann sings. Ann plays the harp.',
    qualifiers: [{ predicate: 'since', object: 1990 }],
  };
  const { text, facts } = await read('a.jsonl', JSON.stringify(row));
  const [fact] = facts;
  expect(fact).toMatchObject({ subjectType: 'person', qualifiers: [{ predicate: 'since', object: '1990' }] });
  expect([fact.quote.text, text.slice(fact.quote.start, fact.quote.end)]).toEqual([
    'Ann plays the harp.',
    'Ann plays the harp.',
  ]);
});

it.each([
  ['a.csv', 'subject,predicate,object\n\na,p,\na,p,b', 'Line 3 was left out: its object is empty.'],
  [
    'a.csv',
    'subject,predicate,object\n"a\nb",p,c\na,p,Rome, Italy',
    'Line 4 was left out: it has more cells than the header. Put a value that holds the separator in double quotes.',
  ],
  [
    'a.csv',
    'subject,predicate,object\na,born,03/04/2020',
    'Line 2: "03/04/2020" may give the day or the month first, so it is kept as text. Write it as YYYY-MM-DD.',
  ],
  [
    'a.jsonl',
    '{"subject":"a","predicate":"p","object":"b"}\n{"subject":',
    'Line 2 was left out: it is not one whole JSON object.',
  ],
  [
    'a.json',
    '[{"subject":"a","predicate":"p","object":"b"},\n{"subject":"a","predicate":null}]',
    'Line 2 was left out: its predicate is missing.',
  ],
])('names the line of a problem in %s, and goes on', async (name, text, message) => {
  const { facts, problems } = await read(name, text);
  expect([facts.length, problems.map((problem) => problem.message)]).toEqual([1, [message]]);
});

it.each([
  ['a.csv', 'subject,predicate,objet\nAnn,likes,Rome', /line 1 lacks the column object/],
  ['a.csv', 'subject,predicate,object\n', /holds no triple/],
  ['a.csv', 'subject,predicate,object\na,p,b\na,p,"b\nc,p,d', /quote that opens in row 3/],
  ['a.csv', Buffer.from('subject,predicate,object\nZoë,p,b', 'latin1'), /line 2 is not UTF-8/],
  ['a.csv', Buffer.from('subject,predicate,object\na,p,b', 'utf16le'), /not UTF-8/],
  ['a.json', '[\n{"subject": }]', /line 2 is not valid JSON/],
  ['a.json', '['.repeat(100_000), /nested/],
  ['a.txt', ' \n', /it is empty/],
  ['a.png', 'PNG', /no format that can be read/],
])('refuses %s with its cause', async (name, text, message) => {
  await expect(read(name, text)).rejects.toThrow(message);
});
