import { extractPassage, type Extracted } from '../../src/construct/extract/extract.js';
import type { Passage } from '../../src/graph/extraction.js';
import type { Check } from '../../src/inference/readers.js';
import type { Reply } from '../baselines/chat.js';

/** The product's extraction with the default local model, whose replies are kept on disk. Its grammar ends every reply. */
export const extractLocally = (passage: Passage, reply: Reply, check: Check): Promise<Extracted> =>
  extractPassage(
    passage,
    { small: true, guidance: '', ask: async (request) => ({ text: await reply(request), cutOff: false }) },
    check,
  );
