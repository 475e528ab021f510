import { createHash } from 'node:crypto';
import { digest, DIGEST_LENGTH } from '../runtime/digest.js';
import { quoted } from '../runtime/user-error.js';
import { changedHash } from './content-hash.js';
import type { Queryable } from './database.js';
import type { Graph, Version } from './generated/client.js';
import { pagesOf, RANGED, RANGED_TABLES, readPage, rowDigest, STORED, type Stored } from './ranged.js';

export interface GraphCheck {
  graph: string;
  versions: number;
  faults: string[];
}

const MAX_FAULTS = 20;

/** Computes each version's content hash anew from what its rows hold, and each file's digest from its bytes. */
export async function checkGraph(
  database: Queryable,
  { id: graphId, name, head }: Pick<Graph, 'id' | 'name' | 'head'>,
): Promise<GraphCheck> {
  const select = async <Row extends object>(sql: string, id = graphId): Promise<Row[]> =>
    (await database.query<Row>(sql, [id])).rows;
  const faults: string[] = [];
  const steps = new Map<number, string>();
  for (const table of RANGED_TABLES) {
    for await (const page of pagesOf<Stored>((after) =>
      readPage(database, table, [...STORED, ...RANGED[table]], { graphId }, after),
    )) {
      for (const row of page) {
        if (row.addedIn > head) continue;
        const found = rowDigest(table, row);
        if (found !== row.digest) faults.push(`Row ${row.id} of ${table} is not as it was written.`);
        steps.set(row.addedIn, changedHash(steps.get(row.addedIn) ?? '0', [found], []));
        if (row.removedIn !== null) steps.set(row.removedIn, changedHash(steps.get(row.removedIn) ?? '0', [], [found]));
      }
    }
  }

  const ontologies = new Map<string, string>();
  for (const { digest: key, definition } of await select<{ digest: string; definition: string }>(
    'SELECT * FROM "Ontology" WHERE "graphId" = $1',
  ))
    ontologies.set(key, digest(Buffer.from(definition)));
  const versions = await select<Version>('SELECT * FROM "Version" WHERE "graphId" = $1 ORDER BY number');
  let sum = '0';
  const wrong = versions.filter(({ number, ontology, contentHash }) => {
    sum = changedHash(sum, [steps.get(number) ?? '0'], []);
    return changedHash(sum, [ontologies.get(ontology) ?? '0'], []) !== contentHash;
  });
  faults.unshift(...wrong.map(({ number }) => `Version ${number} does not have its content hash.`));
  if (versions.at(-1)?.number !== head) faults.unshift(`Its head, version ${head}, is missing.`);

  for (const source of await select<{ name: string; fileId: string; digest: string }>(
    'SELECT DISTINCT name, "fileId", digest FROM "Source" WHERE "graphId" = $1',
  )) {
    const hash = createHash('sha256');
    for (const { position } of await select<{ position: number }>(
      'SELECT position FROM "FilePiece" WHERE "fileId" = $1 ORDER BY 1',
      source.fileId,
    ))
      hash.update(
        (
          await select<{ bytes: Buffer }>(
            `SELECT bytes FROM "FilePiece" WHERE "fileId" = $1 AND position = ${position}`,
            source.fileId,
          )
        )[0].bytes,
      );
    if (!hash.digest('hex').startsWith(source.digest.padEnd(DIGEST_LENGTH)))
      faults.push(`A revision of ${quoted(source.name)} does not have its digest.`);
  }
  const more = faults.splice(MAX_FAULTS).length;
  return {
    graph: name,
    versions: versions.length,
    faults: more > 0 ? [...faults, `It has ${more} more faults.`] : faults,
  };
}
