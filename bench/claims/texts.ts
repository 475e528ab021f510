import { readdirSync, readFileSync } from 'node:fs';
import { asTriples, readFolder, readRecords } from '../../models/dataset/shared-data.js';
import type { LabelledTriple } from '../../src/graph/labelled-graph.js';

export interface Text {
  text: string;
  triples: LabelledTriple[];
  /** `prose`, or `chat` for a text in a chatbot's manner. */
  style: string;
}

const WEBNLG = 'build/text2kgbench/dbpedia-webnlg';

export const readTexts = (split: string): Text[] => (split === 'test' ? readWebNlg() : readWritten(split));

const plain = (label: string): string => label.replaceAll('_', ' ').replace(/^"(.*)"$/, '$1');

function readWebNlg(): Text[] {
  return readFolder(WEBNLG)
    .flatMap((name) => readRecords<{ text: string; gold: string[][] }>(`${WEBNLG}/${name}/test.jsonl`))
    .map(({ text, gold }) => ({ text, triples: asTriples(gold.map((triple) => triple.map(plain))), style: 'prose' }));
}

/**
 * A block of a file has facts, `a subject | predicate | object`, where an empty subject repeats the last. Then come its
 * texts, `> abd text`, with the letters of the facts that they state. A chatbot's begin with `>>`, and `\n` breaks a line.
 */
function readWritten(split: string): Text[] {
  const folder = new URL(`${split}/`, import.meta.url);
  const facts = new Map<string, LabelledTriple>();
  const texts: Text[] = [];
  let subject = '';
  for (const file of readdirSync(folder).sort()) {
    for (const line of readFileSync(new URL(file, folder), 'utf8').split('\n')) {
      if (line === '') facts.clear();
      else if (line.startsWith('>')) {
        const [, mark, letters, text] = /^(>+) (\w+) (.*)/.exec(line)!;
        const triples = [...letters].map((letter) => facts.get(letter)!);
        if (!triples.every(Boolean)) throw new Error(`${file} lacks a fact of "${line}".`);
        texts.push({ text: text.replaceAll('\\n', '\n'), triples, style: mark === '>' ? 'prose' : 'chat' });
      } else if (!line.startsWith('#')) {
        const [named, predicate, object] = line.slice(1).split(' | ');
        subject = named.trim() || subject;
        facts.set(line[0], { subject, predicate, object });
      }
    }
  }
  return texts;
}
