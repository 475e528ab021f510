import { randomBytes } from 'node:crypto';
import { appendFileSync, mkdtempSync, rmSync, statfsSync, truncateSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { build } from '../operations.js';
import { ServerProcess } from '../server.js';

const LARGEST_DISK = 2 ** 30;

const tableOf = (name: string, rows: number): { name: string; text: string } => ({
  name,
  text: [
    'subject,predicate,object',
    ...Array.from({ length: rows }, () => `${randomBytes(8).toString('hex')}x,knows,Ann`),
  ].join('\n'),
});

/** SMALL_DISK names a folder on a file system of its own, such as a tmpfs of 600 MB, which is filled to leave less and less. */
export async function fullDisk(): Promise<void> {
  const { SMALL_DISK: disk } = process.env;
  if (!disk || statfsSync(disk).blocks * statfsSync(disk).bsize > LARGEST_DISK)
    return console.log('  Skipped. Set SMALL_DISK to a file system of under 1 GB.');
  const [folder, ballast] = [mkdtempSync(join(disk, 'data-')), join(disk, 'ballast')];
  let server = await ServerProcess.start({}, folder);
  const said = (query: string, variables?: object): Promise<string> =>
    server.client.request(query, variables).then(JSON.stringify, String);
  try {
    for (const megabytes of [150, 20, 0]) {
      const name = `left-${megabytes}`;
      await build(server, { name, ontology: 'NONE' }, [tableOf('small.csv', 10)]);
      try {
        for (;;) appendFileSync(ballast, Buffer.alloc(2 ** 20));
      } catch {
        truncateSync(ballast, statSync(ballast).size - megabytes * 2 ** 20);
      }
      const input = { graph: name, sources: [tableOf('large.csv', 150_000)] };
      const sent = await said('mutation ($input: StartGraphBuildInput!) { startGraphBuild(input: $input) { id } }', {
        input,
      });
      const [, id] = /"id":"([^"]+)/.exec(sent) ?? [];
      if (id)
        await Readable.from(
          server.client.subscribe('subscription ($id: ID!) { graphBuildProgress(id: $id) { status } }', { id }),
        ).toArray();
      const state = `{ graph(name: "${name}") { head { triples { totalCount } } builds(first: 1) { nodes { status problems { nodes { message } } } } } checkGraphs(graph: "${name}") { faults } }`;
      console.log(`  ${megabytes} MB left: ${id ? 'accepted' : sent}\n    while full: ${await said(state)}`);
      rmSync(ballast);
      server = await server.restart('SIGKILL');
      console.log(`    after a kill, with room: ${await said(state)}`);
    }
  } finally {
    await server.remove();
  }
}
