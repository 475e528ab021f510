import { join } from 'node:path';
import { byAdminKey } from './api/auth.js';
import type { Application } from './api/context.js';
import { listen } from './api/http.js';
import { Network } from './answer/network.js';
import { Hub, type DownloadListener } from './inference/hub.js';
import { Onnx } from './inference/onnx.js';
import { openChat } from './inference/open-chat.js';
import { openReaders } from './inference/readers.js';
import { AnswerAudit } from './jobs/answer-audit.js';
import { Answerer } from './jobs/answerer.js';
import { BuildRunner } from './jobs/build-runner.js';
import { Builder } from './jobs/builder.js';
import { Keeper } from './jobs/keeper.js';
import { buildSampleOnce } from './jobs/sample.js';
import { Turns } from './jobs/turns.js';
import { findAdminKey, makeAdminKey } from './runtime/admin-key.js';
import type { Settings } from './runtime/settings.js';
import { SparqlEngine } from './sparql/engine.js';
import { lockDataFolder } from './store/data-folder.js';
import { Store } from './store/store.js';

export interface Server extends Application {
  url: string;
  /** This start built the sample graph. */
  isNew: boolean;
  stop(): Promise<void>;
}

/** Wires the parts together, and listens once all are ready. */
export async function startServer(settings: Settings, onDownload?: DownloadListener): Promise<Server> {
  const closers: (() => unknown)[] = [];
  async function stop(): Promise<void> {
    while (closers.length > 0) await closers.pop()!();
  }
  try {
    const hub = new Hub(settings.hub, onDownload);
    const chat = settings.chat && (await openChat(settings.chat, hub));
    closers.push(await lockDataFolder(settings.dataFolder), () => chat?.backend.stop());
    const adminKey = findAdminKey(settings) ?? makeAdminKey(settings);

    // They open side by side. If one fails, the other is waited for, so that it can be closed.
    const opening = [Onnx.start(hub), Store.open(settings.dataFolder)] as const;
    const [encoding, storing] = await Promise.allSettled(opening);
    if (encoding.status === 'fulfilled') closers.push(() => encoding.value.stop());
    if (storing.status === 'fulfilled') closers.push(() => storing.value.close());
    const [onnx, store] = await Promise.all(opening);

    const { readers, stop: stopReaders } = openReaders();
    closers.push(stopReaders);
    const services = { store, onnx, chat, readers, readLimits: settings.readLimits };
    const sparql = new SparqlEngine(settings.sparqlSeconds);
    closers.push(() => sparql.stop());
    const turns = new Turns();
    const runner = new BuildRunner(services, turns);
    const network = await Network.load(onnx, settings.verifierFolder);
    const application = {
      store,
      sparql,
      runner,
      builder: new Builder(services),
      keeper: new Keeper(store, turns, runner, join(settings.dataFolder, 'spool')),
      answerer: new Answerer(services, network),
      audit: new AnswerAudit(store, network),
    };
    store.caches.push(sparql, application.answerer.encoders);
    await application.keeper.start();
    for (const jobs of [application.runner, application.answerer]) {
      closers.push(() => jobs.stop());
      await jobs.work();
    }
    const isNew = await buildSampleOnce(application.builder, store);
    const listening = await listen(application, byAdminKey(adminKey), settings);
    closers.push(() => listening.close());
    return { ...application, url: listening.url, isNew, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
