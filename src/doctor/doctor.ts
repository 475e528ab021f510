import { counted, say, type Outcome } from '../cli/output.js';
import { readSettings, unknownSettings, type Settings } from '../runtime/settings.js';
import { messageOf } from '../runtime/user-error.js';
import { checkDatabase } from './database.js';
import { fault, note, ok, type Finding } from './finding.js';
import { checkChat, checkReaders, checkVerifier } from './models.js';
import { withoutSecrets } from './secrets.js';
import { checkServer } from './server.js';

/** Runs every check that can be run, and says the cure for each fault. */
export async function doctor(): Promise<Outcome> {
  const findings: (Finding & { check: string })[] = [];
  async function run(check: string, examine: () => Promise<Finding>): Promise<void> {
    const found = await examine().catch((error) => fault(messageOf(error)));
    const [{ status }, message] = [found, withoutSecrets(found.message)];
    findings.push({ check, status, message });
    say(`${status.padEnd(5)}  ${check.padEnd(10)}  ${message}`);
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
  if (settings) {
    let ofFolder: string | undefined;
    await run('database', () => checkDatabase(settings, (serverUrl) => (ofFolder = serverUrl)));
    await run('server', () => checkServer(settings, ofFolder));
    await run('verifier', () => checkVerifier(settings));
    await run('readers', checkReaders);
    await run('chat model', () => checkChat(settings));
  }
  const faults = findings.filter(({ status }) => status === 'FAULT').length;
  say();
  say(settings ? `${counted(faults, 'fault')} found.` : 'Mend the setting, and run this again for the other checks.');
  return { data: findings, exit: faults > 0 ? 'failure' : 'success' };
}
