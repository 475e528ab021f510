import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packagePath } from '../../src/runtime/package-path.js';

const PYTHON = packagePath('models/.work/venv/bin/python');
const FOLDER = packagePath('models/.work/paper');

/** Runs a module of models/trainer/paper on the baselines, and returns the JSON that it prints. */
export async function runPaper<Output>(module: string, argument: string, input?: object): Promise<Output> {
  // Weights do not change a network's speed.
  if (!existsSync(PYTHON) || (module !== 'speed' && !existsSync(join(FOLDER, 'thresholds.json'))))
    throw new Error('The baselines are not trained. Run "bash models/trainer/paper/train.sh" first.');
  const running = promisify(execFile)(PYTHON, ['-m', `paper.${module}`, FOLDER, argument], {
    env: { ...process.env, PYTHONPATH: packagePath('models/trainer') },
    maxBuffer: Infinity,
  });
  // If Python ends before it has read its input, its own error says more than the broken pipe.
  running.child.stdin!.on('error', () => {}).end(JSON.stringify(input));
  return JSON.parse((await running).stdout) as Output;
}
