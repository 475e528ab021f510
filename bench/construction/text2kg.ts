import { readFolder, readRecords, readText, type Split } from '../../models/dataset/shared-data.js';
import { splitOf } from '../../models/dataset/split.js';
import { readPlainText } from '../../src/formats/documents/plain-text.js';
import type { RawFact } from '../../src/graph/extraction.js';
import { importOntology } from '../../src/ontology/import.js';
import { Ontology } from '../../src/ontology/ontology.js';
import { unique } from '../../src/runtime/collections.js';
import { withChat } from '../baselines/chat.js';
import { formatInterval, interval, mean } from '../statistics.js';
import { extractLocally } from './local-extraction.js';
import { built, sourced, withTools } from './workshop.js';

interface Sentence {
  folder: string;
  text: string;
  gold: string[][];
  responses: Record<string, { triples: string[][] } | null>;
}

const SENTENCES = 100;

function sampleOf(half: string, split: Split, limit: number): Sentence[] {
  const all = readFolder(`build/text2kgbench/${half}`).flatMap((name) => {
    const folder = `build/text2kgbench/${half}/${name}`;
    return readRecords<Sentence>(`${folder}/test.jsonl`)
      .filter(({ text }) => splitOf(text) === split)
      .map((row) => ({ ...row, folder }));
  });
  const count = Math.min(SENTENCES, limit);
  return Array.from({ length: count }, (_, at) => all[Math.floor((at * all.length) / count)]);
}

const plain = (text: string): string => text.toLowerCase().replace(/[\s_]/g, '');
const keysOf = (triples: string[][]): string[] => unique(triples.map((triple) => triple.map(plain).join('\n')));

/** The benchmark's own F1, which first drops every triple whose relation is not in the sentence's gold. */
function f1(predicted: string[][], gold: string[][]): number {
  const relations = gold.map(([, relation]) => plain(relation));
  const [kept, wanted] = [
    keysOf(predicted.filter(([, relation]) => relations.includes(plain(relation)))),
    keysOf(gold),
  ];
  return kept.length === 0
    ? 0
    : (2 * kept.filter((key) => wanted.includes(key)).length) / (kept.length + wanted.length);
}

function scores(rows: Sentence[], predicted: string[][][]): object {
  const hits = rows.map(({ gold }, at) => keysOf(predicted[at]).map((key) => Number(keysOf(gold).includes(key))));
  return {
    F1: formatInterval(
      interval(
        rows.map(({ gold }, at) => [f1(predicted[at], gold)]),
        mean,
      ),
    ),
    'plain precision': formatInterval(interval(hits, mean)),
    triples: hits.flat().length,
  };
}

/** Each sentence is a graph of its own. The local model never sees the ontology, which Vicuna was shown, with an example. */
export function text2kg(split: Split, limit: number): Promise<void> {
  const ontologies = new Map<string, Ontology>();
  return withTools((tools) =>
    withChat(async (reply) => {
      for (const half of ['wikidata-tekgen', 'dbpedia-webnlg']) {
        const rows = sampleOf(half, split, limit);
        const predicted: string[][][] = [];
        for (const { folder, text, gold } of rows) {
          if (!ontologies.has(folder)) {
            const bytes = Buffer.from(readText(`${folder}/ontology.ttl`));
            ontologies.set(folder, new Ontology(await importOntology([{ name: 'ontology.ttl', bytes }])));
          }
          const ontology = ontologies.get(folder)!;
          const [content, facts] = [readPlainText(text), [] as RawFact[]];
          for (const passage of content.passages!)
            facts.push(...(await extractLocally(passage, reply, tools.readers.check)).facts);
          const graph = await built(sourced(facts, 'a', true), ontology, tools);
          const mapped = graph.triples
            .map(({ triple }) => triple)
            .filter(({ predicate }) => ontology.predicates.has(predicate));
          predicted.push(
            mapped.map((triple) =>
              typeof triple.object === 'string' ? graph.say(triple) : graph.say(triple).with(2, triple.object.value),
            ),
          );
          if (process.env.VERBOSE)
            console.log(text, '\n  gold', gold.join('; '), '\n  ours', predicted.at(-1)!.join('; '));
        }
        console.log(`  ${half}, ${rows.length} sentences`);
        console.table({
          product: scores(rows, predicted),
          'Vicuna-13B': scores(
            rows,
            rows.map(({ responses }) => responses['vicuna-13b']?.triples ?? []),
          ),
        });
      }
    }),
  );
}
