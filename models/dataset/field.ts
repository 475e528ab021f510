import { readdirSync } from 'node:fs';
import { entryOf, type Entry } from './entry.js';
import { listOf, rowsOf, type Kind } from './lexicon.js';
import { phrasesOfNames } from './name-phrases.js';

/** A question as a person would put it, with `{}` or `{1}` and `{2}` for the things it names. */
export interface Template {
  text: string;
  /** For each named thing, the relations to walk. */
  walks: { entry: Entry; backward: boolean }[][];
}

/** A schema from one line of work, with natural ways to ask about it. `fields/README.md` gives the format. */
export interface Field {
  kinds: Map<string, Kind>;
  entries: Entry[];
  templates: Template[];
  /** Questions that look as if the schema answered them. */
  unanswerable: { text: string; kind: string }[];
}

export const readFields = (common: Map<string, Kind>): Field[] =>
  readdirSync(new URL('fields/', import.meta.url))
    .filter((name) => name.endsWith('.txt'))
    .map((name) => readField(rowsOf(`fields/${name}`, '|'), common));

function readField(rows: string[][], common: Map<string, Kind>): Field {
  const lines = (word: string): string[][] =>
    rows
      .filter(([head]) => head.startsWith(`${word} `))
      .map(([head, ...rest]) => [head.slice(word.length + 1), ...rest]);
  const kinds = new Map(common);
  for (const [name, asks, nouns, names = ''] of lines('kind')) {
    const given = asks === 'who' ? common.get('person')!.names : listOf(names);
    kinds.set(name, { name, asks: asks as Kind['asks'], nouns: listOf(nouns), names: given });
  }
  const entries = new Map(lines('rel').map(([id, ...cells]) => [id, readRelation(cells)]));
  const stepOf = (step: string): Template['walks'][0][0] => ({
    entry: entries.get(step.replace(/^-/, ''))!,
    backward: step.startsWith('-'),
  });
  const pairs = (word: string): string[][] => lines(word).map(([line]) => line.split(' = '));
  return {
    kinds,
    entries: [...entries.values()],
    templates: pairs('ask').map(([text, walks]) => ({
      text: unfinished(text),
      walks: walks.split(' & ').map((walk) => walk.split(' ').map(stepOf)),
    })),
    unanswerable: pairs('none').map(([text, kind]) => ({ text: unfinished(text), kind })),
  };
}

function readRelation([signature, forward, backward, ...templates]: string[]): Entry {
  const [subject, , object, ...marks] = signature.split(' ');
  const names = [forward, backward].flatMap((cell, side) =>
    listOf(cell).map((label) => ({ label, reversed: side === 1 })),
  );
  const [q, p, d, e] = templates.map((cell) => listOf(cell, ';').map(unfinished));
  return {
    ...entryOf({ ...phrasesOfNames(names), q, p, d, e }, [object], `${marks.join('')}@`),
    subjects: [subject],
    names,
  };
}

/** The grammar adds the capital and the question mark, as it does to its own questions. */
const unfinished = (text: string): string =>
  text.replace(/[?.]$/, '').replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
