import { readRecordings } from '../../models/dataset/recorded.js';
import type { Split } from '../../models/dataset/shared-data.js';
import { unique } from '../../src/runtime/collections.js';
import { build, extend, seconds, wikidataOntology, type File } from '../operations.js';
import { withServer } from '../server.js';
import { imported, withTools } from './workshop.js';

/** Each further copy of the recorded triples has other names, so that none of its facts has been read before. */
function renamed(text: string, copy: number): string {
  const letter = (vowel: string): string => 'aeiou'[('aeiou'.indexOf(vowel) + copy) % 5];
  return copy === 0
    ? text
    : text.replace(
        /\b(\p{Lu}\p{Ll}*?)([aeiou])(\p{Ll}{3,})/gu,
        (_, start, vowel, rest) => start + letter(vowel) + rest + (copy >= 5 ? 'a' : ''),
      );
}

export function recordedSources(copies: number): File[] {
  const rows = readRecordings('musique-gpt35').filter(
    ({ extractions }) => extractions['gpt-3.5-turbo-1106'].triples.length > 0,
  );
  return Array.from({ length: copies }, (_, copy) =>
    rows.map(({ id, text, extractions }) => ({
      name: `${id}-${copy}.json`,
      text: renamed(
        JSON.stringify(extractions['gpt-3.5-turbo-1106'].triples.map((triple) => ({ ...triple, text }))),
        copy,
      ),
    })),
  ).flat();
}

/** The rows of many small files in a few large ones. */
function packed(files: File[]): File[] {
  const lines = files.flatMap(({ text }) => (JSON.parse(text) as object[]).map((row) => JSON.stringify(row)));
  const size = 5000;
  return Array.from({ length: Math.ceil(lines.length / size) }, (_, at) => ({
    name: `${at}.jsonl`,
    text: lines.slice(at * size, (at + 1) * size).join('\n'),
  }));
}

/** Aligning and mending GPT-3.5's recorded triples under Wikidata with no LLM, beside encoding their labels and sentences. */
export async function scale(_split: Split, limit: number): Promise<void> {
  await withTools(async ({ embed }) => {
    const facts = readRecordings('musique-gpt35').flatMap(({ id, text, extractions }) =>
      imported(extractions['gpt-3.5-turbo-1106'].triples, text, id),
    );
    const texts = unique(
      facts.flatMap(({ subject, predicate, object, quote }) => [subject, predicate, object, quote.text]),
    );
    const began = performance.now();
    await embed(texts);
    console.log(
      `  encoding the ${texts.length} labels and sentences of ${facts.length} triples: ${seconds(performance.now() - began)}`,
    );
  });
  for (const copies of [1, 10].filter((count) => count <= limit)) {
    await withServer(async (server) => {
      const timeOf = ({ stages }: Awaited<ReturnType<typeof build>>): string =>
        ['ALIGN', 'DEDUPLICATE', 'MEND']
          .map((stage) => `${stage.toLowerCase()} ${seconds(stages.get(stage) ?? 0)}`)
          .join(', ');
      const whole = await build(server, { name: 'scale', ...wikidataOntology() }, packed(recordedSources(copies)));
      console.log(`  ${copies} times the triples: ${timeOf(whole)}; peak memory ${server.megabytes('VmHWM')} MB`);
      const more = await extend(server, 'scale', [
        { name: 'more.csv', text: 'subject,predicate,object\nAnn Lee,was born in,Oslo' },
      ]);
      console.log(`    then one more triple: ${timeOf(more)}`);
    });
  }
}
