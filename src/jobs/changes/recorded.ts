import { randomBytes } from 'node:crypto';
import type { Correction } from '../../graph/correction.js';
import type { Decision, Ruling } from '../../graph/decision.js';
import { DIGEST_LENGTH } from '../../runtime/digest.js';

type Record = Pick<Correction, 'action' | 'actor' | 'reason' | 'summary'> & {
  before?: Partial<Correction['before']>;
  after?: Partial<Correction['after']>;
};

/** A ruling as a decision, with the record that the audit trail shows of it. */
export function decisionOf(
  ruling: Ruling,
  about: Pick<Decision, 'facts' | 'sources'> | undefined,
  record?: Record,
): Decision {
  const key = randomBytes(DIGEST_LENGTH / 2).toString('hex');
  const [before, after] = [record?.before, record?.after].map((state) => ({ triples: [], entities: [], ...state }));
  return {
    ...ruling,
    key,
    serial: 0,
    facts: about?.facts ?? [],
    sources: about?.sources ?? [],
    record: record && { ...record, key, decidedBy: 'PERSON', violations: [], candidates: [], before, after },
  };
}
