import { parentPort, Worker, type ResourceLimits } from 'node:worker_threads';
import { createBirpc, type BirpcReturn } from 'birpc';
import { packagePath } from './package-path.js';
import { UserError, type ErrorCode } from './user-error.js';

export interface Thread<Remote extends object> {
  call: BirpcReturn<Remote, object>;
  stop(): Promise<void>;
}

interface Message {
  e?: unknown;
  userError?: { code: ErrorCode; message: string };
}

export function connect<Remote extends object>(
  port: { on(event: 'message', receive: (message: unknown) => void): unknown },
  post: (message: object) => unknown,
  local: object,
): BirpcReturn<Remote, object> {
  return createBirpc<Remote, object>(local, {
    post,
    on: (receive) => port.on('message', receive),
    timeout: -1,
    // Structured cloning keeps neither an error's class nor its code.
    serialize: ({ e, ...rest }: Message) =>
      e instanceof UserError ? { ...rest, userError: { code: e.code, message: e.message } } : { ...rest, e },
    deserialize: ({ userError, ...rest }: Message) =>
      userError ? { ...rest, e: new UserError(userError.code, userError.message) } : rest,
  });
}

/** Starts a compiled module on its own thread. The module may call the functions of `host` in return. */
export function startThread<Remote extends object>(
  module: string,
  host: object = {},
  resourceLimits?: ResourceLimits,
): Thread<Remote> {
  const worker = new Worker(packagePath(`dist/${module}`), { execArgv: [], resourceLimits });
  const call = connect<Remote>(worker, (message) => worker.postMessage(message), host);
  worker.on('error', (error: NodeJS.ErrnoException) =>
    call.$close(
      error.code === 'ERR_WORKER_OUT_OF_MEMORY'
        ? new UserError(
            'LIMIT_EXCEEDED',
            'The work needs more memory than it may take. Use a larger machine, give more with NODE_OPTIONS=--max-old-space-size=MB, or make a smaller graph.',
          )
        : error,
    ),
  );
  worker.on('exit', () => call.$close(new Error(`The thread ${module} has stopped.`)));
  return { call, stop: async () => void (await worker.terminate()) };
}

/** Offers functions to the thread that started this one, and returns the functions it offers. */
export function serveThread<Host extends object>(functions: object): BirpcReturn<Host, object> {
  return connect<Host>(parentPort!, (message) => parentPort!.postMessage(message), functions);
}
