import { cachedEmbed } from '../inference/cached-embed.js';
import { ENCODER_NAME, Priority } from '../inference/onnx.js';
import type { Thread } from '../runtime/threads.js';
import { quoted, UserError } from '../runtime/user-error.js';
import { changedHash } from '../store/content-hash.js';
import { readPage } from '../store/ranged.js';
import type { Source } from '../store/sources.js';
import { Turn } from '../store/turn.js';
import type { BuildRun } from './build-run.js';
import type { BuildFunctions } from './build.worker.js';
import type { DeriveHost } from './derive-version.js';
import { nextOntology } from './term-decisions.js';

/** Takes the graph's turn, derives the graph that the build's changes lead to, and commits it with the final event. */
export async function commitVersion(
  run: BuildRun,
  read: Source[],
  thread: Thread<BuildFunctions>,
  host: Partial<DeriveHost>,
): Promise<void> {
  const {
    build,
    services: { store },
  } = run;
  run.signal.throwIfAborted();
  const turn = await Turn.take(store.database, build.graphId);
  const head = (await store.graphs.version(build.graphId, turn.graph.head))!;
  const before = await store.sources.all(head);
  await checkRemovals(run, before);
  const gone = new Set([...read.map(({ name }) => name), ...build.removeSources]);
  const kept = before.filter(({ name }) => !gone.has(name));
  const ontology = await nextOntology(run, head);

  let made: Parameters<Turn['commit']>[0];
  if (read.length > 0 || kept.length < before.length || ontology !== head.ontology) {
    Object.assign(host, hostOf(run, turn));
    const { consistency, minted, hashChange } = await thread.call.derive({
      sources: [...kept, ...read].map(({ id, name, terms, mendRdf }) => ({ id, name, terms, mendRdf })),
      ontology: await store.graphs.ontologyDefinition(build.graphId, ontology),
      iriPrefix: `urn:vouchgraph:${build.graphId}:entity:`,
      minted: turn.graph.minted,
      // A build with no prose in it does not load the local model.
      model: run.chat?.backend.local === false ? await run.chatProfile() : run.model,
    });
    const contentHash = changedHash(head.contentHash, [hashChange, ontology], [head.ontology]);
    made = { version: { author: build.actor, ontology, contentHash, ...consistency }, minted };
  }
  await turn.commit(made, async (transaction) => {
    const stillWanted = await store.builds.finish(transaction, build.id, 'SUCCEEDED', made ? turn.number : head.number);
    if (!stillWanted) throw new Cancelled();
  });
  store.signals.raise(build.id);
}

export class Cancelled extends Error {}

export const noSuchSource = (name: string): string =>
  `The graph has no source called ${quoted(name)}. The field sources of its head lists them.`;

async function checkRemovals(run: BuildRun, sources: Source[]): Promise<void> {
  const { removeSources, touches, ontology } = run.build;
  const known = new Set(sources.map(({ name }) => name));
  const unknown = removeSources.filter((name) => !known.has(name));
  const isAllItAsks = unknown.length === touches.length && !ontology;
  if (unknown.length > 0 && isAllItAsks) throw new UserError('SOURCE_NOT_FOUND', noSuchSource(unknown[0]));
  await run.note(...unknown.map((source) => ({ source, code: 'SOURCE_NOT_FOUND', message: noSuchSource(source) })));
}

function hostOf(run: BuildRun, turn: Turn): DeriveHost {
  const {
    memory,
    services: { store, onnx, readers },
  } = run;
  const head = { graphId: turn.graph.id, number: turn.graph.head };
  let noted = false;
  return {
    extractions: (ids, after) => store.sources.extractions(ids, after),
    headRows: (table, columns, after) => readPage(store.database.pool, table, columns, head, after),
    add: (table, json) => turn.add(table, json),
    remove: (table, ids) => turn.remove(table, ids),
    embed: cachedEmbed((texts) => onnx.embed(texts, Priority.Build), {
      find: (texts) => memory.vectors(ENCODER_NAME, texts),
      keep: (texts, vectors) => memory.keepVectors(ENCODER_NAME, texts, vectors),
    }),
    ...readers,
    findReadings: (keys) => memory.readings(keys),
    keepReadings: (keys, values) => memory.keepReadings(keys, values),
    decisions: () => memory.decisions(),
    keep: (decisions, source) => memory.keepDecisions(decisions, source.id),
    report: (progress) => run.report(progress),
    async ask(stage, request) {
      try {
        const { text, cutOff } = await run.ask(stage, request);
        // A reply that was cut off decides nothing, so a later build asks again.
        return cutOff ? undefined : text;
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        if (noted) return undefined;
        noted = true;
        await run.note({
          code: error.code,
          message: `Some labels and violations were left to the rules alone. ${error.message}`,
        });
        return undefined;
      }
    },
  };
}
