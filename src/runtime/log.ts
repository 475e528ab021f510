import pino from 'pino';

const logger = pino(
  { level: 'error', timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
  pino.destination({ fd: 2, sync: true }),
);

/** A message may quote SQL, a prompt or a document, so below the level `debug` only the system's own are kept. */
function described(error: unknown): object {
  const { name, code, syscall, message, stack = '' } = Object(error) as NodeJS.ErrnoException;
  const frames = stack.replace(message, '').match(/(?<=^ {4}at ).*/gm);
  return {
    type: name,
    code,
    frames,
    message: syscall || logger.isLevelEnabled('debug') ? (message ?? String(error)) : undefined,
  };
}

/** JSON lines on standard error. */
export const log = {
  setLevel(level: string): void {
    logger.level = level;
  },

  info(what: string, fields: object = {}): void {
    logger.info(fields, what);
  },

  /** For a fault of ours. What a user can cure is a `UserError`, and goes to that user. */
  error(what: string, error: unknown, fields: object = {}): void {
    logger.error({ ...fields, error: described(error) }, what);
  },
};
