// One full derivation of a graph.
import { serveThread } from '../runtime/threads.js';
import { deriveVersion, type DeriveRequest, type Outcome } from './version/derive.js';
import type { DeriveHost } from './version/host.js';

const functions = {
  derive: (request: DeriveRequest): Promise<Outcome> => deriveVersion(request, host),
};

export type BuildFunctions = typeof functions;

const host: DeriveHost = serveThread<DeriveHost>(functions);
