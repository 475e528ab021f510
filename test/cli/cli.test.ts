import { exec, execFile } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { Api, HEADER } from '../support/api.js';

const api = await Api.start();
const { folder, url, output } = api.server;

function vouchgraph(args, settings = {}) {
  const env = {
    ...process.env,
    VOUCHGRAPH_DATA_DIR: folder,
    VOUCHGRAPH_URL: url,
    VOUCHGRAPH_ADMIN_KEY: '',
    ...settings,
  };
  return new Promise((done) => {
    execFile(process.execPath, [resolve('dist/main.js'), ...args], { env, cwd: folder }, (error, stdout, stderr) =>
      done({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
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
    code: 2,
    stdout: expect.stringMatching(/^No answer\./),
  });
  expect(await vouchgraph(['build', 'staff', '--remove', 'other.csv'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('The build failed.'),
  });
});

it.each([
  [['ask', 'nope', 'Who?'], {}, /There is no graph called "nope"/],
  [['ask', 'sample', 'Who?'], { VOUCHGRAPH_ADMIN_KEY: 'wrong' }, /The key is missing or wrong/],
  [['ask', 'sample', 'Who?'], { VOUCHGRAPH_URL: 'ftp://x' }, /VOUCHGRAPH_URL cannot be used/],
  [['build', 'sample', 'missing.csv'], {}, /"missing.csv" cannot be opened/],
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
])('fails in one line for %j with %j', async (args, settings, message) => {
  const { code, stderr } = await vouchgraph(args, settings);
  expect([code, stderr.trimEnd().split('\n')]).toEqual([1, [expect.stringMatching(message)]]);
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
    code: 1,
    stderr: expect.stringContaining('whole number'),
  });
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
    code: 1,
    stderr: expect.stringMatching(/Choose from turtle/),
  });
  writeFileSync(
    `${folder}/p.jsonl`,
    '{"triples":[["?a","founded by","?b"],["?b","place of birth","?c"]]}\n{"triples":[["?a","P39","?b"]]}',
  );
  expect((await vouchgraph(['patterns', 'sample', 'p.jsonl'])).stdout).toMatch(/p.jsonl +│ 2 +│ 1 /);
});

it('backs up, restores and checks', async () => {
  expect(await vouchgraph(['backup', 'all.backup'])).toMatchObject({ code: 0, stdout: 'Wrote all.backup.\n' });
  expect(await vouchgraph(['restore', 'all.backup'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--replace'),
  });
  expect(await vouchgraph(['restore', 'none.backup'])).toMatchObject({
    code: 1,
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
