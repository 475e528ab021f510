import { readdir, readFile } from 'node:fs/promises';
import { packagePath } from '../runtime/package-path.js';
import type { Store } from '../store/store.js';
import type { Builder } from './builder.js';

export const SAMPLE = 'sample';

const FOLDER = 'examples/sample';
export const SAMPLE_ACTOR = 'vouchgraph';

/** Builds the sample graph in a new data folder, or finishes one that a stop interrupted. True if it did either. */
export async function buildSampleOnce(builder: Builder, { graphs, builds, erasures }: Store): Promise<boolean> {
  const isEmpty = (await graphs.list().count()) === 0 && !(await erasures.hasAny());
  const graph = isEmpty ? await builder.createGraph(SAMPLE, 'GENERAL', SAMPLE_ACTOR) : await graphs.find(SAMPLE);
  if (graph?.numbered !== 0 || (await graphs.requireVersion(graph, 0)).author !== SAMPLE_ACTOR) return false;
  const names = await readdir(packagePath(FOLDER));
  const sources = await Promise.all(
    names.map(async (name) => ({ name, bytes: await readFile(packagePath(`${FOLDER}/${name}`)) })),
  );
  const { id } = await builder.start({ graph: SAMPLE, sources, usesChatModel: false }, SAMPLE_ACTOR);
  for await (const { status } of builds.follow(id)) if (status === 'SUCCEEDED') return true;
  return false;
}
