import { readFileSync } from 'node:fs';
import { PREPOSITIONS } from '../../src/graph/words.js';
import type { Embed } from '../../src/inference/onnx.js';
import { groupBy } from '../../src/runtime/collections.js';
import { dictionaryEntries } from './dictionary.js';
import { Verb } from './english.js';
import { entryOf, type Entry } from './entry.js';
import { neighbourFinder } from './neighbours.js';
import type { Random } from './random.js';
import { readTable, readText } from './shared-data.js';

export interface Kind {
  name: string;
  asks: 'who' | 'org' | 'where' | 'when' | 'number' | 'what';
  nouns: string[];
  /** Real names of such things, where the data has some. */
  names: string[];
}

export const isValue = ({ asks }: Kind): boolean => asks === 'when' || asks === 'number';

export interface Lexicon {
  kinds: Map<string, Kind>;
  relations: Entry[];
  /** Relations that fit any kinds, made from single words. */
  generic: Entry[];
  dictionary: Entry[];
  wikidata: Entry[];
  /** Relations that embed near one, and mean something else. */
  neighboursOf(entry: Entry): Entry[];
}

export const anyNoun = (lexicon: Lexicon, random: Random): string =>
  random.pick(lexicon.dictionary).phrases.n[0] ?? anyNoun(lexicon, random);

export const rowsOf = (file: string, separator: string): string[][] =>
  readFileSync(new URL(file, import.meta.url), 'utf8')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => line.split(separator).map((cell) => cell.trim()));

export const listOf = (cell: string, separator = ','): string[] =>
  cell
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);

export async function readLexicon(embed: Embed): Promise<Lexicon> {
  const [relations, generic, dictionary] = [readRelations(), readGeneric(), dictionaryEntries()];
  const neighboursOf = await neighbourFinder([...relations, ...generic, ...dictionary], embed);
  return { kinds: readKinds(), relations, generic, dictionary, wikidata: readWikidata(), neighboursOf };
}

function readKinds(): Map<string, Kind> {
  const typed = readTable('kbqa/graphs/wikidata/entities.tsv.gz').flatMap(([, , label, , types = '']) =>
    types.split('|').map((type) => ({ type, label })),
  );
  const byType = groupBy(typed, ({ type }) => type);
  return new Map(
    rowsOf('kinds.txt', '|').map(([name, asks, nouns, types]) => {
      // A few hundred names are variety enough, and each costs an encoding.
      const names = types ? listOf(types).flatMap((type) => byType.get(type)?.slice(0, 400) ?? []) : [];
      return [name, { name, asks: asks as Kind['asks'], nouns: listOf(nouns), names: names.map(({ label }) => label) }];
    }),
  );
}

function readRelations(): Entry[] {
  return rowsOf('relations.txt', '|').map(([signature, phrases]) => {
    const [subjects, , objects, marks] = signature.split(' ');
    const groups = phrases.split(';').map((group) => [group.trim()[0], listOf(group.trim().slice(2))]);
    return { ...entryOf(Object.fromEntries(groups), listOf(objects), marks), subjects: listOf(subjects) };
  });
}

function readGeneric(): Entry[] {
  return rowsOf('words.txt', ':').flatMap(([group, items]) =>
    listOf(items).map((item) => {
      const words = item.split('/');
      if (group === 'dated verbs')
        return entryOf(
          {
            v: words.map((verb) => `${verb} in`),
            t: [new Verb(words[0]).finite({ past: true, plural: false }).replace('was ', '')],
          },
          ['year', 'date'],
          '1',
        );
      if (group.startsWith('mutual')) return entryOf(group === 'mutual verbs' ? { v: words } : { n: words }, [], '=');
      if (group === 'measures') return entryOf({ n: words }, ['number'], '1');
      if (group === 'roles') return entryOf({ n: words }, ['person', 'employee'], '1');
      return group === 'things' ? entryOf({ n: words }, ['category'], '1') : entryOf({ v: words }, [], '@');
    }),
  );
}

function readWikidata(): Entry[] {
  const { predicates } = JSON.parse(readText('build/wikidata-ontology/ontology.json')) as {
    predicates: { label: string; aliases: string[]; datatype: string }[];
  };
  const isPlain = (name: string): boolean => /^[a-z]+(?: [a-z]+){0,4}$/.test(name);
  const isNoun = (name: string): boolean =>
    !PREPOSITIONS.has(name.split(' ').at(-1)!) && !/^(?:is|has|was|\w+[^s]s|\w+ed)\b/.test(name);
  return predicates.flatMap(({ label, aliases, datatype }) => {
    const objects = { time: ['date', 'year'], quantity: ['number'] }[datatype] ?? [];
    if (!isPlain(label)) return [];
    if (/^\w+ed \w+$/.test(label) && PREPOSITIONS.has(label.split(' ')[1]))
      return [entryOf({ v: [`be ${label}`] }, objects)];
    // Aliases are often wider or narrower than the label, so the label counts thrice.
    const nouns = [label, label, label, ...aliases.filter((alias) => isPlain(alias) && isNoun(alias)).slice(0, 2)];
    return isNoun(label) ? [entryOf({ n: nouns }, objects, '1')] : [];
  });
}
