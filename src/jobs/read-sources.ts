import { Readable } from 'node:stream';
import { needsChatModel } from '../construct/extract/problems.js';
import type { Passage } from '../graph/extraction.js';
import { UserError } from '../runtime/user-error.js';
import type { NewBuild } from '../store/builds.js';
import type { Source } from '../store/sources.js';
import type { BuildRun, Services } from './build-run.js';
import { extractProse } from './extract-prose.js';
import { FileReader } from './file-reader.js';
import type { Output } from './reader.worker.js';

const WRITES_AT_ONCE = 3;

export interface Prose {
  source: Source;
  mediaType: string;
  passages: Passage[];
  terms: string;
}

type Revision = Pick<Source, 'name' | 'digest'> & { mendRdf?: boolean };

/** Tells which files a build skips: the newest version has read them whole, and nobody asked to read them again. */
export async function unchangedIn(
  { sources, graphs }: Services['store'],
  { graphId, extractAgain = [] }: Pick<NewBuild, 'graphId' | 'extractAgain'>,
  names: string[],
): Promise<(file: Revision) => boolean> {
  const head = await sources.named({ graphId, number: (await graphs.requireById(graphId)).head }, names);
  const keyOf = ({ name, digest, mendRdf = false }: Revision): string => `${digest} ${mendRdf} ${name}`;
  const current = new Set(head.filter(({ complete }) => complete).map(keyOf));
  return (file) => current.has(keyOf(file)) && !extractAgain.includes(file.name);
}

/**
 * Turns the build's files into stored extractions, and returns the revisions that join the graph. A file that
 * cannot be read becomes a problem, and replaces nothing. If that leaves the build nothing to do, it fails.
 */
export async function readSources(run: BuildRun): Promise<Source[]> {
  const { sources } = run.services.store;
  const { id, graphId, touches, removeSources, extractAgain, ontology } = run.build;
  const sent = await sources.ofBuild(id);
  if (sent.length === 0) return [];
  const isUnchanged = await unchangedIn(
    run.services.store,
    { graphId, extractAgain },
    sent.map(({ name }) => name),
  );
  const read: Source[] = [];
  const prose: Prose[] = [];
  // An earlier attempt may already have discarded some revisions as unchanged.
  let unchanged = touches.length - removeSources.length - sent.length;

  async function readAll(reader: FileReader): Promise<void> {
    for (const [done, source] of sent.entries()) {
      await run.report({ stage: 'READ', done, total: sent.length });
      if (isUnchanged(source)) {
        await sources.discard(source.id);
        unchanged++;
        continue;
      }
      try {
        const found = await readOne(source, reader, run);
        if (found.passages.length > 0) prose.push(found);
        else read.push(source);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        await run.note({ source: source.name, code: error.code, message: error.message });
      }
    }
  }
  await FileReader.use(run.services, readAll, run.signal);

  read.push(...(await extractProse(prose, run)));
  if (read.length + unchanged + removeSources.length === 0 && !ontology) {
    throw new UserError('NOTHING_READ', 'No source could be read, so nothing was changed. The other problems say why.');
  }
  return read;
}

async function readOne(source: Source, reader: FileReader, run: BuildRun): Promise<Prose> {
  const { sources, files } = run.services.store;
  const { mediaType, problems, passages, terms, hasOwnText, take } = await reader.read(source);
  if (passages.length > 0 && !run.chat) throw needsChatModel(source.name);
  await run.note(...problems.map((problem) => ({ ...problem, source: source.name })));
  await sources.clearExtractions(source.id);
  let position = 0;
  await Readable.from(take('extractions'), { highWaterMark: 1 }).forEach(
    (extraction: Output['extractions']) => sources.keepExtraction(source.id, { position: position++, ...extraction }),
    { concurrency: WRITES_AT_ONCE },
  );
  const textId = hasOwnText ? null : (await files.keep(take('text'))).fileId;
  await sources.update(source.id, passages.length > 0 ? { textId } : { textId, mediaType, complete: true });
  return { source, mediaType, passages, terms };
}
