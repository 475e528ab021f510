import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { messageOf, UserError } from '../runtime/user-error.js';

export interface HubSettings {
  endpoint: string;
  token?: string;
  /** Where downloads are kept. */
  folder: string;
}

export interface HubFile {
  repository: string;
  revision: string;
  path: string;
}

/** Called with `done` at 0 when a download starts. `total` is 0 if the hub does not state the size. */
export type DownloadListener = (name: string, done: number, total: number) => void;

const STALL_MS = 120_000;

/** Downloads each model file once. A file appears under its name only when it is whole. */
export class Hub {
  constructor(
    private readonly settings: HubSettings,
    private readonly onProgress: DownloadListener = () => {},
  ) {}

  pathOf({ repository, revision, path }: HubFile): string {
    return join(this.settings.folder, repository, revision, path);
  }

  async fetch(file: HubFile): Promise<string> {
    const target = this.pathOf(file);
    if (existsSync(target)) return target;
    const url = `${this.settings.endpoint}/${file.repository}/resolve/${file.revision}/${file.path}`;
    const partial = `${target}.${randomUUID()}.partial`;
    try {
      await mkdir(dirname(target), { recursive: true });
      await removeAbandoned(dirname(target));
      await this.download(url, partial, `${file.repository}/${file.path}`);
      await rename(partial, target);
      return target;
    } catch (error) {
      await rm(partial, { force: true });
      const cause = messageOf(error instanceof Error && error.cause instanceof Error ? error.cause : error);
      throw new UserError(
        'DOWNLOAD_FAILED',
        `Could not download ${url} (${cause}). Check the name and the connection, set HF_ENDPOINT to a mirror, ` +
          `or fetch the file elsewhere and save it as ${target}.`,
      );
    }
  }

  private async download(url: string, target: string, name: string): Promise<void> {
    const { settings, onProgress } = this;
    const stalled = new AbortController();
    const timer = setTimeout(() => stalled.abort(new Error('no data for two minutes')), STALL_MS);
    try {
      const headers = {
        'accept-encoding': 'identity',
        ...(settings.token && { authorization: `Bearer ${settings.token}` }),
      };
      const response = await fetch(url, { headers, signal: stalled.signal });
      if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
      const total = Number(response.headers.get('content-length'));
      let done = 0;
      onProgress(name, done, total);
      async function* counted(body: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
        for await (const chunk of body) {
          timer.refresh();
          onProgress(name, (done += chunk.length), total);
          yield chunk;
        }
      }
      await pipeline(counted(response.body), createWriteStream(target));
    } finally {
      clearTimeout(timer);
    }
  }
}

/** A process that is killed leaves its partial file, which may be gigabytes. A live one is written to all the time. */
async function removeAbandoned(folder: string): Promise<void> {
  for (const name of (await readdir(folder)).filter((one) => one.endsWith('.partial'))) {
    if (Date.now() - (await stat(join(folder, name))).mtimeMs > STALL_MS) await rm(join(folder, name), { force: true });
  }
}
