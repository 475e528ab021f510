import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from '../../src/runtime/digest.js';
import { packagePath } from '../../src/runtime/package-path.js';

const FOLDER = packagePath('models/.work/replies');

/** The LLM takes seconds for each reply, so replies are kept on disk. `request` holds all that decides one. */
export async function cachedReply<Reply>(request: object, generate: () => Promise<Reply>): Promise<Reply> {
  const path = join(FOLDER, `${digest(request)}.json`);
  if (existsSync(path)) return JSON.parse(readFileSync(path, 'utf8')) as Reply;
  const reply = await generate();
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(path, JSON.stringify(reply));
  return reply;
}

export interface Timed<Reply> {
  reply: Reply;
  seconds: number;
  cpuSeconds: number;
}

/** A reply is kept with what it cost this process when it was made. */
export function timedReply<Reply>(request: object, generate: () => Promise<Reply>): Promise<Timed<Reply>> {
  return cachedReply({ timed: request }, async () => {
    const [began, used] = [performance.now(), process.cpuUsage()];
    const reply = await generate();
    const { user, system } = process.cpuUsage(used);
    return { reply, seconds: (performance.now() - began) / 1000, cpuSeconds: (user + system) / 1e6 };
  });
}
