import { readFileSync } from 'node:fs';
import { digest } from '../../src/runtime/digest.js';

/**
 * A model's verdicts on whether texts support facts. A line of the file is a sign and the digest of a text and a fact,
 * so it holds nothing of the data sets. With VERBOSE=1, each fact that has no verdict is printed for labelling.
 */
export function labelsOf(name: string): (text: string, fact: string[]) => boolean | undefined {
  const lines = readFileSync(new URL(`labels/${name}.txt`, import.meta.url), 'utf8').split('\n');
  const verdicts = new Map(lines.map((line) => [line.slice(2), line.startsWith('+')]));
  return (text, fact) => {
    const key = digest([text, fact]).slice(0, 10);
    if (!verdicts.has(key) && process.env.VERBOSE)
      console.log(`? ${key}\t${fact.join(' | ')}\t${text.replace(/\s+/g, ' ')}`);
    return verdicts.get(key);
  };
}
