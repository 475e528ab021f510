import { Router } from 'express';
import { sayTriple, type CorrectionState } from '../../graph/correction.js';
import { csvLine } from '../../runtime/spreadsheet.js';
import { statusOf, type StoredCorrection } from '../../store/corrections.js';
import type { Graph } from '../../store/graphs.js';
import type { Store } from '../../store/store.js';
import { correctionId } from '../tokens.js';
import { download } from './download.js';
import { callerOf, versionOf } from './state.js';

const ROWS_PER_READ = 1000;

const said = (state: CorrectionState | null): string =>
  [
    ...(state?.triples.map(sayTriple) ?? []),
    ...(state?.entities.map(({ label, types }) => `${label} [${types.join(', ')}]`) ?? []),
  ].join('\n');

const COLUMNS: Record<string, (row: StoredCorrection, head: number) => string | number | null | undefined | false> = {
  version: ({ addedIn }) => addedIn,
  createdAt: ({ createdAt }) => createdAt.toISOString(),
  action: ({ action }) => action,
  status: statusOf,
  decidedBy: ({ decidedBy }) => decidedBy,
  actor: ({ actor }) => actor,
  summary: ({ summary }) => summary,
  reason: ({ reason }) => reason,
  rules: ({ violations }) => violations.map(({ rule }) => rule).join(' '),
  before: ({ before }) => said(before),
  after: ({ after }) => said(after),
  sources: ({ sources }) => sources.join('\n'),
  endedIn: (row, head) => statusOf(row, head) !== 'ACTIVE' && row.removedIn,
  revertedBy: (row, head) => statusOf(row, head) === 'REVERTED' && row.reversal!.actor,
  revertReason: (row, head) => statusOf(row, head) === 'REVERTED' && row.reversal!.reason,
  id: correctionId,
};

async function* csvOf(graph: Graph, { corrections }: Store): AsyncGenerator<string> {
  yield `\ufeff${csvLine(Object.keys(COLUMNS))}`;
  const listing = corrections.list(graph, {});
  for (
    let page = await listing.find(0, ROWS_PER_READ);
    page.length > 0;
    page = await listing.find(page.at(-1)!.id, ROWS_PER_READ)
  )
    yield page
      .map((row) => csvLine(Object.values(COLUMNS).map((cell) => String(cell(row, graph.head) || ''))))
      .join('');
}

/** The audit trail as CSV, up to the head or to the parameter `version`. */
export const correctionRoutes = (store: Store): Router =>
  Router().get('/graphs/:graph/exports/corrections', async (request, response) => {
    callerOf(request).require('EDITOR', request.params.graph);
    const graph = await store.graphs.require(request.params.graph);
    const { number: head } = await store.graphs.requireVersion(graph, versionOf(request) ?? graph.head);
    await download(
      response,
      `${graph.name}-${head}-corrections.csv`,
      'text/csv; charset=utf-8',
      csvOf({ ...graph, head }, store),
    );
  });
