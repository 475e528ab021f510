import { aboutFact } from '../../../src/inference/reader-inputs.js';
import { evidenceIn, type Evidence } from '../../../src/graph/evidence.js';
import type { Statement } from '../../../src/graph/extraction.js';
import { uniqueBy } from '../../../src/runtime/collections.js';
import { goldCases, readRecordings, type GoldReading } from '../recorded.js';
import { detokenised, readRedocred } from '../redocred.js';
import { splitOf } from '../split.js';
import { blocksOf, fieldsOf, itemsOf, linesOf } from './label-files.js';

export const PREDICATES = 'Wikidata';
export const QUALIFIERS = 'Wikidata qualifiers';

/** Two things in a sentence, and the predicates of one ontology that hold between them. */
export interface Case {
  set: string;
  ontology: string;
  /** Its predicate is the first of the forward wordings, if there is one. */
  fact: Statement;
  evidence: Evidence;
  forward: string[];
  backward: string[];
  /** Empty when no predicate fits. */
  gold: GoldReading[];
  /** The wordings are not supported by the sentence. */
  isFalse?: boolean;
  /** For a qualifier, the fact that it is on. */
  about?: Statement;
}

export const allCases = (): Case[] => [
  ...labelledRecordings(),
  ...linesOf('properties').flatMap((line) => written(line, 'written', PREDICATES)),
  ...blocksOf('ontologies').flatMap(({ head, lines }) => lines.flatMap((line) => written(line, 'fields', head))),
  ...linesOf('qualifiers').flatMap(qualifier),
  ...withGold('wiki80-gpt4'),
  ...withGold('docred-gpt4'),
  ...redocred(),
];

/** GPT-3.5's triples, each with a line `index verdict subjectType/objectType`. */
function labelledRecordings(): Case[] {
  const paragraphs = new Map(readRecordings('musique-gpt35').map((row) => [row.id, row]));
  return blocksOf('recorded').flatMap(({ head, lines }) => {
    const { title, text, extractions } = paragraphs.get(head)!;
    const types = new Map<string, string>();
    return lines.map((line): Case => {
      const [, index, verdict, ...given] = /^(\d+) (\S+) (.*?)\/(.*)$/.exec(line.toLowerCase())!;
      const stated = extractions['gpt-3.5-turbo-1106'].triples[Number(index)];
      [stated.subject, stated.object].forEach((name, at) => given[at] !== '.' && types.set(name, given[at]));
      const fact = { ...stated, subjectType: types.get(stated.subject), objectType: types.get(stated.object) };
      return {
        set: 'recorded',
        ontology: PREDICATES,
        fact,
        evidence: evidenceIn(text, fact, [title!]),
        forward: [fact.predicate],
        backward: [],
        gold: [...verdict.matchAll(/p(\d+)(<?)/g)].map(([, id, mark]) => ({ id: `P${id}`, reversed: mark === '<' })),
        isFalse: verdict === 'false',
      };
    });
  });
}

const NAMED = /(\*?)\[([^\]]+):([^:\]]+)\]/g;

/** `predicate | a sentence with [subject:type] and [object:type] | wordings | backward wordings`. A star marks a later subject. */
function written(line: string, set: string, ontology: string): Case[] {
  const [id, sentence, ...wordings] = fieldsOf(line);
  const [forward, backward] = [wordings[0], wordings[1]].map(itemsOf);
  const ends = [...(sentence ?? '').matchAll(NAMED)];
  if (ends.length !== 2 || forward.length === 0) return [];
  const [[, , subject, subjectType], [, , object, objectType]] = ends[1][1] ? ends.reverse() : ends;
  const fact = { subject, subjectType, predicate: forward[0], object, objectType };
  const evidence = { text: sentence.replace(NAMED, '$2') };
  return [{ set, ontology, fact, evidence, forward, backward, gold: [{ id, reversed: false }] }];
}

/** `property | sentence | subject; relation; object | value [type] | wordings` */
function qualifier(line: string): Case[] {
  const [id, text, about, value, wordings] = fieldsOf(line);
  const [[subject, predicate, object], forward] = [about, wordings].map(itemsOf);
  if (!object || forward.length === 0) return [];
  const [, name, objectType] = /^(.*?)(?: \[(.*)\])?$/.exec(value)!;
  const fact = { subject: aboutFact({ subject, predicate, object }), predicate: forward[0], object: name, objectType };
  const gold = id === 'none' ? [] : [{ id, reversed: false }];
  return [
    {
      set: 'qualifiers',
      ontology: QUALIFIERS,
      fact,
      evidence: { text },
      forward,
      backward: [],
      gold,
      about: { subject, predicate, object },
    },
  ];
}

const withGold = (set: Parameters<typeof goldCases>[0]): Case[] =>
  uniqueBy(goldCases(set), ({ fact }) => JSON.stringify(fact))
    .filter(({ split }) => split !== 'test')
    .map(({ fact, paragraph, gold }) => {
      const evidence = evidenceIn(paragraph, fact);
      return { set, ontology: PREDICATES, fact, evidence, forward: [fact.predicate], backward: [], gold };
    });

/** Gold pairs that one sentence names. They have no wording. */
function redocred(): Case[] {
  return readRedocred()
    .filter(({ text }) => splitOf(text) !== 'test')
    .flatMap(({ text, entities, gold }) =>
      uniqueBy(gold, ([from, , to]) => String([from, to].sort())).flatMap(([from, , to]): Case[] => {
        const [subject, object] = [from, to].map((at) => detokenised(entities[at].names[0]));
        const fact = { subject, predicate: '', object };
        const evidence = evidenceIn(detokenised(text), fact);
        const readings = gold
          .filter(([a, , b]) => (a === from && b === to) || (a === to && b === from))
          .map(([a, id]) => ({ id, reversed: a !== from }));
        return [subject, object].every((name) => evidence.text.includes(name))
          ? [{ set: 'redocred', ontology: PREDICATES, fact, evidence, forward: [], backward: [], gold: readings }]
          : [];
      }),
    );
}
