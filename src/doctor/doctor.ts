import { readSettings, unknownSettings, type Settings } from '../runtime/settings.js';
import { messageOf } from '../runtime/user-error.js';
import { checkDatabase } from './database.js';
import { fault, note, ok, type Finding } from './finding.js';
import { checkChat, checkReaders, checkVerifier } from './models.js';
import { withoutSecrets } from './secrets.js';
import { checkServer } from './server.js';

export type Checked = Finding & { check: string };

/** Runs every check that can be run, and reports each with the cure for its fault. False if a wrong setting stopped it. */
export async function examine(report: (finding: Checked) => void): Promise<boolean> {
  async function run(check: string, find: () => Promise<Finding>): Promise<void> {
    const { status, message } = await find().catch((error) => fault(messageOf(error)));
    report({ check, status, message: withoutSecrets(message) });
  }

  let read: Settings | undefined;
  await run('settings', async () => {
    read = readSettings();
    const unknown = unknownSettings();
    if (unknown.length === 0) return ok('All are valid.');
    return note(
      `There is no setting ${unknown.join(' or ')}, so it has no effect. See docs/settings.md for the names.`,
    );
  });
  const settings = read;
  if (!settings) return false;
  let ofFolder: string | undefined;
  await run('database', () => checkDatabase(settings, (serverUrl) => (ofFolder = serverUrl)));
  await run('server', () => checkServer(settings, ofFolder));
  await run('verifier', () => checkVerifier(settings));
  await run('readers', checkReaders);
  await run('chat model', () => checkChat(settings));
  return true;
}
