// Installs an example's packages unless those of its very lock file are in place, so that it starts on a fresh clone.
import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import process from 'node:process';

const [LOCK, STAMP] = ['package-lock.json', 'node_modules/.installed-lock'];

if (!existsSync(STAMP) || !readFileSync(STAMP).equals(readFileSync(LOCK))) {
  process.stderr.write("Installing the example's packages…\n");
  const options = ['--ignore-scripts', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'];
  const { status } = spawnSync('npm', ['ci', ...options], { stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
  copyFileSync(LOCK, STAMP);
}
