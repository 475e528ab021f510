import type { Passage } from '../graph/extraction.js';
import type { Thread } from '../runtime/threads.js';
import { quoted, UserError } from '../runtime/user-error.js';
import type { NewBuild } from '../store/builds.js';
import type { Source } from '../store/sources.js';
import type { BuildRun, Services } from './build-run.js';
import type { BuildFunctions } from './build.worker.js';
import { extractProse } from './extract-prose.js';

export interface Prose {
  source: Source;
  mediaType: string;
  passages: Passage[];
  terms: string;
}

export const needsChatModel = (name: string): UserError =>
  new UserError(
    'NO_CHAT_MODEL',
    `${quoted(name)} is prose, which needs a chat model. Set VOUCHGRAPH_LLM, or send a file of triples.`,
  );

/** Tells which files a build skips: the newest version has read them whole, and nobody asked to read them again. */
export async function unchangedIn(
  { sources, graphs }: Services['store'],
  { graphId, extractAgain = [] }: Pick<NewBuild, 'graphId' | 'extractAgain'>,
): Promise<(file: Pick<Source, 'name' | 'digest'>) => boolean> {
  const head = await sources.all({ graphId, number: (await graphs.findById(graphId))!.head });
  const current = new Set(head.filter(({ complete }) => complete).map(({ name, digest }) => `${digest} ${name}`));
  return ({ name, digest }) => current.has(`${digest} ${name}`) && !extractAgain.includes(name);
}

/**
 * Turns the build's files into stored extractions, and returns the revisions that join the graph. A file that
 * cannot be read becomes a problem, and replaces nothing. If none can be read, the build fails.
 */
export async function readSources(run: BuildRun, thread: Thread<BuildFunctions>): Promise<Source[]> {
  const { sources } = run.services.store;
  const { id, graphId, touches, removeSources, extractAgain } = run.build;
  const sent = await sources.ofBuild(id);
  const isUnchanged = await unchangedIn(run.services.store, { graphId, extractAgain });
  const read: Source[] = [];
  const prose: Prose[] = [];
  // An earlier attempt may already have discarded some revisions as unchanged.
  let unchanged = touches.length - removeSources.length - sent.length;

  for (const [done, source] of sent.entries()) {
    await run.report({ stage: 'READ', done, total: sent.length });
    if (isUnchanged(source)) {
      await sources.discard(source.id);
      unchanged++;
      continue;
    }
    try {
      const { mediaType, problems, passages, terms, factLists } = await thread.call.read({
        name: source.name,
        bytes: await sources.bytes(source.id),
      });
      if (passages.length > 0 && !run.chat) throw needsChatModel(source.name);
      await run.note(...problems.map((problem) => ({ ...problem, source: source.name })));
      await sources.clearExtractions(source.id);
      for (let position = 0; position < factLists; position++) {
        await sources.keepExtraction(source.id, { position, facts: await thread.call.takeFactList() });
      }
      if (passages.length > 0) {
        prose.push({ source, mediaType, passages, terms });
      } else {
        await sources.markRead(source.id, mediaType, true);
        read.push(source);
      }
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      await run.note({ source: source.name, code: error.code, message: error.message });
    }
  }

  read.push(...(await extractProse(prose, run)));
  if (sent.length > 0 && read.length + unchanged === 0) {
    throw new UserError('NOTHING_READ', 'No source could be read, so nothing was changed. The other problems say why.');
  }
  return read;
}
