import { detokenised, readRedocred, type AnnotatedDocument } from '../../models/dataset/redocred.js';
import type { Split } from '../../models/dataset/shared-data.js';
import { splitOf } from '../../models/dataset/split.js';

const PASSAGES = 15;

/** The shortest Re-DocRED documents of a split, since the LLM is slow. */
export const fixedPassages = (split: Split, limit: number): AnnotatedDocument[] =>
  readRedocred()
    .filter(({ text }) => splitOf(text) === split)
    .sort((a, b) => a.text.length - b.text.length)
    .slice(0, Math.min(PASSAGES, limit))
    .map((document) => ({ ...document, text: detokenised(document.text) }));
