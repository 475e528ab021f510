import { cleanLabel } from '../../graph/extraction.js';
import { UserError } from '../../runtime/user-error.js';

const MAX_GUIDANCE = 2000;

export function checkedGuidance(guidance: string): string {
  if (guidance.length > MAX_GUIDANCE)
    throw new UserError(
      'LIMIT_EXCEEDED',
      `Guidance may have ${MAX_GUIDANCE} characters, since every call pays for it. Shorten it.`,
    );
  return guidance.split('\n').map(cleanLabel).filter(Boolean).join('\n');
}
