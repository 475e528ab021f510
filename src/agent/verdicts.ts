import { z } from 'zod';
import type { JUDGEMENT } from '../client/fragments.js';
import type { FragmentOf } from '../client/graphql.js';
import { clip } from './tool.js';

export const MAX_REASON = 1000;

export const verdict = z.object({
  answer: z.string(),
  status: z
    .enum(['SUPPORTED', 'FLAGGED', 'NOT_IN_GRAPH', 'UNVERIFIABLE'])
    .describe('Only SUPPORTED is verified. FLAGGED is probably wrong.'),
  risk: z.number().optional().describe('The estimated probability that it is wrong.'),
  reason: z.string().optional(),
});

export const verdictOf = ({
  answer,
  status,
  hallucinationRisk,
  reason,
}: FragmentOf<typeof JUDGEMENT>): z.output<typeof verdict> => ({
  answer: clip(answer),
  status,
  ...(hallucinationRisk !== null && { risk: Number(hallucinationRisk.toFixed(3)) }),
  ...(reason && { reason: clip(reason, MAX_REASON) }),
});
