import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { until } from '../support/api.js';
import { chatServer, document, faithful, never } from '../support/chat-server.js';
import { commandLine } from '../support/cli.js';

const chat = await chatServer();
const folder = mkdtempSync(join(tmpdir(), 'vouchgraph-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

const vouchgraph = commandLine(folder, {
  VOUCHGRAPH_DATA_DIR: 'data',
  VOUCHGRAPH_URL: '',
  VOUCHGRAPH_LLM: 'openai:large',
  VOUCHGRAPH_LLM_URL: `${chat.url}/v1`,
  VOUCHGRAPH_LLM_CONCURRENCY: '1',
});

it('makes no data folder for a command that only reads', async () => {
  expect(await vouchgraph(['ask', 'staff', 'Who?'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('There are no graphs in'),
  });
  expect(readdirSync(folder)).toEqual([]);
});

it('builds with no server, takes turns at the folder, and loses nothing to Ctrl-C', async () => {
  writeFileSync(`${folder}/a.md`, document('Ann', 'Bo').text);
  chat.script = (prompt) => (chat.prompts.length === 1 ? faithful(prompt) : never());
  const building = vouchgraph(['build', 'staff', 'a.md', '-o', 'none']);
  await until(() => chat.prompts.length === 2);

  const listing = vouchgraph(['builds', 'staff', '--json']);
  await new Promise((waits) => listing.child.stderr.on('data', (text) => /^Waiting/.test(text) && waits(text)));
  building.child.kill('SIGINT');
  const [interrupted, [build]] = [await building, JSON.parse((await listing).stdout)];
  expect(interrupted).toMatchObject({ code: 130, stderr: expect.stringContaining(`vouchgraph resume ${build.id}`) });
  expect([build.status, chat.prompts.length]).toEqual(['RUNNING', 2]);

  chat.script = faithful;
  expect(await vouchgraph(['resume', build.id])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Version 1. Triples: 2.'),
  });
  expect(chat.prompts.filter((prompt) => prompt === chat.prompts[0])).toHaveLength(1);
});

it("examines a closed folder, and hides the key in a provider's error", async () => {
  chat.script = () => ({ status: 401 });
  // The scripted error has this word.
  const { code, stdout } = await vouchgraph(['doctor'], { OPENAI_API_KEY: 'loaded' });
  expect(stdout).toMatch(/OK +database .* holds 2 graphs/);
  expect(stdout).toMatch(/FAULT +chat model .*401 the model is not \[hidden\].*the provider's key/);
  expect([code, chat.prompts]).toEqual([1, ['Say OK.']]);
});
