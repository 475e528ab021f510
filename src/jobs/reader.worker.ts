// Reads users' files, in a process that may be stopped at any moment.
import { readSource } from '../formats/read-source.js';
import type { ReadProblem } from '../formats/reader.js';
import { termsOfDocument } from '../graph/document-terms.js';
import type { Passage } from '../graph/extraction.js';
import type { BuiltInOntology } from '../ontology/ontology.js';
import { chunks } from '../runtime/collections.js';
import { serveConfined } from '../runtime/confined.js';
import type { NamedFile } from '../runtime/text-file.js';

export interface Read {
  mediaType: string;
  problems: ReadProblem[];
  /** The names that its prose defines, as JSON. */
  terms: string;
  /** How many pieces of each kind there are to take. */
  counts: Record<keyof Output, number>;
}

interface Output {
  passages: Passage[];
  /** A list of raw facts and one of assertions, as JSON. */
  extractions: { facts: string; assertions?: string };
  /** UTF-8, unless the file's own bytes give its text. */
  text: Uint8Array;
}

const PER_PIECE = 1000;
const TEXT_BYTES = 1 << 20;

const received = new Map<string, Uint8Array[]>();
let output: { [Kind in keyof Output]: (() => Output[Kind])[] };

function takeFile(name: string): NamedFile {
  const bytes = Buffer.concat(received.get(name) ?? []);
  received.delete(name);
  return { name, bytes };
}

// Files come and their content goes in pieces, since one large message would hold up the server.
const functions = {
  append: (name: string, piece: Uint8Array): void => void received.set(name, [...(received.get(name) ?? []), piece]),

  async read(name: string): Promise<Read> {
    const { mediaType, problems, passages, facts, assertions, text, isOwnText } = await readSource(takeFile(name));
    const bytes = Buffer.from(isOwnText ? '' : text);
    output = {
      passages: Array.from(chunks(passages, PER_PIECE), (some) => () => some),
      extractions: [
        ...Array.from(chunks(facts, PER_PIECE), (some) => () => ({ facts: JSON.stringify(some) })),
        ...Array.from(chunks(assertions, PER_PIECE), (some) => () => ({
          facts: '[]',
          assertions: JSON.stringify(some),
        })),
      ],
      text: Array.from(
        { length: Math.ceil(bytes.length / TEXT_BYTES) },
        (_, at) => () => bytes.subarray(at * TEXT_BYTES, (at + 1) * TEXT_BYTES),
      ),
    };
    const counts = {
      passages: output.passages.length,
      extractions: output.extractions.length,
      text: output.text.length,
    };
    return { mediaType, problems, terms: JSON.stringify(passages.length > 0 ? termsOfDocument(passages) : []), counts };
  },

  take: (kind: keyof Output): Output[keyof Output] => output[kind].shift()!(),

  /** A definition as JSON, from a built-in ontology or from the files that have been sent under some keys. */
  async ontology(from: BuiltInOntology | { key: string; name: string }[]): Promise<string> {
    const { builtInOntology, importOntology } = await import('../ontology/import.js');
    const definition =
      typeof from === 'string'
        ? builtInOntology(from)
        : importOntology(from.map(({ key, name }) => ({ ...takeFile(key), name })));
    return JSON.stringify(await definition);
  },
};

export type ReaderFunctions = typeof functions;
export type { Output };

serveConfined(functions);
