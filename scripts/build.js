// Installs and compiles what is missing or stale, so that `npm start` and `npm test` work on a fresh clone.
// It is also the `prepare` step of `npm pack` and of an install from git. Tests give --no-console.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import process from 'node:process';

function run(command, args, env = {}) {
  const { status } = spawnSync(command, args, { stdio: ['ignore', 2, 2], env: { ...process.env, ...env } });
  if (status !== 0) process.exit(status ?? 1);
}

/** Does the work unless the stamp says that it was done for these very inputs. */
function step(stamp, inputs, message, work) {
  const hash = inputs
    .reduce((sum, path) => sum.update(path).update(readFileSync(path)), createHash('sha256'))
    .digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) return;
  process.stderr.write(`${message}\n`);
  work();
  writeFileSync(stamp, hash);
}

/** npm keeps a lock file of what it has installed. */
function isInstalled() {
  const read = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {});
  const installed = read('node_modules/.package-lock.json');
  const wanted = Object.entries(read('package-lock.json')).filter(([path, { optional }]) => path && !optional);
  return wanted.every(([path, { version }]) => installed[path]?.version === version);
}

if (!isInstalled()) {
  // `npm ci` would first delete all that is there.
  const isUpdate = existsSync('node_modules/.package-lock.json');
  process.stderr.write(isUpdate ? 'Updating packages…\n' : 'Installing packages (about 2 GB on disk)…\n');
  // No package needs its install script, and that of onnxruntime-node would download CUDA libraries.
  // Ignoring scripts also keeps `prepare` from starting this file again.
  run('npm', [
    ...(isUpdate ? ['install', '--no-save'] : ['ci']),
    '--ignore-scripts',
    '--include=dev',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ]);
}

step(
  'src/store/generated/.stamp',
  ['package-lock.json', 'prisma/schema.prisma'],
  'Generating the database client…',
  () =>
    // Generating needs no schema engine. Naming any program stops Prisma from downloading one.
    run(process.execPath, ['node_modules/prisma/build/index.js', 'generate', '--no-hints'], {
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
      CHECKPOINT_DISABLE: '1',
    }),
);

const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => pattern.test(path))
    .sort()
    .map((path) => `${folder}/${path}`);

const compiled = ['scripts/build.js', 'tsconfig.json', ...filesIn('src', /^(?!console\/).*\.ts$/)];
step('dist/.stamp', compiled, 'Compiling…', () => {
  for (const name of existsSync('dist') ? readdirSync('dist') : [])
    if (name !== 'console') rmSync(`dist/${name}`, { recursive: true });
  run(process.execPath, ['node_modules/typescript/bin/tsc', '--noCheck', '--declaration']);
  chmodSync('dist/main.js', 0o755);
});

if (!process.argv.includes('--no-console'))
  step(
    'dist/console/.stamp',
    ['package-lock.json', 'src/client/graphql.ts', ...filesIn('src/console', /\.\w+$/)],
    'Building the console…',
    () => run(process.execPath, ['node_modules/vite/bin/vite.js', 'build', 'src/console'], { NODE_ENV: 'production' }),
  );
