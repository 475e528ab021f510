import { randomBytes } from 'node:crypto';
import { EXPORTS } from '../../src/export/formats.js';
import { seconds, timedBuild } from '../operations.js';
import { withServer, type ServerProcess } from '../server.js';
import { nTriples } from './samples.js';

/** Runs work, and prints its time, the memory that it added to the server at its peak, and the slowest `/health` meanwhile. */
async function watched(server: ServerProcess, label: string, work: () => Promise<string>): Promise<void> {
  const [before, start] = [server.megabytes('VmRSS'), performance.now()];
  let [peak, slowest] = [before, 0];
  const watch = setInterval(() => {
    const sent = performance.now();
    peak = Math.max(peak, server.megabytes('VmRSS'));
    void server
      .fetch('/health')
      .then(async (response) => (await response.text(), (slowest = Math.max(slowest, performance.now() - sent))));
  }, 50);
  const outcome = await work().finally(() => clearInterval(watch));
  console.log(
    `  ${label}: ${outcome} in ${seconds(performance.now() - start)}, +${peak - before} MB, /health at most ${Math.round(slowest)} ms`,
  );
}

async function sizeOf(response: Response): Promise<string> {
  let bytes = 0;
  for await (const chunk of response.body!) bytes += chunk.length;
  return `${Math.round(bytes / 1e6)} MB`;
}

/** A 200 MB upload, and then a million triples of RDF: imported, queried, and exported in each format. */
export const exportsAndUploads = (_split: unknown, limit: number): Promise<void> =>
  withServer(async (server) => {
    const noise = new Blob([randomBytes(200e6)]);
    await watched(server, 'upload', async () => (await server.client.upload(noise), '200 MB'));
    const uploadId = await server.client.upload(new Blob([nTriples(Math.min(1e6, limit))]));
    await timedBuild(server, { name: 'large', ontology: 'NONE' }, [{ name: 'a.nt', uploadId }]);
    const query = encodeURIComponent('SELECT (COUNT(*) AS ?n) { ?s <http://example.com/relation3> ?o }');
    const count = async (): Promise<string> =>
      (
        await (await server.fetch(`/graphs/large/sparql?query=${query}`, { headers: { accept: 'text/csv' } })).text()
      ).split(/\s+/)[1];
    await watched(server, 'first SPARQL query', count);
    await watched(server, 'second SPARQL query', count);
    for (const format of EXPORTS.keys())
      await watched(server, format, async () => sizeOf(await server.fetch(`/graphs/large/exports/${format}`)));
  });
