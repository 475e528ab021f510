import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';

/** The settings for a new database on a server, owned by a user who is no superuser. */
export async function newDatabase(serverUrl: string): Promise<Record<string, string>> {
  const [client, name] = [new pg.Client(serverUrl), `test_${randomUUID().replaceAll('-', '')}`];
  await client.connect();
  await client.query(`CREATE ROLE ${name} LOGIN PASSWORD '${name}'`);
  await client.query(`CREATE DATABASE ${name} OWNER ${name}`).finally(() => client.end());
  const url = Object.assign(new URL(serverUrl), { username: name, password: name, pathname: name });
  return { VOUCHGRAPH_DATABASE_URL: url.href, VOUCHGRAPH_ADMIN_KEY: randomUUID() };
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await promisify(probe.close.bind(probe))();
  return port;
}

/** A PostgreSQL server of its own on loopback, from the programs that `pg_config` names. */
export class Postgres {
  private readonly folder = mkdtempSync(join(tmpdir(), 'vouchgraph-postgres-'));

  private constructor(private readonly port: number) {}

  static async start(): Promise<Postgres> {
    const postgres = new Postgres(await freePort());
    chmodSync(postgres.folder, 0o777);
    postgres.run('initdb', '--auth=trust', '--username=postgres', '--encoding=UTF8', '--no-sync');
    postgres.control('start');
    return postgres;
  }

  get url(): string {
    return `postgres://postgres@127.0.0.1:${this.port}/postgres`;
  }

  /** It stops with no checkpoint, as in a crash. */
  control(action: 'start' | 'restart' | 'stop'): void {
    const options = `-p ${this.port} -c listen_addresses=127.0.0.1 -k ${this.folder}`;
    this.run('pg_ctl', action, '--wait', '--mode=immediate', '--log', join(this.folder, 'log'), '-o', options);
  }

  remove(): void {
    this.control('stop');
    rmSync(this.folder, { recursive: true });
  }

  private run(program: string, ...args: string[]): void {
    const path = join(execFileSync('pg_config', ['--bindir'], { encoding: 'utf8' }).trim(), program);
    // PostgreSQL refuses to run as root.
    const [command, ...rest] = [
      ...(process.getuid?.() === 0 ? ['runuser', '-u', 'postgres', '--'] : []),
      path,
      '-D',
      join(this.folder, 'data'),
      ...args,
    ];
    execFileSync(command, rest, { cwd: this.folder, stdio: ['ignore', 'ignore', 'inherit'] });
  }
}
