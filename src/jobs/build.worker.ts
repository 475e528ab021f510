// The heavy steps of one build. Each build has a thread of its own, which takes its memory with it when it ends.
import { serveThread } from '../runtime/threads.js';
import { deriveVersion, type DeriveHost, type DeriveRequest, type Staged } from './derive-version.js';

const functions = {
  derive: (request: DeriveRequest): Promise<Staged> => deriveVersion(request, host),
};

export type BuildFunctions = typeof functions;

const host: DeriveHost = serveThread<DeriveHost>(functions);
