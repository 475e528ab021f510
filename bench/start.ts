import { setTimeout } from 'node:timers/promises';
import { seconds } from './operations.js';
import { newFolder, ServerProcess } from './server.js';

/** With the default chat model configured, which is not loaded until prose needs it. The encoder is already downloaded. */
export async function start(): Promise<void> {
  const folder = newFolder();
  for (const name of ['first start', 'warm start']) {
    const began = performance.now();
    const server = await ServerProcess.start({ VOUCHGRAPH_LLM: '' }, folder);
    const time = performance.now() - began;
    await setTimeout(10_000);
    console.log(`  ${name}: ready in ${seconds(time)}, and ${server.megabytes('VmRSS')} MB after 10 s idle`);
    await (name === 'warm start' ? server.remove() : server.stop());
  }
}
