import { constants } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { CommanderError, type Command } from 'commander';
import type { Client } from '../client/client.js';
import type { Needs } from '../connection.js';
import { readSettings } from '../runtime/settings.js';
import { messageOf, UserError, type ErrorCode } from '../runtime/user-error.js';
import { interrupt } from './interrupt.js';
import { EXIT, isJson, printJson, warn, type Outcome } from './output.js';

/** The errors that other arguments would cure. */
const WRONG_CALL =
  /^(?:BAD_USER_INPUT|UNSUPPORTED_FORMAT|UNREADABLE_SOURCE|CORRECTION_ENDED|LIMIT_EXCEEDED|INVALID_.*|.*_NOT_FOUND|.*_EXISTS)$/;

/** In place of the server's, which speak of GraphQL. */
const CURES: Partial<Record<ErrorCode, string>> = {
  GRAPH_NOT_FOUND: '"vouchgraph graphs" lists them.',
  VERSION_NOT_FOUND: '"vouchgraph versions GRAPH" lists them.',
  BUILD_NOT_FOUND: '"vouchgraph builds GRAPH" lists them.',
  SOURCE_NOT_FOUND: '"vouchgraph sources GRAPH" lists them.',
  UNAUTHENTICATED: 'Set VOUCHGRAPH_KEY to a key of the server, or VOUCHGRAPH_DATA_DIR to its data folder.',
};

const FIRST_SENTENCE = /^(?:"(?:\\.|[^"\\])*"|[^"])*?\.(?= |$)/;

const reworded = ({ code, message }: UserError): string =>
  CURES[code] ? `${FIRST_SENTENCE.exec(message)?.[0] ?? message} ${CURES[code]}` : message;

/** A store survives being killed, so a close that hangs is not waited for. */
const CLOSE_MS = 10_000;

let isInterrupted = false;

export function conclude({ data, exit = 'success' }: Outcome): void {
  if (isJson) printJson(data);
  process.exitCode ??= EXIT[exit];
}

/** The action of a client command. It is given a client, and then commander's arguments. */
export const withClient =
  <Arguments extends unknown[]>(
    load: () => Promise<(client: Client, ...given: Arguments) => Promise<Outcome | void>>,
    needs?: Needs,
  ) =>
  async (...given: Arguments): Promise<void> => {
    const [{ Client }, { CommandConnection }] = [await import('../client/client.js'), await import('../connection.js')];
    // The sample graph comes with a new data folder.
    const connection = new CommandConnection(readSettings(), { mayCreate: given[0] === 'sample', ...needs });
    for (const signal of ['SIGINT', 'SIGTERM'] as const)
      process.on(signal, () => {
        // Under npm, Ctrl-C arrives twice.
        if (isInterrupted) return;
        isInterrupted = true;
        interrupt();
        void Promise.race([connection.close(), setTimeout(CLOSE_MS)]).finally(() =>
          process.exit(128 + constants.signals[signal]),
        );
      });
    try {
      const outcome = await (await load())(new Client(connection), ...given);
      if (outcome) conclude(outcome);
    } finally {
      await connection.close();
    }
  };

function failureOf(error: unknown): Outcome {
  const failure = (code: string, message: string): Outcome => ({
    data: { error: { code, message } },
    exit: WRONG_CALL.test(code) ? 'wrongCall' : 'failure',
  });
  // Commander has printed its own.
  if (error instanceof CommanderError)
    return failure(
      'BAD_USER_INPUT',
      error.code === 'commander.help' ? 'Give a command.' : error.message.replace(/^error: /, ''),
    );
  if (error instanceof UserError) return (warn(reworded(error)), failure(error.code, reworded(error)));
  console.error(error);
  return failure('INTERNAL_ERROR', messageOf(error));
}

export async function run(program: Command): Promise<void> {
  // A reader such as `head` may stop early, and the work must still end properly.
  for (const stream of [process.stdout, process.stderr])
    stream.on('error', ({ syscall, code }: NodeJS.ErrnoException) => {
      if (syscall && code !== 'EPIPE') process.exitCode = EXIT.failure;
    });
  try {
    await program.parseAsync();
  } catch (error) {
    if (isInterrupted || (error instanceof CommanderError && error.exitCode === 0)) return;
    conclude(failureOf(error));
    // A start that lost its database halfway may have left the queue's timers running.
    process.stdout.write('', () => process.exit());
  }
}
