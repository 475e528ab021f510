import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { packagePath } from '../../src/runtime/package-path.js';
import { csvLine } from '../../src/runtime/spreadsheet.js';
import type { File } from '../operations.js';
import { newDatabase, Postgres } from '../postgres.js';
import { ServerProcess } from '../server.js';
import { checked, tableOf, type Operation, type Table } from './operation.js';
import { onSide, patternOf } from './reads.js';
import { backupOf } from './routes.js';
import { newName, reason, type Fact, type Scene } from './scene.js';

type Words = (scene: Scene, fact: Fact) => string[] | Promise<string[]>;

const MAIN = packagePath('dist/main.js');
const [NOT_VERIFIED, PAUSED] = [3, 5];

const settingsOf = ({ url, key, folder }: ServerProcess): Record<string, string> => ({
  VOUCHGRAPH_URL: url,
  VOUCHGRAPH_KEY: key,
  VOUCHGRAPH_DATA_DIR: folder,
  VOUCHGRAPH_LLM: 'none',
});

/** Returns its output. It runs in the data folder, so its files go with that. */
export async function vouchgraph(server: ServerProcess, words: string[], more: object = {}): Promise<string> {
  const options = { cwd: server.folder, env: { ...process.env, ...settingsOf(server), ...more } };
  return (await promisify(execFile)(process.execPath, [MAIN, ...words], options)).stdout;
}

/** `results` has the outcome of each exit code that is no failure. */
const command =
  (wordsOf: Words, results: Record<number, unknown> = {}): Operation =>
  async (scene, fact) => {
    const words = await wordsOf(scene, fact);
    return () =>
      vouchgraph(scene.server, words).then(
        () => results[0],
        (error: { code: number }) => results[error.code] ?? Promise.reject(error),
      );
  };

const commands = (rows: Record<string, Words>): Table => tableOf(rows, (words) => command(words));

const asking = (words: Words): Operation => command(words, { 0: true, [NOT_VERIFIED]: false });

function written({ server }: Scene, { name, text }: File): string {
  writeFileSync(join(server.folder, name), text);
  return name;
}

function questionsFile(scene: Scene): string {
  const facts = Array.from({ length: 10 }, () => scene.fact());
  const rows = [['question', 'answer'], ...facts.map(({ question, object }) => [question, object])];
  return written(scene, { name: 'questions.csv', text: rows.map(csvLine).join('') });
}

async function database(scene: Scene): Promise<Record<string, string>> {
  const postgres = await Postgres.start();
  scene.cleanups.push(() => postgres.remove());
  return newDatabase(postgres.url);
}

export const READING_COMMANDS: Table = {
  'vouchgraph ask': asking(({ graph }, { question }) => ['ask', graph, question]),
  'vouchgraph verify': asking(({ graph }, { claim }) => ['verify', graph, claim]),
  ...commands({
    'vouchgraph help': () => ['help'],
    'vouchgraph graphs': () => ['graphs'],
    'vouchgraph sources': ({ graph }) => ['sources', graph],
    'vouchgraph versions': ({ graph }) => ['versions', graph],
    'vouchgraph builds': ({ graph }) => ['builds', graph],
    'vouchgraph corrections': ({ graph }) => ['corrections', graph],
    'vouchgraph diff': ({ graph }) => ['diff', graph, '1', '2'],
    'vouchgraph threshold': ({ graph }) => ['threshold', graph],
    'vouchgraph eval: ten questions': (scene) => ['eval', scene.graph, questionsFile(scene)],
    'vouchgraph patterns': (scene, fact) => [
      'patterns',
      scene.graph,
      written(scene, { name: 'patterns.jsonl', text: JSON.stringify({ triples: patternOf(fact) }) }),
    ],
    'vouchgraph keys, vouchgraph keys list': () => ['keys', 'list'],
    'vouchgraph doctor': () => ['doctor'],
    'vouchgraph fetch-models: all downloaded': () => ['fetch-models'],
  }),
  'vouchgraph mcp: start and one call': (scene) => async () => {
    const [client, env] = [new Client({ name: 'bench', version: '1' }), settingsOf(scene.server)];
    scene.cleanups.push(() => client.close());
    await client.connect(new StdioClientTransport({ command: process.execPath, args: [MAIN, 'mcp'], env }));
    return checked(await client.callTool({ name: 'list_graphs', arguments: {} }), scene.graph);
  },
};

export const CHANGING_COMMANDS: Table = {
  ...commands({
    'vouchgraph build: add one row': (scene) => ['build', scene.graph, written(scene, scene.file())],
    'vouchgraph revert': async (scene) => ['revert', await scene.edit(), '--reason', reason],
    'vouchgraph publish': async (scene) => ['publish', scene.graph, String(await scene.draft())],
    'vouchgraph drafts: discard': async (scene) => (await scene.draft(), ['drafts', scene.graph, 'discard', '--yes']),
    'vouchgraph keys create': ({ graph }) => ['keys', 'create', newName().toLowerCase(), '--reader', graph],
    'vouchgraph keys revoke': async (scene) => ['keys', 'revoke', await scene.create('ApiKey')],
  }),
  'vouchgraph resume: side graph': onSide(command(async (scene) => ['resume', await scene.halted('PAUSED')])),
  'vouchgraph cancel: side graph': onSide(command(async (scene) => ['cancel', await scene.halted('PAUSED')])),
  'vouchgraph retry: side graph, until it pauses again': onSide(
    command(async (scene) => ['retry', await scene.halted('CANCELLED')], { [PAUSED]: 'paused' }),
  ),
};

export const WHOLE_COMMANDS: Table = {
  ...commands({
    'vouchgraph export: turtle': ({ graph }) => ['export', graph, 'turtle', '--output', 'graph.ttl'],
    'vouchgraph check': ({ graph }) => ['check', graph],
    'vouchgraph rollback': ({ graph }) => ['rollback', graph, '3'],
    'vouchgraph backup': () => ['backup', 'other.backup'],
    'vouchgraph restore': async (scene) => ['restore', await backupOf(scene), '--replace'],
    'vouchgraph delete: an empty graph beside it': async (scene) => ['delete', await scene.create('Graph'), '--yes'],
  }),
  'vouchgraph worker: start on an empty database': async (scene) => {
    const settings = await database(scene);
    return async () => {
      const worker = await ServerProcess.start(settings, undefined, ['worker']);
      scene.cleanups.push(() => worker.remove());
    };
  },
  'vouchgraph move': async (scene) => {
    const settings = await database(scene);
    await scene.server.stop();
    scene.cleanups.push(async () => (scene.server = await scene.server.restart()));
    return async () => checked(await vouchgraph(scene.server, ['move'], settings), /moved: [1-9]/);
  },
  'vouchgraph serve: start and first read': async (scene) => {
    await scene.server.stop();
    return async () => {
      scene.server = await scene.server.restart();
      return checked(await scene.size(), /^[1-9]/);
    };
  },
};
