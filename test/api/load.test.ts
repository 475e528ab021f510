import { once } from 'node:events';
import { request } from 'node:http';
import express from 'express';
import { admitted, Load } from '../../src/api/limits/load.js';

const MB = 2 ** 20;
const load = new Load({ requestsPerMinute: 1000, requestsAtOnce: 10 });
const server = express()
  .use((_request, response, next) => ((response.locals.caller = { actor: 'a' }), next()))
  .use(
    admitted(load, 100 * MB),
    express.json({ limit: 100 * MB }),
    ({ body }, response) => void response.json(body.length),
  )
  .listen(0, '127.0.0.1');
await once(server, 'listening');
afterAll(() => void server.close().closeAllConnections());

/** In chunks, with no length stated. */
async function post(characters) {
  const sent = request({
    port: server.address().port,
    host: '127.0.0.1',
    method: 'POST',
    path: '/graphql',
    headers: { 'content-type': 'application/json' },
  });
  sent.write('["');
  sent.end(`${'a'.repeat(characters)}"]`);
  return (await once(sent, 'response'))[0].resume().statusCode;
}

it('counts a body of unknown length as it arrives, and gives the room back', async () => {
  load.grow(397 * MB);
  expect(await post(2 * MB)).toBe(200);
  await expect(post(4 * MB)).rejects.toMatchObject({ code: expect.stringMatching(/ECONNRESET|EPIPE/) });
  expect(await post(2 * MB)).toBe(200);
});
