import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { openVouchgraph, UserError } from '../../src/library/index.js';
import { packagePath } from '../../src/runtime/package-path.js';
import { csv, until } from '../support/api.js';
import { chatServer, document, faithful, never } from '../support/chat-server.js';
import { ONTOLOGY, STAFF } from '../support/staff.js';

const chat = await chatServer();
const HOSTED = { VOUCHGRAPH_LLM: 'openai:scripted', VOUCHGRAPH_LLM_URL: `${chat.url}/v1` };
const vouchgraph = await openVouchgraph({ VOUCHGRAPH_LLM: 'none' });
const folder = mkdtempSync(join(tmpdir(), 'vouchgraph-library-'));
afterAll(() => (rmSync(folder, { recursive: true }), vouchgraph.close()));

const say = ({ subject, predicate, object }) => `${subject.label} | ${predicate.label} | ${object.label}`;

it('reads a folder, without taking its ontology for a source', async () => {
  for (const { name, text } of [ONTOLOGY, STAFF, { name: 'photo.png', text: 'x' }])
    writeFileSync(join(folder, name), text);
  const graph = await vouchgraph.build([folder], { ontology: [join(folder, ONTOLOGY.name)] });
  expect(graph.triples.map(say)).toEqual([
    'Ann | works for | Orvane',
    'Bo | works for | Tessel',
    'Ann | born in | Oslo',
  ]);
  expect(graph.triples[1].corrections).toEqual([expect.objectContaining({ action: 'SWAP', actor: 'reversed' })]);
  expect(graph.problems.map(({ source, code }) => [basename(source), code])).toEqual([
    ['photo.png', 'UNSUPPORTED_FORMAT'],
  ]);
});

it('makes problems of the files that it cannot read', async () => {
  const graph = await vouchgraph.build([STAFF, document('Ann'), { name: 'a.pdf', bytes: new Uint8Array() }]);
  expect(graph.triples).toHaveLength(3);
  expect(graph.problems.map(({ source, code }) => [source, code])).toEqual([
    ['a.md', 'NO_CHAT_MODEL'],
    ['a.pdf', 'UNREADABLE_SOURCE'],
  ]);
});

it.each([
  { name: 'no sources', sources: [], code: 'NOTHING_READ' },
  { name: 'only prose, with no chat model', sources: [document('Ann')], code: 'NOTHING_READ' },
  { name: 'a missing file', sources: [join(folder, 'missing.csv')], code: 'BAD_USER_INPUT' },
  { name: 'two files of one name', sources: [STAFF, csv(STAFF.name)], code: 'BAD_USER_INPUT' },
  { name: 'an unknown ontology', options: { ontology: 'company.owl' }, code: 'BAD_USER_INPUT' },
  { name: 'a broken ontology', options: { ontology: [{ name: 'a.ttl', text: '<' }] }, code: 'INVALID_ONTOLOGY' },
  { name: 'long guidance', options: { guidance: 'a'.repeat(2001) }, code: 'LIMIT_EXCEEDED' },
])('refuses $name', async ({ sources = [STAFF], options, code }) => {
  const error = await vouchgraph.build(sources, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.code).toBe(code);
});

it("asks and verifies against given triples, and puts the caller's objects in the paths", async () => {
  const triples = [
    { subject: 'Dune', predicate: 'publisher', object: 'Chilton Books' },
    { subject: 'Dune', predicate: 'author', object: 'Frank Herbert' },
  ];
  const given = await vouchgraph.fromTriples(triples);
  const verdicts = await given.verify('Who wrote Dune?', ['Frank Herbert', 'Chilton Books', 'Ann']);
  expect(verdicts.map(({ status }) => status)).toEqual(['SUPPORTED', 'FLAGGED', 'NOT_IN_GRAPH']);
  expect(verdicts[0].paths[0][0].triple).toBe(triples[1]);
  expect(await given.ask('Who wrote Dune?')).toMatchObject({ outcome: 'ANSWERED', text: 'Frank Herbert' });
  await expect(given.ask(' ')).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
  await expect(given.ask('Who wrote Dune?', { maxRounds: 11 })).rejects.toMatchObject({ code: 'BAD_USER_INPUT' });
  await expect(given.ask('Who wrote Dune?', { proposer: 'LLM' })).rejects.toMatchObject({ code: 'NO_CHAT_MODEL' });
});

it('stops calling a chat model that keeps failing, and cancels a build when it is closed', async () => {
  const hosted = await openVouchgraph({ ...HOSTED, VOUCHGRAPH_LLM_CONCURRENCY: '1' });
  try {
    chat.script = (prompt) => (prompt.includes('Ann founded') ? faithful(prompt) : { status: 400 });
    const graph = await hosted.build([document('Ann', 'Bo', 'Cy', 'Di', 'Ed', 'Flo', 'Gus', 'Hal')]);
    expect(graph.triples).toHaveLength(1);
    expect(graph.problems.map(({ code }) => code)).toEqual(Array(7).fill('CHAT_MODEL_FAILED'));
    expect(chat.prompts).toHaveLength(6);

    chat.script = never;
    const building = hosted.build([STAFF, document('Ann')]).catch(({ message }) => message);
    await until(() => chat.open > 0);
    await hosted.close();
    expect(await building).toMatch(/closed/);
    await expect(graph.ask('Who founded Annco?')).rejects.toThrow(/closed/);
  } finally {
    await hosted.close();
  }
});

it("loads no server or database, ignores the host's PORT, and lets the process end", async () => {
  const hook = `export async function resolve(specifier, context, next) {
    if (/prisma|pglite|^pg|express|graphql/.test(specifier)) throw new Error('Loaded ' + specifier);
    return next(specifier, context);
  }`;
  const program = `
    (await import('node:module')).register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
    const vouchgraph = await (await import('vouchgraph')).openVouchgraph();
    const graph = await vouchgraph.build(['examples/sample']);
    console.log((await graph.ask('Who founded Orvane Robotics?')).text);
    await vouchgraph.close();
    await import('express').catch(({ message }) => console.log(message));`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', program], {
    cwd: packagePath('.'),
    env: { ...process.env, PORT: 'a pipe', VOUCHGRAPH_LLM: '' },
    timeout: 100_000,
  });
  expect(stdout).toBe('Mira Halvorsen\nLoaded express\n');
});
