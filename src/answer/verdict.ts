/** One triple on the way from a topic to an answer. */
export interface EvidenceStep {
  /** The triple's key in its snapshot. */
  triple: string;
  /** The position of the qualifier, when the step leads to or from its value. */
  qualifier?: number;
}

export interface Verdict {
  /** As it was proposed. */
  answer: string;
  /** Absent when the answer names nothing in the graph. */
  node?: number;
  status: 'SUPPORTED' | 'FLAGGED' | 'NOT_IN_GRAPH' | 'UNVERIFIABLE';
  /** The estimated probability that the answer is wrong. */
  risk?: number;
  /** What a check held against it, or for a supported answer, how a name was read. */
  reason?: string;
  paths: EvidenceStep[][];
}

export const isSupported = ({ status }: Pick<Verdict, 'status'>): boolean => status === 'SUPPORTED';

/** The safest first. */
export const acceptedOf = <Judged extends Pick<Verdict, 'status' | 'risk'>>(verdicts: Judged[]): Judged[] =>
  verdicts.filter(isSupported).sort((a, b) => a.risk! - b.risk!);
