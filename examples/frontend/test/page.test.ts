import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { after, before, it } from 'node:test';
import { build, preview } from 'vite';
import { launchChromium } from '../../../bench/browser.js';
import { ServerProcess } from '../../../bench/server.js';
import { compose, subgraphsAt } from '../../supergraph/src/compose.js';
import { startGateway } from '../../supergraph/src/gateway.js';
import { listen } from '../../supergraph/src/listen.js';

const closers = [];
let vouchgraph, page, pageUrl, key;
/** What befalls each of the next subscriptions, between the gateway and Vouchgraph. */
const faults = [];
const cursors = [];
const pageErrors = [];

async function relay(request, response) {
  const { method, headers } = request;
  const url = new URL(request.url, vouchgraph.url);
  const body = method === 'POST' ? Buffer.concat(await request.toArray()) : undefined;
  const reply = await fetch(url, { method, headers, body });
  const text = await reply.text();
  const isStream = reply.headers.get('content-type').startsWith('text/event-stream');
  response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type') });
  if (isStream) cursors.push(JSON.parse(url.searchParams.get('variables')).after);
  const fault = isStream && faults.shift();
  if (fault) fault(response, /event: next\n.*\n\n/.exec(text)[0]);
  else response.end(text);
}

before(async () => {
  vouchgraph = await ServerProcess.start();
  closers.push(() => vouchgraph.remove());
  const { createApiKey } = await vouchgraph.client.request(
    'mutation { createApiKey(input: { name: "page", grants: [{ graph: "sample", role: READER }] }) { secret } }',
  );
  key = createApiKey.secret;
  const between = await listen(relay);
  // The page asks for no notes, so that subgraph is never called.
  const gateway = await startGateway(compose(subgraphsAt(between.url, between.url), ['editor', 'admin']));
  closers.push(between.close, gateway.close);

  Object.assign(process.env, { VOUCHGRAPH_KEY: key, GATEWAY_URL: gateway.url });
  await build({ logLevel: 'error' });
  const site = await preview({ preview: { port: 0 } });
  closers.push(() => site.close());
  [pageUrl] = site.resolvedUrls.local;
  const browser = await launchChromium();
  closers.push(() => browser.close());
  page = await browser.newPage();
  page.on('pageerror', (error) => pageErrors.push(error));
});

after(async () => {
  for (const close of closers.reverse()) await close();
  assert.deepEqual(pageErrors, []);
});

async function ask(question) {
  await page.goto(pageUrl);
  await page.getByRole('option').waitFor({ state: 'attached' });
  await page.getByLabel('Question').fill(question);
  await page.getByRole('button').click();
}

const answer = () => page.getByRole('article').innerText();
const rounds = () => page.getByRole('heading', { name: /^Round/ }).allInnerTexts();
const BORN = 'Where was the founder of Orvane Robotics born?';

it('shows the verdict, risk, version and quotes, also after a reload', async () => {
  await ask(BORN);
  const shown = await answer();
  assert.match(shown, /^Verified answer\n.*\(version 1\)\s+Tromsø\n/);
  assert.match(shown, /Mira Halvorsen was born in Tromsø on 4 May 1979\. companies\.csv/);
  assert.match(await page.locator('section').first().innerText(), /SUPPORTED Tromsø risk 0\.0\d/);
  await page.reload();
  assert.equal(await answer(), shown);
});

it('catches up from its cursor when a stream breaks or ends early', async () => {
  await ask(BORN);
  const whole = [await answer(), await rounds()];
  faults.push(
    (response, first) => response.write(first, () => setTimeout(() => response.destroy(), 200)),
    (response) => response.end(),
  );
  cursors.length = 0;
  await ask(BORN);
  await page.getByText('Reconnecting…').waitFor();
  assert.deepEqual([await answer(), await rounds()], whole);
  assert.deepEqual(cursors.map(Boolean), [false, true, true]);
});

it('says why it refuses, and shows markup as text', async () => {
  await ask('Who founded <b>Zzyzx</b>?');
  assert.match(await answer(), /^No verified answer\nWho founded <b>Zzyzx<\/b>\? \(version 1\)\s+\S/);
});

it('ends the wait on an error that no retry cures', async () => {
  await page.goto(`${pageUrl}?answer=absent`);
  assert.match(await page.getByRole('alert').innerText(), /^There is no answer "absent"/);
  assert.equal(await page.getByRole('status').count(), 0);
});

it('keeps the key out of the bundle', () => {
  const files = readdirSync('dist', { recursive: true }).filter((path) => /\.(js|html|css)$/.test(path));
  assert.ok(files.some((path) => path.endsWith('.js')));
  for (const path of files) assert.ok(!readFileSync(`dist/${path}`, 'utf8').includes(key), path);
});
