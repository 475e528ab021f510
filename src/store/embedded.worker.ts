import { existsSync, fsyncSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { PGlite } from '@electric-sql/pglite';
import { PGLiteSocketServer } from '@electric-sql/pglite-socket';
import { serveThread } from '../runtime/threads.js';

interface Internals {
  Module: { NODEFS: { stream_ops: { fsync(stream: { nfd?: number }): number } } };
}

let database: PGlite;
let server: PGLiteSocketServer;
let syncs = 0;

async function open(folder: string): Promise<PGlite> {
  // A log file that was recycled would keep what has been erased.
  const settings = ['wal_sync_method=fsync', 'max_wal_size=128MB', 'wal_recycle=off'].flatMap((setting) => [
    '-c',
    setting,
  ]);
  const startParams = [...PGlite.defaultStartParams.filter((flag) => flag !== '-F'), ...settings];
  const opened = await PGlite.create(folder, { startParams });
  // PGlite's file system ignores fsync, so a power cut could take commits that were acknowledged.
  (opened as unknown as Internals).Module.NODEFS.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fsyncSync(nfd);
    syncs++;
    return 0;
  };
  return opened;
}

const functions = {
  async start(folder: string, socket: string): Promise<void> {
    if (!existsSync(folder)) {
      // A start that is killed while the database is being made must not leave half of one.
      await rm(`${folder}.new`, { recursive: true, force: true });
      await (await open(`${folder}.new`)).close();
      await rename(`${folder}.new`, folder);
    }
    database = await open(folder);
    server = new PGLiteSocketServer({ db: database, path: socket, maxConnections: 8 });
    await server.start();
  },

  /** The hook above rests on PGlite's internals. This lets a test see that it still runs. */
  syncCount: (): number => syncs,

  async stop(): Promise<void> {
    await server.stop();
    await database.close();
  },
};

export type EmbeddedFunctions = typeof functions;

serveThread(functions);
