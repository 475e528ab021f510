import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { LabelledTriple } from '../../src/graph/labelled-graph.js';

/** The public data sets are not part of the project. `VOUCHGRAPH_DATASETS` names their folder. */
function dataPath(path: string): string {
  const folder = process.env.VOUCHGRAPH_DATASETS;
  if (!folder) throw new Error('Set VOUCHGRAPH_DATASETS to the folder that holds kbqa/ and build/.');
  return join(folder, path);
}

export function readText(path: string): string {
  const bytes = readFileSync(dataPath(path));
  return (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString();
}

export const readFolder = (path: string): string[] => readdirSync(dataPath(path)).sort();

const readLines = (path: string): string[] => readText(path).split('\n').filter(Boolean);

export const readTable = (path: string): string[][] => readLines(path).map((line) => line.split('\t'));

export const readRecords = <Row>(path: string): Row[] => readLines(path).map((line) => JSON.parse(line) as Row);

export type Split = 'train' | 'dev' | 'test';

export interface QuestionRow {
  question: string;
  topics: string[];
  answers: string[];
  aliases?: string[];
  hops?: number;
  triples?: string[][];
  proposals?: { answers: string[] }[];
}

export const RECORDED_SETS = ['webqsp-gnnrag', 'webqsp-pog', 'cwq-pog', 'grailqa-pog', 'wikidata-tog', 'metaqa-gpt35'];

export const readQuestions = (set: string, split: Split): QuestionRow[] => readRecords(`kbqa/${set}/${split}.jsonl.gz`);

export const asTriples = (rows: string[][]): LabelledTriple[] =>
  rows.map(([subject, predicate, object]) => ({ subject, predicate, object }));

/** How the data sets compare labels. */
export const comparable = (label: string): string =>
  label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/^[\s"'.]+|[\s"'.]+$/g, '');

export const goldOf = (row: QuestionRow): Set<string> =>
  new Set([...row.answers, ...(row.aliases ?? [])].map(comparable));
