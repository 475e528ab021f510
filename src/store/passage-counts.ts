import type { Database } from './database.js';

export interface PassageCount {
  name: string;
  passages: number;
  extractedPassages: number;
}

/** How far a build has got with each document that it is extracting. */
export async function passageCounts({ pool }: Database, buildId: string): Promise<PassageCount[]> {
  const sql = `SELECT name, count(*)::int AS passages, count(outcome)::int AS "extractedPassages"
    FROM "Source" JOIN "Passage" ON "sourceId" = "Source".id WHERE "Source"."buildId" = $1 GROUP BY name`;
  return (await pool.query<PassageCount>(sql, [buildId])).rows;
}
