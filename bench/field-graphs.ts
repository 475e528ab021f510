import { readdirSync, readFileSync } from 'node:fs';
import type { LabelledTriple } from '../src/graph/labelled-graph.js';

export interface FieldQuestion {
  /** `one`, `two`, `both` or `qualifier`; or, with no answers, `removed`, `absent` or `unknown`. */
  tag: string;
  text: string;
  answers: string[];
}

export interface FieldGraph {
  name: string;
  triples: LabelledTriple[];
  questions: FieldQuestion[];
}

/** A line of a file is `subject | predicate | object | qualifier: value`, or `? tag | question | answer; answer`. */
export function readFieldGraphs(group: string): FieldGraph[] {
  const folder = new URL(`fields/${group}/`, import.meta.url);
  return readdirSync(folder).map((file) => {
    const rows = readFileSync(new URL(file, folder), 'utf8')
      .split('\n')
      .filter((line) => line && !line.startsWith('#'))
      .map((line) => line.split(' | '));
    return {
      name: file.replace('.txt', ''),
      triples: rows
        .filter(([first]) => !first.startsWith('? '))
        .map(([subject, predicate, object, ...rest]) => ({
          subject,
          predicate,
          object,
          qualifiers: rest.map((cell) => cell.split(': ')).map(([name, value]) => ({ predicate: name, object: value })),
        })),
      questions: rows
        .filter(([first]) => first.startsWith('? '))
        .map(([tag, text, answers]) => ({ tag: tag.slice(2), text, answers: answers?.split('; ') ?? [] })),
    };
  });
}
