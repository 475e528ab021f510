import { isWhole, statementsIn } from '../../../src/construct/extract/converse.js';
import type { Statement } from '../../../src/graph/extraction.js';
import type { Ask } from '../../../src/inference/chat.js';

const EXAMPLE = 'Ilse Brandvold (born 4 May 1961) worked for Kestrel Marine from 1990. The firm is based in Leeds.';
const item = (subject: string[], predicate: string, object: string[], qualifiers: object[] = []): object => ({
  ...{ subject: subject[0], subjectType: subject[1], predicate, object: object[0], objectType: object[1], qualifiers },
});
const REPLY = [
  item(['Ilse Brandvold', 'person'], 'date of birth', ['4 May 1961', 'date']),
  item(
    ['Ilse Brandvold', 'person'],
    'worked for',
    ['Kestrel Marine', 'company'],
    [{ predicate: 'start time', object: '1990', objectType: 'date' }],
  ),
  item(['Kestrel Marine', 'company'], 'based in', ['Leeds', 'city']),
];

const fields = (...names: string[]): string => names.map((name) => `"\\"${name}\\":" text`).join(' "," ');
const GRAMMAR = `root ::= "[" (fact ("," fact)*)? "]"
fact ::= "{" ${fields('subject', 'subjectType', 'predicate', 'object', 'objectType')} ",\\"qualifiers\\":[" (qualifier ("," qualifier){0,2})? "]}"
qualifier ::= "{" ${fields('predicate', 'object', 'objectType')} "}"
text ::= "\\"" [^"\\\\\\n]{1,80} "\\""`;

/** One call for a passage. The model gets the same help as in the product: an example and a grammar. */
export async function extract(text: string, ask: Ask): Promise<Statement[]> {
  const reply = await ask({
    messages: [
      [
        'system',
        'Extract every fact of the text as a JSON list of triples. Give each entity a type, and each fact its qualifiers, such as times and places.',
      ],
      ['human', EXAMPLE],
      ['ai', JSON.stringify(REPLY)],
      ['human', text],
    ],
    grammar: GRAMMAR,
  });
  return (statementsIn(reply) ?? []).filter(isWhole);
}

/** One call for one choice. The passage comes first, so that the server reads it only once. */
export async function choose<Value>(
  text: string,
  question: string,
  options: [string, Value][],
  ask: Ask,
): Promise<Value | undefined> {
  const names = options.map(([name]) => name);
  const reply = await ask({
    messages: [
      ['system', 'You help to build a knowledge graph. Reply with one option, copied exactly.'],
      ['human', `Text:\n${text}\n\n${question}\n- ${names.join('\n- ')}`],
    ],
    grammar: `root ::= ${names.map((name) => JSON.stringify(name)).join(' | ')}`,
  });
  return options.find(([name]) => name.trim() === reply.text)?.[1];
}
