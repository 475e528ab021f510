import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import process from 'node:process';
import { showDownloads } from '../../dist/cli/progress.js';
import { readSettings } from '../../dist/runtime/settings.js';
import { startPrivateServer } from '../../dist/server.js';

/** Downloads the encoder, and makes the data folder that tests copy, once and before they run side by side. */
export default async function setUp() {
  const folder = (process.env.TEST_DATA_DIR = mkdtempSync(join(tmpdir(), 'vouchgraph-template-')));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  const settings = { ...readSettings(), dataFolder: folder, databaseUrl: undefined, chat: undefined };
  await (await startPrivateServer(settings, true, showDownloads())).stop();
}
