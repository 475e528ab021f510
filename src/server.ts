import { authenticator } from './api/access/authenticate.js';
import type { Application } from './api/context.js';
import { listen } from './api/http.js';
import { Network } from './answer/network.js';
import { takeTurn } from './folder-turn.js';
import { Hub, type DownloadListener } from './inference/hub.js';
import { Onnx } from './inference/onnx.js';
import { openChat } from './inference/open-chat.js';
import { openReaders } from './inference/readers.js';
import { Allowances } from './jobs/allowance.js';
import { AnswerAudit } from './jobs/answer-audit.js';
import { Answerer } from './jobs/answerer.js';
import { BuildRunner } from './jobs/build-runner.js';
import { Builder } from './jobs/builder.js';
import { Keeper } from './jobs/keeper.js';
import { buildSampleOnce } from './jobs/sample.js';
import { Turns } from './jobs/turns.js';
import { findAdminKey, makeAdminKey } from './runtime/admin-key.js';
import { log } from './runtime/log.js';
import { measureProcess } from './runtime/metrics.js';
import { requireSharedKey, type Settings } from './runtime/settings.js';
import { UserError } from './runtime/user-error.js';
import { SparqlEngine } from './sparql/engine.js';
import { explained } from './store/failures.js';
import { Store } from './store/store.js';

/** What one process does. Only on a PostgreSQL server can the two be parted. */
export interface Duties {
  api: boolean;
  jobs: boolean;
}

export interface Server extends Application {
  /** Absent for a worker with no port. */
  url?: string;
  /** This start built the sample graph. */
  isNew: boolean;
  stop(): Promise<void>;
}

export async function startServer(settings: Settings, duties: Duties, onDownload?: DownloadListener): Promise<Server> {
  const { databaseUrl } = settings;
  if (!databaseUrl && !(duties.api && duties.jobs))
    throw new UserError(
      'BAD_SETTING',
      'The embedded database serves one process, which must do all. Set VOUCHGRAPH_DATABASE_URL, or run "vouchgraph serve".',
    );
  if (listens(settings, duties)) requireSharedKey(settings);
  measureProcess();
  const turn = databaseUrl ? undefined : await takeTurn(settings.dataFolder);
  try {
    const server = await start(settings, duties, onDownload);
    turn?.announce(server.url!);
    return server;
  } finally {
    turn?.end();
  }
}

/** For one command, which has the data folder's turn. */
export const startPrivateServer = (settings: Settings, jobs: boolean, onDownload?: DownloadListener): Promise<Server> =>
  start(
    { ...settings, host: '127.0.0.1', port: 0, logLevel: settings.logLevel === 'debug' ? 'debug' : 'error' },
    { api: true, jobs },
    onDownload,
  );

const listens = ({ isPortSet }: Settings, { api }: Duties): boolean => api || isPortSet;

/** Wires the parts together, and listens once all are ready. */
async function start(settings: Settings, duties: Duties, onDownload?: DownloadListener): Promise<Server> {
  const closers: (() => unknown)[] = [];
  async function stop(): Promise<void> {
    while (closers.length > 0) await closers.pop()!();
  }
  try {
    const hub = new Hub(settings.hub, onDownload);
    const chat = settings.chat && (await openChat(settings.chat, hub));
    closers.push(() => chat?.backend.stop());

    // They open side by side. If one fails, the other is waited for, so that it can be closed.
    const opening = [Onnx.start(hub), Store.open(settings)] as const;
    const [encoding, storing] = await Promise.allSettled(opening);
    if (encoding.status === 'fulfilled') closers.push(() => encoding.value.stop());
    if (storing.status === 'fulfilled') closers.push(() => storing.value.close());
    const [onnx, store] = await Promise.all(opening);

    const { readers, stop: stopReaders } = openReaders();
    closers.push(stopReaders);
    const services = {
      store,
      onnx,
      chat,
      readers,
      readLimits: settings.readLimits,
      allowances: new Allowances(store, settings.limits.dailyTokens),
    };
    const sparql = new SparqlEngine(settings.sparqlSeconds);
    closers.push(() => sparql.stop());
    const turns = new Turns(store.database.peers);
    const network = await Network.load(onnx, settings.verifierFolder);
    const application = {
      store,
      sparql,
      builder: new Builder(services),
      keeper: new Keeper(store, turns),
      answerer: new Answerer(services, network, sparql),
      audit: new AnswerAudit(store, network),
    };
    store.caches.push(sparql, application.answerer.encoders);
    await application.keeper.start();
    for (const jobs of [new BuildRunner(services, turns), application.answerer]) {
      closers.push(() => jobs.stop());
      if (duties.jobs) await jobs.work();
    }
    const isNew = !settings.databaseUrl && duties.jobs && (await buildSampleOnce(application.builder, store));
    const listening = listens(settings, duties)
      ? await listen(
          application,
          authenticator(findAdminKey(settings) ?? makeAdminKey(settings), store.keys, settings.jwt),
          settings,
          duties.api,
        )
      : undefined;
    closers.push(() => listening?.close());
    // Until now only faults were logged, so that a start that fails says so in one line.
    log.setLevel(settings.logLevel);
    return { ...application, url: listening?.url, isNew, stop };
  } catch (error) {
    await stop();
    throw explained(error) ?? error;
  }
}
