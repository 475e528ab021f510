import type { EvidenceStep } from '../verdict.js';

export const CLAIM_STATUSES = ['SUPPORTED', 'CONTRADICTED', 'NOT_IN_GRAPH', 'UNCHECKED'] as const;

/** A stretch of a reply, and what the graph says of it. */
export interface Claim {
  text: string;
  start: number;
  end: number;
  status: (typeof CLAIM_STATUSES)[number];
  reason?: string;
  paths: EvidenceStep[][];
}
