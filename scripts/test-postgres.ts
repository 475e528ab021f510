// Runs the tests of the store and the jobs on a PostgreSQL server of its own, and then those of several processes.
import { spawnSync } from 'node:child_process';
import { Postgres } from '../bench/postgres.js';

const SUITES = ['store/*.test.ts', 'api/{builds,backup}.test.ts'];

/** The tests that kill processes now and then leave a handle open, on which Jest would wait for ever. */
function test(patterns: string[], env: object): void {
  const { status } = spawnSync(
    'npm',
    ['test', '--', '--forceExit', '--testMatch', ...patterns.map((pattern) => `**/${pattern}`)],
    {
      stdio: 'inherit',
      env: { ...process.env, ...env },
    },
  );
  if (status !== 0) process.exitCode = 1;
}

const postgres = await Postgres.start();
try {
  test(SUITES, { TEST_DATABASE_URL: postgres.url });
} finally {
  postgres.remove();
}
test(['cluster.check.ts'], {});
