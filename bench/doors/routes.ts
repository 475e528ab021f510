import { createWriteStream, existsSync, openAsBlob } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { EXPORTS } from '../../src/export/formats.js';
import { openIri } from '../../src/graph/terms.js';
import { checked, type Operation, type Table } from './operation.js';
import { sparqlOf } from './reads.js';
import type { Fact, Scene } from './scene.js';

const sparql =
  (drawn: (fact: Fact) => [query: string, expected: string | RegExp]): Operation =>
  ({ server, graph }, fact) => {
    const [query, expected] = drawn(fact);
    const request = { method: 'POST', body: new URLSearchParams({ query }) };
    return async () => checked(await (await server.fetch(`/graphs/${graph}/sparql`, request)).json(), expected);
  };

async function download({ server }: Scene, path: string, leastBytes: number): Promise<void> {
  let bytes = 0;
  for await (const { length } of server.client.download(path)) bytes += length;
  if (bytes < leastBytes) throw new Error(`${path} gave only ${bytes} bytes.`);
}

const backupPath = ({ server }: Scene): string => join(server.folder, 'all.backup');

const backUp = (scene: Scene): Promise<void> =>
  pipeline(scene.server.client.download('backup'), createWriteStream(backupPath(scene)));

export async function backupOf(scene: Scene): Promise<string> {
  if (!existsSync(backupPath(scene))) await backUp(scene);
  return backupPath(scene);
}

export const ROUTES: Table = {
  'GET /health': (scene) => () => download(scene, 'health', 1),
  'POST /sparql: one fact': sparql((fact) => [sparqlOf(fact), fact.object]),
  'POST /sparql: a count': sparql(({ predicate }) => [
    `SELECT (COUNT(*) AS ?n) { ?s <${openIri(predicate)}> ?o }`,
    /"value":"[1-9]/,
  ]),
  'POST /uploads: 1 MB': ({ server }, { claim }) => {
    const file = new Blob([claim.padEnd(1e6, claim)]);
    return () => server.client.upload(file);
  },
  'export corrections': (scene) => () => download(scene, `graphs/${scene.graph}/exports/corrections`, 200),
};

export const WHOLE_ROUTES: Table = {
  'GET /sources: the large source': async (scene) => {
    const path = await scene.find('downloadPath', 'version(number: 1) { sources { nodes { downloadPath } } }');
    return () => download(scene, path, scene.rows.length);
  },
  ...Object.fromEntries(
    [...EXPORTS.keys()].map((format): [string, Operation] => [
      `export ${format}`,
      // Shapes describe the ontology alone.
      (scene) => () =>
        download(scene, `graphs/${scene.graph}/exports/${format}`, format === 'shacl' ? 1 : scene.rows.length),
    ]),
  ),
  'GET /backup': (scene) => () => backUp(scene),
};

export const RESTORE: Table = {
  'POST /restore': async (scene) => {
    const file = await openAsBlob(await backupOf(scene));
    return async () => checked(await scene.server.client.send('restore?replace=true', file), /"graphs":[1-9]/);
  },
};
