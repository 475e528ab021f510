import { UserError } from '../runtime/user-error.js';

interface Failure {
  code?: string;
  message?: string;
  cause?: Failure;
  originalCode?: string;
  meta?: { driverAdapterError?: Failure };
}

/** The system's, PostgreSQL's and Prisma's codes. */
const FULL = ['ENOSPC', 'EDQUOT', '53100'];
const AWAY = ['ECONNREFUSED', 'ECONNRESET', 'EPIPE', '57P01', '57P02', '57P03', 'P1001', 'P1017'];

const codesOf = (error?: Failure): unknown[] =>
  error ? [error.code, error.originalCode, ...codesOf(error.cause), ...codesOf(error.meta?.driverAdapterError)] : [];

export const DISK_FULL = new UserError(
  'DISK_FULL',
  "The database's disk is full, or nearly, so nothing was saved. Free some space, and try again.",
);

/** An error in words for a user, if it is no fault of ours. */
export function explained(error: unknown): UserError | undefined {
  if (error instanceof UserError) return error;
  const codes = codesOf(error as Failure);
  if (FULL.some((code) => codes.includes(code))) return DISK_FULL;
  // pg gives a broken connection no code.
  if (
    AWAY.some((code) => codes.includes(code)) ||
    /^(?:Connection terminated|Client has encountered a connection error)/m.test((error as Failure)?.message ?? '')
  )
    return new UserError(
      'UNAVAILABLE',
      'The database cannot be reached. Try again, with the same idempotencyKey for a change.',
    );
  return undefined;
}
