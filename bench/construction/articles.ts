import { readArticles, type Article } from '../../models/dataset/reading/claims.js';
import { spread } from '../operations.js';
import type { Split } from '../../models/dataset/shared-data.js';
import { splitOf } from '../../models/dataset/split.js';
import { readMarkdown } from '../../src/formats/documents/markdown.js';
import type { Passage } from '../../src/graph/extraction.js';

const ARTICLES = 36;

/** Opening paragraphs of Wikipedia articles, of three to six sentences, as the product reads them. */
export function articlePassages(split: Split, limit: number): Passage[] {
  const fits = ({ title, sentences }: Article): boolean =>
    splitOf(title) === split && sentences.length >= 3 && sentences.length <= 6;
  return spread([...readArticles().values()].filter(fits), Math.min(ARTICLES, limit)).flatMap(
    ({ title, text }) => readMarkdown(`# ${title}\n\n${text}`).passages!,
  );
}
