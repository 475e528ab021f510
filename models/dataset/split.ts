import { digest } from '../../src/runtime/digest.js';
import type { Split } from './shared-data.js';

/** By hash: a third of the documents and properties is for reports alone, and a sixth for tuning. */
export function splitOf(key: string): Split {
  const sixth = parseInt(digest(key).slice(0, 8), 16) % 6;
  return sixth < 2 ? 'test' : sixth === 2 ? 'dev' : 'train';
}
