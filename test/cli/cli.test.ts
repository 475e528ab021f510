import { exec, execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { promisify } from 'node:util';
import { writeXlsx } from 'hucre/xlsx';
import { Api, csv, HEADER } from '../support/api.js';
import { commandLine } from '../support/cli.js';
import { ONTOLOGY, worksFor } from '../support/staff.js';

const api = await Api.start({}, { isFirstStart: true });
const { folder, url, output } = api.server;

const vouchgraph = commandLine(folder, { VOUCHGRAPH_DATA_DIR: folder, VOUCHGRAPH_URL: url });

async function json(args, settings?) {
  const { code, stdout } = await vouchgraph([...args, '--json'], settings);
  return { code, data: JSON.parse(stdout) };
}

it('shows a repair, a flagged answer and a refusal at the first start, and never the key', () => {
  expect(output).toMatch(/A repair: +Swapped[^]*is FLAGGED[^]*NO_ANSWER/);
  expect(output).not.toContain(api.key);
});

it('prints a command that returns a verified answer with its source sentence', async () => {
  const { stdout } = await promisify(exec)(/^curl .*/m.exec(output)[0]);
  expect(JSON.parse(stdout).data.askGraph).toMatchObject({
    text: 'Mira Halvorsen',
    accepted: [{ status: 'SUPPORTED' }],
  });
  expect(stdout).toContain('in a boathouse');
});

it('builds a graph and asks it', async () => {
  writeFileSync(`${folder}/staff.csv`, `${HEADER}\nAnn,person,works for,Orvane,company\nBo,,,,\n`);
  expect(await vouchgraph(['build', 'staff', './staff.csv'])).toEqual({
    code: 0,
    stdout: 'Created the graph "staff".\nVersion 1. Triples: 1. Obeying the ontology: 1.\n',
    stderr: expect.stringMatching(/commit +█+ 1\/1[^]*staff.csv: Line 3 was left out/),
  });
  expect(await vouchgraph(['ask', 'staff', 'Who works for Orvane?'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Ann\n\nSUPPORTED Ann[^]*\(staff.csv\)/),
  });
  expect(await vouchgraph(['ask', 'staff', 'Who', 'is', 'Zed?'])).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/^No answer\./),
  });
  expect(await vouchgraph(['build', 'staff', '--remove', 'other.csv'])).toMatchObject({
    code: 4,
    stderr: expect.stringContaining('The build failed.'),
  });
});

it.each([
  [['ask', 'nope', 'Who?'], {}, /There is no graph called "nope"/, 2],
  [['ask', 'sample', 'Who?'], { VOUCHGRAPH_ADMIN_KEY: 'wrong' }, /The key is missing or wrong/],
  [['ask', 'sample', 'Who?'], { VOUCHGRAPH_URL: 'ftp://x' }, /VOUCHGRAPH_URL cannot be used/],
  [['build', 'sample', 'missing.csv'], {}, /"missing.csv" cannot be opened/, 2],
  [['diff', 'sample', '7'], {}, /has no version 7/, 2],
  [['verify', 'sample', '-a', 'Ann'], {}, /needs the --question/, 2],
  [['serve'], { PORT: 'eighty' }, /PORT "eighty" cannot be used: give a number/],
  [['serve'], { VOUCHGRAPH_LLM: 'gpt' }, /VOUCHGRAPH_LLM "gpt" cannot be used: give provider:model/],
  [['serve'], { VOUCHGRAPH_DATA_DIR: 'admin-key' }, /data folder cannot be used/],
  [['serve'], { VOUCHGRAPH_LLM: 'groq:llama' }, /npm install @langchain\/groq/],
  [['serve'], {}, /Another Vouchgraph is using/],
  [['serve'], { VOUCHGRAPH_DATA_DIR: 'second', PORT: new URL(url).port }, /cannot listen.*Set PORT/],
  [['worker'], {}, /Set VOUCHGRAPH_DATABASE_URL/],
  [['serve'], { VOUCHGRAPH_DATABASE_URL: 'postgres://127.0.0.1/none' }, /Set VOUCHGRAPH_ADMIN_KEY/],
  [['serve'], { VOUCHGRAPH_JWT_ISSUER: 'us' }, /VOUCHGRAPH_JWKS_URL is missing/],
  [['serve'], { VOUCHGRAPH_CORS_ORIGINS: '*' }, /VOUCHGRAPH_CORS_ORIGINS.*give origins/],
])('fails in one line for %j with %j', async (...[args, settings, message, exit = 1]) => {
  const { code, stderr } = await vouchgraph(args, settings);
  expect([code, stderr.trimEnd().split('\n')]).toEqual([exit, [expect.stringMatching(message)]]);
});

