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
  [
    'a.csv',
    'subject,predicate,object,end\na,p,b,38681\na,p,c,2005',
    "Line 2 was left out: its end 38681 looks like a spreadsheet's count of days. Format it as a date, or rename the column.",
  ],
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

const stated = ({ facts: [{ predicate, object, qualifiers = [] }] }) =>
  [`${predicate} ${object}`, ...qualifiers.map((one) => `${one.predicate}: ${one.object}`)].join('; ');

it.each([
  ['start,end', '2001,2005', 'pays 300; start: 2001; end: 2005'],
  ['Start_Date,End Date,role', '2001-03-04,present,N/A', 'pays 300; start date: 2001-03-04'],
  ['Share (%)', '40', 'pays 300; share: 40 %'],
  ['unit', 'EUR', 'pays 300 EUR'],
  ['value', '7', 'pays 300; value: 7'],
  ['negated', 'true', 'pays (denied) 300'],
  ['negated', 'false', 'pays 300'],
  ['id,Confidence,source,doc_id,created_at,subjectId', '1,0.9,a.pdf,4,2020-01-01,Q1', 'pays 300'],
  ['value,unit,valid,source,page,evidence,objectIri', '300,m,true,a.csv,1,Ann pays.,e:Ann', 'pays 300'],
  ['text,start,end', 'Ann pays 300.,0,13', 'pays 300'],
])('reads the further columns %s alike in CSV and JSON', async (header, cells, expected) => {
  const [names, values] = [`subject,predicate,object,${header}`, `Ann,pays,300,${cells}`];
  const record = Object.fromEntries(names.split(',').map((name, at) => [name, values.split(',')[at]]));
  for (const source of [await read('a.csv', `${names}\n${values}`), await read('a.jsonl', JSON.stringify(record))])
    expect([stated(source), source.problems]).toEqual([expected, []]);
});

it('takes qualifiers from nested keys and lists', async () => {
  const row = { s: 'Ann', p: 'plays', o: 'harp', properties: { since: 1990 }, with: ['Bo', 'Cy'], metadata: { a: 1 } };
  expect(stated(await read('a.json', JSON.stringify([row])))).toBe('plays harp; since: 1990; with: Bo; with: Cy');
});

it('says once that it leaves out a column which cannot qualify the fact', async () => {
  const source = await read(
    'a.csv',
    'subject,predicate,object,subject country,\nAnn,plays,harp,Peru,x\nBo,plays,oboe,Mali,y',
  );
  expect([stated(source), source.problems.map(({ message }) => message)]).toEqual([
    'plays harp',
    [
      'Line 2: the column "subject country" was left out: it is about one part of the triple.',
      'Line 2: a column was left out: it has no name.',
    ],
  ]);
});

const withText = async (predicate, text) => {
  const { facts, problems } = await read(
    'a.json',
    JSON.stringify({ subject: 'Ann Lee', predicate, object: 'Acme', text }),
  );
  return [facts[0].predicate, problems.map(({ code }) => code)];
};

it.each([
  ['founded', 'Ann Lee did not found Acme.', 'did not found'],
  ['founded', "Ann Lee, a chemist, didn't found Acme.", "didn't found"],
  ['founded', 'Ann Lee joined Beta but never founded Acme.', 'never founded'],
  ['founded', 'She did not found Acme.', 'did not found'],
  ['founded', 'Ann Lee denied founding Acme.', 'denied founding'],
  ['founded', 'Ann Lee is not the founder of Acme.', 'is not the founder of'],
  ['bought', 'Ann Lee failed to buy Acme.', 'failed to buy'],
  ['worksFor', 'Ann Lee no longer works for Acme.', 'no longer works for'],
  ['founded', 'Acme was not founded by Ann Lee.', 'founded (denied)'],
  ['founded', 'It is not true that Ann Lee founded Acme.', 'founded (denied)'],
  ['founded', 'Neither Ann Lee nor Bo Ek founded Acme.', 'founded (denied)'],
  ['founded', 'Bo Ek, not Ann Lee, founded Acme.', 'founded (denied)'],
  ['founded', 'Ann Lee founded Beta, not Acme.', 'founded (denied)'],
])('keeps "%s" as its text denies it: %s', async (predicate, text, expected) => {
  expect(await withText(predicate, text)).toEqual([expected, ['DENIED_BY_TEXT']]);
});

it.each([
  ['founded', 'Ann Lee founded Acme, not Beta.'],
  ['founded', 'Ann Lee, not Bo Ek, founded Acme.'],
  ['founded', 'Ann Lee, who never studied, started Acme.'],
  ['founded', 'Ann Lee did not study and founded Acme.'],
  ['founded', 'Ann Lee does not regret founding Acme.'],
  ['founded', 'Ann Lee not only founded Acme but ran it.'],
  ['founded', 'Ann Lee did not found Acme until 2001.'],
  ['founded', 'Ann Lee did not found Acme alone.'],
  ['founded', "Ann Lee did not found Acme's rival."],
  ['founded', "Ann Lee's brother did not found Acme."],
  ['founded', 'Ann Lee would not have founded Acme without Bo.'],
  ['founded', 'Had Ann Lee not founded Acme, Bo would have.'],
  ['founded', 'Nobody denies that Ann Lee founded Acme.'],
  ['works for', 'Ann Lee never left Acme.'],
  ['worked for', 'Ann Lee no longer works for Acme.'],
  ['did not found', 'Ann Lee did not found Acme.'],
])('leaves "%s" alone where its text denies something else: %s', async (predicate, text) => {
  expect(await withText(predicate, text)).toEqual([predicate, []]);
});
