import { statfs } from 'node:fs/promises';
import { DISK_FULL } from './failures.js';

/** For the database's log, and for the small writes that end a build. PostgreSQL stops at once when its log has no room. */
const RESERVE_BYTES = 100 * 2 ** 20;

/** Throws DISK_FULL while there is still room to say so. */
export async function requireRoom(folder: string, bytes = 0): Promise<void> {
  const { bavail, bsize } = await statfs(folder);
  // A write goes to the log too.
  if (bavail * bsize < RESERVE_BYTES + 2 * bytes) throw DISK_FULL;
}
