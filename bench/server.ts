import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '../src/client/client.js';
import { findAdminKey } from '../src/runtime/admin-key.js';
import { packagePath } from '../src/runtime/package-path.js';

export const newFolder = (): string => mkdtempSync(join(tmpdir(), 'vouchgraph-data-'));

/** Resident memory, now or at its peak. Linux only. */
export function megabytesOf(pid: number, field: 'VmRSS' | 'VmHWM'): number {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  return Math.round(Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)![1]) / 1024);
}

/** `vouchgraph serve` in a process of its own, on a free loopback port. */
export class ServerProcess {
  private ownClient?: Client;

  private constructor(
    private readonly child: ChildProcess,
    readonly folder: string,
    readonly url: string,
    /** What it printed on its way up. */
    readonly output: string,
    readonly settings: Record<string, string>,
    /** Kept at any level but `error`, which is passed on. */
    readonly logs: string[],
  ) {}

  /** `command` is `serve` or `worker`, with its options. */
  static start(
    settings: Record<string, string> = {},
    folder = newFolder(),
    command = ['serve'],
  ): Promise<ServerProcess> {
    const defaults = {
      PORT: '0',
      VOUCHGRAPH_DATA_DIR: folder,
      VOUCHGRAPH_ADMIN_KEY: '',
      VOUCHGRAPH_LLM: 'none',
      VOUCHGRAPH_LOG_LEVEL: 'error',
    };
    const env = { ...process.env, ...defaults, ...settings };
    const child = spawn(process.execPath, [packagePath('dist/main.js'), ...command], {
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const lastLine = settings.VOUCHGRAPH_DATABASE_URL
      ? /^Vouchgraph is (?:serving (\S+)|working)\n/m
      : /^curl -s (\S+).*\n/m;
    let output = '';
    const logs: string[] = [];
    child.stderr.on('data', (chunk: Buffer) =>
      env.VOUCHGRAPH_LOG_LEVEL === 'error' ? process.stderr.write(chunk) : logs.push(String(chunk)),
    );
    return new Promise((resolve, reject) => {
      child.on('exit', (code) => reject(new Error(`The server ended with ${code} before it was ready.`)));
      child.stdout.on('data', (chunk: Buffer) => {
        const found = lastLine.exec((output += String(chunk)));
        if (found) resolve(new ServerProcess(child, folder, found[1], output, settings, logs));
      });
    });
  }

  /** A worker has no URL, and so no client. */
  get client(): Client {
    return (this.ownClient ??= new Client({
      serverUrl: this.url,
      dataFolder: this.folder,
      adminKey: this.settings.VOUCHGRAPH_ADMIN_KEY,
    }));
  }

  get key(): string {
    return findAdminKey({ dataFolder: this.folder, adminKey: this.settings.VOUCHGRAPH_ADMIN_KEY })!;
  }

  /** With the same settings and data, and any further settings. */
  async restart(signal?: NodeJS.Signals, more: Record<string, string> = {}): Promise<ServerProcess> {
    await this.stop(signal);
    return ServerProcess.start({ ...this.settings, ...more }, this.folder, this.child.spawnargs.slice(2));
  }

  /** A request to a path other than GraphQL's, with the key. */
  fetch(path: string, options: RequestInit = {}): Promise<Response> {
    const authorization = `Bearer ${this.key}`;
    return fetch(new URL(path, this.url), { ...options, headers: { authorization, ...options.headers } });
  }

  megabytes(field: 'VmRSS' | 'VmHWM'): number {
    return megabytesOf(this.child.pid!, field);
  }

  /** The processor time of all its threads so far, without its child processes. Linux only. */
  cpuSeconds(): number {
    const [user, system] = readFileSync(`/proc/${this.child.pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11);
    return (Number(user) + Number(system)) / 100;
  }

  /** Returns the exit code. */
  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    if (this.child.exitCode === null && this.child.signalCode === null && this.child.kill(signal))
      await once(this.child, 'exit');
    return this.child.exitCode;
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** Runs work against a server in a new data folder. It is restarted first, so that its memory is that of a warm start. */
export async function withServer(
  work: (server: ServerProcess) => Promise<void>,
  settings: Record<string, string> = {},
): Promise<void> {
  const server = await (await ServerProcess.start(settings)).restart();
  try {
    await work(server);
  } finally {
    await server.remove();
  }
}
