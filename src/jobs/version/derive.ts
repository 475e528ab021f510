import { derive } from '../../construct/derive.js';
import type { KnownEntity } from '../../construct/draft.js';
import type { Decision } from '../../graph/decision.js';
import type { ChatProfile } from '../../inference/chat.js';
import { Ontology, type OntologyDefinition } from '../../ontology/ontology.js';
import type { Purge } from '../../store/erasures.js';
import { allRows, RANGED, RANGED_TABLES, type RangedTable } from '../../store/ranged.js';
import { purgeOf, type History } from '../erase/purge.js';
import { Traces } from '../erase/traces.js';
import { toolsOf, type DeriveHost } from './host.js';
import { previewOf, type Preview } from './preview.js';
import { correctionRow, decisionRow, entityRow, membershipRow, quotesOf } from './rows.js';
import { stage, type Row, type Staged, type TableChange } from './stage.js';
import { statedIn, type SourceInput } from './stated.js';

export interface DeriveRequest {
  sources: SourceInput[];
  decisions: Decision[];
  /** Digests. */
  ontology: string;
  head: { number: number; ontology: string };
  /** The version whose IRIs it continues. */
  base: number;
  iriPrefix: string;
  minted: number;
  model?: ChatProfile;
  dryRun: boolean;
  erase?: History & { name: string; erased: SourceInput[]; others: SourceInput[] };
}

export interface Outcome extends Staged {
  /** The summaries of people's decisions that applied at the head, and no longer do. */
  lapsed: string[];
  preview?: Preview;
  purge?: Purge;
}

export const loadOntology = async (host: DeriveHost, digest: string): Promise<Ontology> =>
  new Ontology(JSON.parse(await host.ontology(digest)) as OntologyDefinition);

/** Derives the whole graph from its stored extractions and decisions, and stages only the rows that differ from the head's. */
export async function deriveVersion(request: DeriveRequest, host: DeriveHost): Promise<Outcome> {
  const { sources, head, base, minted, iriPrefix, erase } = request;
  const rowsAt = <Found>(version: number, table: RangedTable, columns: string[]): Promise<Found[]> =>
    allRows<Found>((after) => host.rows(table, columns, version, after));
  const ontology = await loadOntology(host, request.ontology);
  const traces = erase && (await Traces.of(erase, ontology, host));
  const decisions = traces
    ? request.decisions.flatMap((decision) => traces.decision(decision) ?? [])
    : request.decisions;

  const tools = toolsOf(host, request.model, await host.choices());
  const readings: string[] = [];
  if (erase) tools.memory.find = (keys) => (readings.push(...keys), host.findReadings(keys));
  const previous = await rowsAt<KnownEntity>(base, 'Entity', RANGED.Entity);
  const derived = await derive(
    { ...(await statedIn(sources, ontology, host.extractions)), decisions },
    ontology,
    { previous, minted, iriPrefix },
    tools,
  );

  const storedIn = (table: RangedTable): Promise<TableChange['stored']> =>
    rowsAt<Row & { id: number }>(head.number, table, table === 'Correction' ? ['digest', 'key'] : ['digest']);
  const recorded = await storedIn('Correction');
  const ended = new Set(recorded.map(({ key }) => key));
  for (const { correction } of derived.corrections) ended.delete(correction.key);
  const lapsed = decisions.flatMap(({ key, record }) => (ended.has(key) && record?.summary) || []);
  const outcome = { consistency: derived.consistency, minted: derived.minted, lapsed };

  if (request.dryRun) {
    const before = {
      ontology: await loadOntology(host, head.ontology),
      rows: <Found>(table: RangedTable) => rowsAt<Found>(head.number, table, RANGED[table]),
    };
    return { ...outcome, preview: await previewOf(derived, ontology, before) };
  }
  const { entities, triples, corrections } = derived;
  const wanted: Record<RangedTable, Iterable<object>> = {
    Membership: sources.map(membershipRow),
    Decision: decisions.map(decisionRow),
    Entity: entities.map(entityRow),
    Triple: triples.map(({ triple }) => triple),
    Quote: quotesOf(triples, corrections),
    Correction: corrections.map(correctionRow),
  };
  const changes: TableChange[] = [];
  for (const table of RANGED_TABLES)
    changes.push({ table, wanted: wanted[table], stored: table === 'Correction' ? recorded : await storedIn(table) });
  const hashChange = await stage(changes, host, entities.length + 2 * (triples.length + corrections.length));
  return { ...outcome, hashChange, purge: traces && { ...(await purgeOf(traces, erase, host)), readings } };
}
