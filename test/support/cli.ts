import { execFile } from 'node:child_process';
import { resolve } from 'node:path';

/** Runs commands in a folder. A result is a promise that also has the `child`. */
export const commandLine =
  (cwd, defaults) =>
  (args, settings = {}, input = '') => {
    const env = { ...process.env, VOUCHGRAPH_ADMIN_KEY: '', VOUCHGRAPH_KEY: '', PORT: '0', ...defaults, ...settings };
    let child;
    const result = new Promise((done) => {
      child = execFile(process.execPath, [resolve('dist/main.js'), ...args], { env, cwd }, (error, stdout, stderr) =>
        done({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
      );
    });
    child.stdin.end(input);
    return Object.assign(result, { child });
  };