it('estimates a build without starting it, and refuses a budget that is no number', async () => {
  writeFileSync(`${folder}/note.txt`, 'Ann founded Orvane.');
  expect(await vouchgraph(['build', 'sample', 'note.txt', '--estimate'])).toMatchObject({
    code: 0,
    stdout: 'Passages to extract: 0 of 0.\n',
    stderr: expect.stringContaining('needs a chat model'),
  });
  expect((await api.graph('sample', 'builds { totalCount }')).builds.totalCount).toBe(1);
  expect(await vouchgraph(['build', 'sample', 'note.txt', '--budget', 'lots'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('whole number'),
  });
});

it('changes nothing by an estimate', async () => {
  writeFileSync(`${folder}/one.csv`, 'name,city\nAnn,Rome');
  const estimate = (...more) =>
    vouchgraph(['build', 'guessed', 'one.csv', '--estimate', '--guidance', 'People.', ...more]);
  expect([(await estimate()).code, (await estimate('--sync')).code]).toEqual([0, 0]);
  expect(await api.graph('guessed', 'id')).toBeNull();
  await vouchgraph(['build', 'guessed', 'one.csv', '-o', 'none']);
  expect((await estimate()).code).toBe(0);
  expect(await api.graph('guessed', 'guidance head { number }')).toEqual({ guidance: '', head: { number: 1 } });
});

it("refuses an ontology that it cannot honour, and takes the graph's own again", async () => {
  writeFileSync(`${folder}/two.csv`, 'name,city\nBo,Oslo');
  const build = async (...more) => (await vouchgraph(['build', 'settled', 'two.csv', ...more])).code;
  expect([await build('-o', 'none', '-o', 'own.ttl'), await api.graph('settled', 'id')]).toEqual([2, null]);
  expect([await build(), await build('-o', 'general'), await build('-o', 'none', '--guidance', 'x')]).toEqual([
    0, 0, 2,
  ]);
  expect(await api.graph('settled', 'guidance')).toEqual({ guidance: '' });
});

it('exits with 4 when a file was left out, and for a lost sheet says that a workbook was read in part', async () => {
  const rows = [
    ['name', 'city'],
    ['Ann', 'Rome'],
  ];
  const sheets = [
    { name: 'Staff', rows },
    {
      name: 'Sales',
      rows: [
        ['name', '2020'],
        ['Ann', '5'],
      ],
    },
  ];
  writeFileSync(`${folder}/book.xlsx`, await writeXlsx({ sheets }));
  writeFileSync(`${folder}/sound.csv`, 'name,city\nBo,Oslo');
  writeFileSync(`${folder}/broken.csv`, 'name,city\nCy,"Bonn');
  const build = async (graph, ...more) => (await vouchgraph(['build', graph, '-o', 'none', ...more])).code;
  expect(await build('partial', 'sound.csv', 'broken.csv')).toBe(4);
  expect([await build('partial', 'book.xlsx'), await build('strict', 'book.xlsx', '--strict')]).toEqual([0, 4]);
  expect((await vouchgraph(['sources', 'partial'])).stdout).toMatch(/book.xlsx +in part\nsound.csv +in full\n$/);
});

it('discards drafts only with --yes', async () => {
  const graph = await api.createGraph({ ontology: 'NONE', review: true });
  await api.build(graph, { sources: [csv('a.csv', worksFor('Ann', 'Orvane'))] });
  const discard = async (...more) => [
    (await vouchgraph(['drafts', graph, 'discard', ...more])).code,
    (await api.graph(graph, 'head { number }')).head.number,
  ];
  expect([await discard(), await discard('--yes')]).toEqual([
    [2, 1],
    [0, 0],
  ]);
});

it('mirrors a folder, and keeps the last good revision of a file that breaks', async () => {
  const put = (name, text) => writeFileSync(`${folder}/docs/${name}`, text);
  mkdirSync(`${folder}/docs/old [2020]`, { recursive: true });
  put('a.csv', 'name,city\nAnn,Rome');
  put('old [2020]/b.ttl', '<e:Bo> <e:likes> <e:Tea> .');
  for (const name of ['photo.png', '.hidden.csv', '~$a.docx']) put(name, 'x');
  const sync = () => vouchgraph(['build', 'mirror', 'docs', '--sync', '-o', 'none']);
  expect((await sync()).stderr).toContain('Skipped, in no format that can be read: "docs/photo.png".');
  expect(await api.triples('mirror')).toEqual(['Ann | city | Rome', 'Bo | likes | Tea']);
  expect(await sync()).toMatchObject({ code: 0, stdout: 'New: 0. Changed: 0. Removed: 0. Unchanged: 2.\n' });

  put('a.csv', 'name,city\nAnn,"Oslo');
  put('c.csv', 'name,city\nCy,Bonn');
  rmSync(`${folder}/docs/old [2020]`, { recursive: true });
  expect((await sync()).stderr).toMatch(/"docs.a.csv" could not be read/);
  expect(await api.triples('mirror')).toEqual(['Ann | city | Rome', 'Cy | city | Bonn']);

  expect((await vouchgraph(['build', 'mirror', 'doc', '--sync'])).stderr).toMatch(/"doc" cannot be opened/);
  await vouchgraph(['build', 'globbed', 'docs/**/c.*', '-o', 'none']);
  expect(await api.triples('globbed')).toEqual(['Cy | city | Bonn']);
});

it('exports a graph, and scores its patterns', async () => {
  expect((await vouchgraph(['export', 'sample', 'csv'])).stdout).toContain(
    'Orvane Robotics,company,founded by,Mira Halvorsen',
  );
  expect(await vouchgraph(['export', 'sample', 'xls'])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/Choose from turtle/),
  });
  writeFileSync(
    `${folder}/p.jsonl`,
    '{"triples":[["?a","founded by","?b"],["?b","place of birth","?c"]]}\n{"triples":[["?a","P39","?b"]]}',
  );
  expect((await vouchgraph(['patterns', 'sample', 'p.jsonl'])).stdout).toMatch(/p.jsonl +2 +1 /);
});

