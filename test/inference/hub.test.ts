import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname } from 'node:path';
import { newFolder } from '../../bench/server.js';
import { Hub } from '../../src/inference/hub.js';

let requests = 0;
const server = createServer(({ url }, response) => {
  requests++;
  if (url.endsWith('missing')) return void response.writeHead(404).end();
  response
    .writeHead(200, { 'content-length': 6 })
    .write('abc', () => (url.endsWith('cut') ? response.destroy() : response.end('def')));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const settings = { endpoint: `http://127.0.0.1:${server.address().port}`, folder: newFolder() };
afterAll(() => {
  server.close().closeAllConnections();
  rmSync(settings.folder, { recursive: true });
});

const file = (path) => ({ repository: 'owner/model', revision: path, path });

it('downloads a file once, and tells its size first', async () => {
  const progress = [];
  const hub = new Hub(settings, (_name, done, total) => progress.push([done, total]));
  await hub.fetch(file('whole'));
  expect(readFileSync(await hub.fetch(file('whole')), 'utf8')).toBe('abcdef');
  expect([requests, progress[0], progress.at(-1)]).toEqual([1, [0, 6], [6, 6]]);
});

it.each(['missing', 'cut'])('says what to do about a file that is %s, and keeps no part of it', async (path) => {
  const hub = new Hub(settings);
  await expect(hub.fetch(file(path))).rejects.toThrow(new RegExp(`HF_ENDPOINT.*save it as ${hub.pathOf(file(path))}`));
  expect(readdirSync(dirname(hub.pathOf(file(path))))).toEqual([]);
});
