import { fork, type ChildProcess } from 'node:child_process';
import { getPriority, setPriority } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { BirpcReturn } from 'birpc';
import { packagePath } from './package-path.js';
import { connect } from './threads.js';

export interface Limits {
  seconds: number;
  megabytes: number;
}

/** Its message completes "It …". */
export class OverLimit extends Error {
  constructor(
    readonly limit: 'time' | 'memory',
    amount: number,
  ) {
    super(limit === 'time' ? `took more than ${amount} seconds` : `needed more than ${amount} MB of memory`);
  }
}

/**
 * A compiled module in a process of its own, for work whose cost a stranger's input decides. A thread would not do:
 * its limit leaves out buffers and WebAssembly, and one huge allocation can take the whole server down.
 */
export class Confined<Remote extends object> {
  isStopped = false;
  private readonly child: ChildProcess;
  readonly remote: BirpcReturn<Remote, object>;

  constructor(module: string, megabytes: number) {
    this.child = fork(packagePath(`dist/${module}`), [String(megabytes)], {
      execArgv: [`--max-old-space-size=${megabytes}`, '--max-semi-space-size=64'],
      env: {},
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    // A message to a process that has died fails too, and its exit says why.
    this.remote = connect<Remote>(this.child, (message) => this.child.send(message, () => {}), {});
    this.child.on('error', (error) => this.stop(error));
    this.child.on('exit', (code, signal) =>
      this.stop(signal ? new OverLimit('memory', megabytes) : new Error(`The process ${module} ended with ${code}.`)),
    );
  }

  /** Past a limit, the process is stopped and this throws `OverLimit`. */
  async within<Result>(
    seconds: number,
    work: (remote: BirpcReturn<Remote, object>) => Promise<Result>,
  ): Promise<Result> {
    const timer = setTimeout(() => this.stop(new OverLimit('time', seconds)), seconds * 1000);
    try {
      return await work(this.remote);
    } finally {
      clearTimeout(timer);
    }
  }

  /** The calls in flight fail with `reason`. */
  stop(reason?: Error): void {
    if (this.isStopped) return;
    this.isStopped = true;
    this.remote.$close(reason);
    this.child.kill('SIGKILL');
  }
}

/** Offers functions to the process that confined this one. */
export function serveConfined(functions: object): void {
  // The server's own work goes first.
  setPriority(Math.max(10, getPriority()));
  // Ctrl-C reaches every process of the terminal, and the server decides when this one ends.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
  new Worker(packagePath('dist/runtime/watchdog.worker.js'), {
    workerData: Number(process.argv[2]),
    execArgv: [],
  }).unref();
  connect(process, (message) => process.send!(message), functions);
}
