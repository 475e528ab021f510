import { sentencesOf } from '../../graph/sentences.js';
import type { Check } from '../../inference/readers.js';
import type { Knowledge } from '../knowledge.js';
import type { Claim } from './claim.js';

export interface Reply {
  text: string;
  question?: string | null;
}

export async function checkText(_knowledge: Knowledge, _check: Check, { text }: Reply): Promise<Claim[]> {
  return sentencesOf(text).map((sentence) => ({ ...sentence, status: 'UNCHECKED', paths: [] }));
}
