import type { Tools } from '../../construct/derive.js';
import type { Counsel, Decision } from '../../construct/judge.js';
import type { ReadingMemory } from '../../construct/reading/reader.js';
import { cachedEmbed, remembering } from '../../inference/cached-embed.js';
import { ENCODER_NAME, Priority, type Embed } from '../../inference/onnx.js';
import type { Readers } from '../../inference/readers.js';
import { chunks } from '../../runtime/collections.js';
import { readPage, type RangedTable, type RowPage } from '../../store/ranged.js';
import type { Sources } from '../../store/sources.js';
import type { Turn } from '../../store/turn.js';
import type { BuildRun } from '../build-run.js';
import { replyToJudge } from './reply-to-judge.js';
import type { Stage } from './stage.js';

/** What deriving asks of the main thread, which has the database and the models. */
export interface DeriveHost extends Readers, Stage {
  extractions: Sources['extractions'];
  /** Those of a version, or without one those of all. */
  rows(table: RangedTable, columns: string[], version: number | undefined, after: number): Promise<RowPage>;
  ontology(digest: string): Promise<string>;
  embed: Embed;
  findReadings: ReadingMemory['find'];
  keepReadings: ReadingMemory['keep'];
  choices(): Promise<Decision[]>;
  ask: Counsel['ask'];
  keep: Counsel['keep'];
}

export function hostOf(run: BuildRun, turn: Turn): DeriveHost {
  const {
    memory,
    services: { store, onnx, readers },
  } = run;
  const graphId = turn.graph.id;
  return {
    extractions: (ids, after) => store.sources.extractions(ids, after),
    rows: (table, columns, number, after) => readPage(store.database.pool, table, columns, { graphId, number }, after),
    ontology: (digest) => store.graphs.ontologyDefinition(graphId, digest),
    add: (table, json) => turn.add(table, json),
    remove: (table, ids) => turn.remove(table, ids),
    embed: cachedEmbed((texts) => onnx.embed(texts, Priority.Build), {
      find: (texts) => memory.vectors(ENCODER_NAME, texts),
      keep: (texts, vectors) => memory.keepVectors(ENCODER_NAME, texts, vectors),
    }),
    ...readers,
    findReadings: (keys) => memory.readings(keys),
    keepReadings: (keys, values) => memory.keepReadings(keys, values),
    choices: () => memory.decisions(),
    keep: (decisions, source) => memory.keepDecisions(decisions, source.id),
    report: (progress) => run.report(progress),
    ask: replyToJudge(
      (stage, request) => run.ask(stage, request),
      (problem) => run.note(problem),
    ),
  };
}

const TEXTS_PER_BATCH = 256;

export const toolsOf = (host: DeriveHost, model?: Counsel['model'], choices: Decision[] = []): Tools => ({
  embed: remembering(async (texts) => {
    const vectors: Float32Array[] = [];
    for (const batch of chunks(texts, TEXTS_PER_BATCH)) vectors.push(...(await host.embed(batch)));
    return vectors;
  }),
  readers: { check: host.check, queries: host.queries, rank: host.rank, terms: host.terms },
  memory: { find: host.findReadings, keep: host.keepReadings },
  counsel: { model, decisions: new Map(choices.map((choice) => [choice.key, choice])), ask: host.ask, keep: host.keep },
  report: (stage, done, total) => host.report({ stage, done, total }),
});
