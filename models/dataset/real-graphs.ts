import type { LabelledTriple } from '../../src/graph/labelled-graph.js';
import { unique } from '../../src/runtime/collections.js';
import { entryOf, type Entry, type PredicateName } from './entry.js';
import type { Kind, Lexicon } from './lexicon.js';
import { phrasesOfNames } from './name-phrases.js';
import { predicateNames } from './predicate-names.js';
import type { Random } from './random.js';
import { asTriples, readRecords, readTable } from './shared-data.js';

/** A graph that people or an extractor made, with its hubs and its untidy predicates. */
export interface RealGraph {
  triples: LabelledTriple[];
  types: Map<string, string>;
  /** For each predicate that can be put into words: the relation, and which way round the graph stores it. */
  relations: Map<string, { entry: Entry; name: PredicateName }>;
}

/** The Wikidata extract. With `renamed`, each predicate takes another of its names, which may run the other way. */
export function wikidataGraph(lexicon: Lexicon, renamed: boolean, random: Random): RealGraph {
  const triples = asTriples(readTable('kbqa/graphs/wikidata/graph.tsv.gz'));
  const relations: RealGraph['relations'] = new Map();
  const names = new Map<string, PredicateName>();
  const labels = unique(triples.map(({ predicate }) => predicate));
  for (const label of labels) {
    const own = { label, reversed: false };
    const entry = lexicon.wikidata.find(({ phrases }) => phrases.n[0] === label) ?? entryOf(phrasesOfNames([own]));
    const others = renamed ? predicateNames(entry.phrases, lexicon.kinds.get('person')!, random) : [];
    const name = random.pick(others.filter((one) => !labels.includes(one.label) && !relations.has(one.label))) ?? own;
    names.set(label, name);
    relations.set(name.label, { entry, name });
  }
  const typed = readTable('kbqa/graphs/wikidata/entities.tsv.gz').filter(([, , , , types]) => types);
  return {
    triples: triples.map(({ subject, predicate, object }) => {
      const { label, reversed } = names.get(predicate)!;
      return { subject: reversed ? object : subject, predicate: label, object: reversed ? subject : object };
    }),
    types: new Map(typed.map(([, name, , , types]) => [name, types.split('|')[0].replace(/^human$/, 'person')])),
    relations,
  };
}

/** The graphs that KGGen extracted from essays, whose predicates are whatever the text said. */
export function openGraphs(): RealGraph[] {
  type Row = { extractions: { kggen: { triples: LabelledTriple[] } } };
  return readRecords<Row>('build/recorded/mine-kggen.jsonl.gz')
    .map(({ extractions }) => extractions.kggen.triples)
    .filter((triples) => triples.length > 0)
    .map((triples) => ({
      triples,
      types: new Map(),
      relations: new Map(
        triples.map(({ predicate: label }) => {
          const name = { label, reversed: false };
          return [label, { entry: entryOf(phrasesOfNames([name], true)), name }];
        }),
      ),
    }));
}

export function kindOfType(type = 'one'): Kind {
  const asks = type === 'person' ? 'who' : /city|country|state|town/.test(type) ? 'where' : 'what';
  return { name: type, asks, nouns: [type], names: [] };
}
