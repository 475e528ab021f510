// One full derivation of a graph.
import { getPriority, setPriority } from 'node:os';
import { serveThread } from '../runtime/threads.js';
import { deriveVersion, type DeriveRequest, type Outcome } from './version/derive.js';
import type { DeriveHost } from './version/host.js';

// Requests go first. Only on Linux has a thread a priority of its own.
if (process.platform === 'linux') setPriority(Math.max(10, getPriority()));

const functions = {
  derive: (request: DeriveRequest): Promise<Outcome> => deriveVersion(request, host),
};

export type BuildFunctions = typeof functions;

const host: DeriveHost = serveThread<DeriveHost>(functions);