it('gives scripts JSON, for errors too', async () => {
  expect((await json(['graphs'])).data).toContainEqual(expect.objectContaining({ name: 'sample' }));
  expect(await json(['sources', 'nope'])).toMatchObject({ code: 2, data: { error: { code: 'GRAPH_NOT_FOUND' } } });
  expect(await json(['ask', 'sample'])).toMatchObject({ code: 2, data: { error: { code: 'BAD_USER_INPUT' } } });
});

it('ends properly when its reader stops early', async () => {
  const listing = vouchgraph(['corrections', 'sample']);
  listing.child.stdout.destroy();
  expect(await listing).toMatchObject({ code: 0, stderr: '' });
});

it('verifies given answers', async () => {
  const answers = ['-a', 'Mira Halvorsen', '-a', 'Daniel Okafor', '-a', 'Zed\u001b[2J'];
  const { code, stdout } = await vouchgraph(['verify', 'sample', '-q', 'Who founded Orvane Robotics?', ...answers]);
  expect(stdout).toMatch(/^SUPPORTED Mira[^]*boathouse[^]*FLAGGED Daniel[^]*NOT_IN_GRAPH Zed \[2J/);
  expect(code).toBe(3);
});

it('verifies a reply from an argument, a file or standard input, and lets no unchecked text pass unasked', async () => {
  const claim = 'Mira Halvorsen founded Orvane Robotics.';
  expect(await vouchgraph(['verify', 'sample', claim])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^SUPPORTED[^]*boathouse[^]*Verified: 1 supported/),
  });
  writeFileSync(`${folder}/reply.txt`, `${claim} What a story that is!`);
  expect(await json(['verify', 'sample', '-f', 'reply.txt'])).toMatchObject({
    code: 3,
    data: { claims: [{ status: 'SUPPORTED' }, { status: 'UNCHECKED' }] },
  });
  expect((await vouchgraph(['verify', 'sample', '-f', 'reply.txt', '--allow-unchecked'])).code).toBe(0);
  expect(
    await vouchgraph(['verify', 'sample', '--allow-unchecked'], {}, 'Mira Halvorsen did not found Orvane Robotics.'),
  ).toMatchObject({ code: 3, stdout: expect.stringMatching(/^CONTRADICTED/) });
});

