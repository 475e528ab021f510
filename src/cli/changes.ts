import type { Client } from '../client/client.js';
import type { LocalFile } from '../runtime/local-files.js';
import { quoted } from '../runtime/user-error.js';
import { digestOf } from './files.js';
import { sourcesOf } from './graphs.js';
import { say } from './output.js';

/** What makes a graph's sources the same as some files: those to send, and the names to remove. */
export async function changesToMirror(
  client: Client,
  graph: string,
  files: LocalFile[],
): Promise<{ send: LocalFile[]; remove: string[] }> {
  const stored = new Map((await sourcesOf(client, graph)).map((source) => [source.name, source]));
  const send: LocalFile[] = [];
  let added = 0;
  for (const file of files) {
    const known = stored.get(file.name);
    stored.delete(file.name);
    added += Number(!known);
    if (!known?.isComplete || known.digest !== (await digestOf(file))) send.push(file);
  }
  const remove = [...stored.keys()];
  for (const name of remove) say(`Removing ${quoted(name)}.`);
  say(
    `New: ${added}. Changed: ${send.length - added}. Removed: ${remove.length}. Unchanged: ${files.length - send.length}.`,
  );
  return { send, remove };
}
