import { examine, type Checked } from '../doctor/doctor.js';
import { counted } from '../runtime/wording.js';
import { say, type Outcome } from './output.js';

export async function doctor(): Promise<Outcome> {
  const findings: Checked[] = [];
  const isWhole = await examine((finding) => {
    findings.push(finding);
    say(`${finding.status.padEnd(5)}  ${finding.check.padEnd(10)}  ${finding.message}`);
  });
  const faults = findings.filter(({ status }) => status === 'FAULT').length;
  say();
  say(isWhole ? `${counted(faults, 'fault')} found.` : 'Mend the setting, and run this again for the other checks.');
  return { data: findings, exit: faults > 0 ? 'failure' : 'success' };
}