it('reverts a correction in a draft, shows the difference, and publishes it', async () => {
  writeFileSync(`${folder}/swapped.csv`, `${HEADER}\nAnn,person,founded by,Orvane,company`);
  await vouchgraph(['build', 'audited', 'swapped.csv']);
  await vouchgraph(['drafts', 'audited', 'on']);
  const [{ id }] = (await json(['corrections', 'audited', '--status', 'Active'])).data.nodes;
  expect((await vouchgraph(['revert', id, '-r', 'As written.'])).stdout).toMatch(/^Version 2/);
  expect((await vouchgraph(['diff', 'audited'])).stdout).toMatch(
    /^From version 1 to 2[^]*\n- Orvane \| founded by \| Ann\n[^]*\n\+ Ann \| founded by \| Orvane\n/,
  );
  expect((await vouchgraph(['versions', 'audited'])).stdout).toMatch(/\n2 .* draft\n1 .* published\n/);
  expect((await vouchgraph(['publish', 'audited'])).stdout).toBe('Readers get version 2.\n');
});

it('makes a key that works within its role until it is revoked', async () => {
  const reader = { VOUCHGRAPH_KEY: (await vouchgraph(['keys', 'create', 'shop', '--reader', 'sample'])).stdout };
  expect((await json(['graphs'], reader)).data).toMatchObject([{ name: 'sample' }]);
  expect(await json(['keys'], reader)).toMatchObject({ code: 1, data: { error: { code: 'FORBIDDEN' } } });
  await vouchgraph(['keys', 'revoke', 'shop']);
  expect((await json(['graphs'], reader)).data.error.code).toBe('UNAUTHENTICATED');
});

it('scores two versions, writes a report, and counts a question once however often it is run', async () => {
  const people = ['Ann', 'Bo', 'Cy', 'Di'];
  const staff = people.map((name) => `${name},person,works for,${name}tech,company`);
  await api.createGraph({ name: 'x' });
  await api.build('x', { sources: [csv('a.csv', ...staff.slice(1))] });
  await api.build('x', { sources: [csv('a.csv', ...staff)] });
  const rows = people.map((name) => `Who works for ${name}tech?,${name === 'Di' ? 'Di; Ed' : name}`);
  writeFileSync(`${folder}/q.csv`, ['question,answer', ...rows, '<b>Who</b> is Zed?,'].join('\n'));

  const { code, data } = await json(['eval', 'x', 'q.csv', '--against', '1', '--precision', '0.6']);
  expect([data, data.against].map(({ results }) => results.map(({ grade }) => grade))).toEqual([
    ['RIGHT', 'RIGHT', 'RIGHT', 'WRONG', 'RIGHTLY_REFUSED'],
    ['REFUSED', 'RIGHT', 'RIGHT', 'WRONG', 'RIGHTLY_REFUSED'],
  ]);
  expect([code, data.verifier]).toMatchObject([0, { targetPrecision: 0.6, marks: 3 }]);
  const page = readFileSync(`${folder}/q.report.html`, 'utf8');
  expect(page).toMatch(/<svg[^]*1 better, 0 worse[^]*Missing: Ed[^]*&lt;b&gt;Who/);

  expect(await vouchgraph(['eval', 'x', 'q.csv', '--no-report', '--precision', '75%'])).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/Accuracy +80%/),
    stderr: expect.stringContaining('going by 3 marks'),
  });
});

