import type { Statement } from '../../src/graph/extraction.js';
import { nameKey } from '../../src/graph/words.js';
import { ontologyFromWikidataJson } from '../../src/ontology/wikidata-json.js';
import { Ontology } from '../../src/ontology/ontology.js';
import { detokenised, type AnnotatedDocument } from './redocred.js';
import { readRecords, readText, type Split } from './shared-data.js';
import { splitOf } from './split.js';

/** A text with what some models extracted from it. */
export interface Recording {
  id: string;
  title?: string;
  text: string;
  extractions: Record<string, { triples: Statement[] }>;
}

export const readRecordings = <Row extends Recording>(set: string): Row[] =>
  readRecords(`build/recorded/${set}.jsonl${set === 'musique-gptoss-typed' ? '' : '.gz'}`);

export const splitOfRecording = ({ title, text }: Recording): Split => splitOf(title ?? text);

export const WIKIDATA_FILE = 'build/wikidata-ontology/ontology.json';

export const readWikidata = (): Ontology => new Ontology(ontologyFromWikidataJson(readText(WIKIDATA_FILE)));

export const idOf = (iri: string): string => iri.split('/').at(-1)!;

/** A Wikidata property that holds between a statement's ends. */
export interface GoldReading {
  id: string;
  reversed: boolean;
}

export interface GoldCase {
  fact: Statement;
  paragraph: string;
  split: Split;
  gold: GoldReading[];
}

type GoldFact = { subjects: string[]; id: string; objects: string[] };

interface Wiki80 extends Recording {
  gold: { subject: string; predicateId: string; object: string }[];
}

/** The recorded triples whose two ends are a gold pair, either way round. */
export function goldCases(set: 'wiki80-gpt4' | 'docred-gpt4'): GoldCase[] {
  return readRecordings<Wiki80 | (Recording & AnnotatedDocument)>(set).flatMap((row) => {
    const facts: GoldFact[] =
      'entities' in row
        ? row.gold.map(([from, id, to]) => ({
            subjects: row.entities[from].names,
            id,
            objects: row.entities[to].names,
          }))
        : row.gold.map(({ subject, predicateId: id, object }) => ({ subjects: [subject], id, objects: [object] }));
    const has = (names: string[], name: string): boolean => names.some((one) => nameKey(one) === nameKey(name));
    const statements = Object.values(row.extractions).flatMap(({ triples }) => triples);
    return statements.flatMap((fact) => {
      const gold = facts.flatMap(({ subjects, id, objects }) => [
        ...(has(subjects, fact.subject) && has(objects, fact.object) ? [{ id, reversed: false }] : []),
        ...(has(subjects, fact.object) && has(objects, fact.subject) ? [{ id, reversed: true }] : []),
      ]);
      return gold.length > 0 ? [{ fact, paragraph: detokenised(row.text), split: splitOfRecording(row), gold }] : [];
    });
  });
}
