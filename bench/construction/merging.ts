import { detokenised, readRedocred, type AnnotatedDocument } from '../../models/dataset/redocred.js';
import type { Split } from '../../models/dataset/shared-data.js';
import { splitOf } from '../../models/dataset/split.js';
import type { Tools } from '../../src/construct/derive.js';
import { readPlainText } from '../../src/formats/documents/plain-text.js';
import { termsOfDocument } from '../../src/graph/document-terms.js';
import { generalOntology } from '../../src/ontology/general.js';
import { Ontology } from '../../src/ontology/ontology.js';
import { uniqueBy } from '../../src/runtime/collections.js';
import { percent } from '../operations.js';
import { built, withTools } from './workshop.js';

const TYPES: Record<string, string | undefined> = {
  PER: 'person',
  ORG: 'organisation',
  LOC: 'location',
  MISC: undefined,
};

interface Name {
  label: string;
  entity: number;
  /** How often the text has it. */
  mentions: number;
  merged: string;
}

/** Each document's names, with their coarse types, are merged with no LLM. Dates and numbers take no part. */
export function merging(split: Split): Promise<void> {
  const documents = readRedocred().filter(({ text }) => (splitOf(text) === 'test') === (split === 'test'));
  return withTools(async (tools) => {
    const ontology = new Ontology(generalOntology());
    const all: Name[][] = [];
    for (const document of documents) all.push(await namesOf(document, ontology, tools));
    const systems = {
      product: (a: Name, b: Name) => a.merged === b.merged,
      'equal labels': (a: Name, b: Name) => a.label === b.label,
    };
    for (const unit of ['names', 'mentions']) {
      const weight = (name: Name): number => (unit === 'names' ? 1 : name.mentions);
      const pairs = all.flatMap((names) =>
        names.flatMap((a, at) =>
          names
            .slice(at)
            .map((b) => ({ a, b, count: a === b ? (weight(a) * (weight(a) - 1)) / 2 : weight(a) * weight(b) })),
        ),
      );
      const sum = (passes: (a: Name, b: Name) => boolean): number =>
        pairs.reduce((total, { a, b, count }) => total + (passes(a, b) ? count : 0), 0);
      for (const [system, joins] of Object.entries(systems)) {
        const right = sum((a, b) => joins(a, b) && a.entity === b.entity);
        console.log(
          `  pairs of ${unit}, ${system}: precision ${percent(right, sum(joins))}, misses ${sum((a, b) => a.entity === b.entity) - right}`,
        );
      }
      for (const { a, b } of process.env.VERBOSE && unit === 'names' ? pairs : [])
        if (systems.product(a, b) !== (a.entity === b.entity))
          console.log(a.entity === b.entity ? 'missed' : 'WRONG', a.label, '=', b.label);
    }
  });
}

async function namesOf(
  { text: tokens, entities }: AnnotatedDocument,
  ontology: Ontology,
  tools: Tools,
): Promise<Name[]> {
  const text = detokenised(tokens);
  const content = readPlainText(text);
  const source = {
    id: 'a',
    name: 'a',
    isProse: true,
    terms: termsOfDocument(content.passages!),
  };
  const listed = entities.flatMap(({ names, type }, entity) =>
    type in TYPES
      ? uniqueBy(
          names.map((name) => ({ label: detokenised(name), type: TYPES[type], entity })),
          ({ label }) => label,
        )
      : [],
  );
  // Each name gets a fact of its own that says nothing, and that no model reads.
  const facts = listed.map(({ label, type }, at) => {
    const quote = { text: label, start: null, end: null };
    return {
      subject: label,
      subjectType: type,
      predicate: 'may be',
      object: String(at),
      quote,
      quotesRow: true,
      source,
      extraction: 0,
      item: at,
    };
  });
  const graph = await built(facts, ontology, tools);
  const merged = new Map(graph.triples.map(({ triple, facts }) => [facts[0], triple.subject]));
  let rest = text;
  const mentions = new Map<string, number>();
  for (const { label } of listed.toSorted((a, b) => b.label.length - a.label.length)) {
    const parts = rest.split(
      new RegExp(`(?<![\\p{L}\\d])${label.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')}(?![\\p{L}\\d])`, 'u'),
    );
    mentions.set(label, Math.max(1, parts.length - 1));
    rest = parts.join('\n');
  }
  return listed.map(({ label, entity }, at) => ({
    label,
    entity,
    mentions: mentions.get(label)!,
    merged: merged.get(facts[at])!,
  }));
}
