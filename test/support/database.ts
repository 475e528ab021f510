import { newDatabase } from '../../bench/postgres.js';

/** With TEST_DATABASE_URL, a new database on that server. Otherwise tests use the embedded one. */
export const databaseSettings = async () =>
  process.env.TEST_DATABASE_URL ? newDatabase(process.env.TEST_DATABASE_URL) : {};

export const placeIn = async (dataFolder) => ({
  dataFolder,
  databaseUrl: (await databaseSettings()).VOUCHGRAPH_DATABASE_URL,
});
