import type { EvidenceStep } from '../verdict.js';
import type { Mention } from './mentions.js';
import type { Said } from './reading.js';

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

/** The verdict on what a statement says with one mention, before it has a span. */
export interface Finding extends Omit<Claim, 'text' | 'start' | 'end'> {
  mention: Mention;
  said: Said[];
  /** One triple is taken to bear it out. */
  isDirect?: boolean;
}

export const UNDENIED = 'No fact bears the denial out.';