it('reads a long computed list to its end, and shows where sources disagree', async () => {
  const people = Array.from({ length: 1001 }, (_, at) => `P${at}`);
  const born = (name, city) => csv(name, `P0,person,born in,${city},city`);
  const all = csv('all.csv', ...people.map((name) => worksFor(name, 'Orvane')));
  const graph = await api.createGraph({ ontologyFiles: [ONTOLOGY] });
  await api.build(graph, { sources: [all, born('a.csv', 'Oslo'), born('b.csv', 'Rome')] });
  const questions = [
    { question: 'List all persons.', answer: people },
    { question: 'List all persons.', answer: people.slice(1), 'only sources': 'all.csv' },
    { question: 'How many firms are there?', answer: 'one' },
  ];
  writeFileSync(`${folder}/q.json`, JSON.stringify(questions));
  expect((await json(['eval', graph, 'q.json', '--no-report'])).data.results).toMatchObject([
    { grade: 'RIGHT' },
    { grade: 'WRONG', extra: ['P0'] },
    { grade: 'RIGHT' },
  ]);
  expect((await json(['ask', graph, 'List all persons.'])).data.accepted).toHaveLength(1001);
  expect(await vouchgraph(['ask', graph, 'Where was P0 born?'])).toMatchObject({
    code: 3,
    stdout: expect.stringMatching(/DISPUTED P0[^]*\(a.csv\)[^]*\(b.csv\)/),
  });
});

it('examines a running server, and downloads no model', async () => {
  const asked = [];
  const hub = createServer((request, response) => response.end(void asked.push(request.method)));
  await once(hub.listen(0, '127.0.0.1'), 'listening');
  const { code, data } = await json(['doctor'], {
    HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}`,
    VOUCHGRAPH_LLM: 'local:some/model',
    VOUCHGRAPH_COLOUR: 'red',
  }).finally(() => hub.close());
  expect(data.map(({ check, status }) => `${check} ${status}`).join()).toBe(
    'settings NOTE,database OK,server OK,verifier OK,readers OK,chat model NOTE',
  );
  expect([code, asked]).toEqual([0, ['HEAD']]);
});

it('backs up, restores and checks', async () => {
  expect(await vouchgraph(['backup', 'all.backup'])).toMatchObject({ code: 0, stdout: 'Wrote all.backup.\n' });
  expect(await vouchgraph(['restore', 'all.backup'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--replace'),
  });
  expect(await vouchgraph(['restore', 'none.backup'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no file'),
  });
  expect((await vouchgraph(['restore', 'all.backup', '--replace'])).stdout).toMatch(/^Restored \d+ graphs/);
  expect(await vouchgraph(['check', 'sample'])).toMatchObject({ code: 0, stdout: 'sample: 2 versions, sound.\n' });
});

it('fetches the models ahead', async () => {
  expect(await vouchgraph(['fetch-models'], { VOUCHGRAPH_LLM: 'none' })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('The models are in'),
  });
});

it("logs a fault's type and place, and not its words", async () => {
  const script =
    "import { log } from './dist/runtime/log.js'; log.error('Failed', new TypeError(['SELECT', '    at Plugh'].join('\\n')))";
  const { stderr } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', script]);
  expect(JSON.parse(stderr)).toMatchObject({
    level: 'error',
    msg: 'Failed',
    error: { type: 'TypeError', frames: expect.arrayContaining([expect.stringContaining('eval')]) },
  });
  expect(stderr).not.toMatch(/SELECT|Plugh/);
});
