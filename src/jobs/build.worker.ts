// The heavy steps of one build. Each build has a thread of its own, which takes its memory with it when it ends.
import { readSource } from '../formats/read-source.js';
import type { ReadProblem } from '../formats/reader.js';
import { termsOfDocument } from '../graph/document-terms.js';
import type { Passage, RawFact } from '../graph/extraction.js';
import { builtInOntology, importOntology, type BuiltInOntology } from '../ontology/import.js';
import { chunks } from '../runtime/collections.js';
import type { NamedFile } from '../runtime/text-file.js';
import { serveThread } from '../runtime/threads.js';
import { deriveVersion, type DeriveHost, type DeriveRequest, type Staged } from './derive-version.js';

export interface Read {
  mediaType: string;
  problems: ReadProblem[];
  /** For prose. */
  passages: Passage[];
  /** The names that the prose defines, as JSON. */
  terms: string;
  /** For a file of triples: how many lists of raw facts there are to take. */
  factLists: number;
}

const FACTS_PER_LIST = 1000;

let factLists: RawFact[][] = [];

const functions = {
  ontology: (from: BuiltInOntology | NamedFile[]): string =>
    JSON.stringify(typeof from === 'string' ? builtInOntology(from) : importOntology(from)),

  read(file: NamedFile): Read {
    const { mediaType, content } = readSource(file);
    if ('passages' in content) {
      const { passages } = content;
      return { mediaType, problems: [], passages, terms: JSON.stringify(termsOfDocument(passages)), factLists: 0 };
    }
    factLists = [...chunks(content.facts, FACTS_PER_LIST)];
    return { mediaType, problems: content.problems, passages: [], terms: '[]', factLists: factLists.length };
  },

  /** The next list of the file that was read last, as JSON. All at once would hold up the main thread. */
  takeFactList: (): string => JSON.stringify(factLists.shift()),

  derive: (request: DeriveRequest): Promise<Staged> => deriveVersion(request, host),
};

export type BuildFunctions = typeof functions;

const host: DeriveHost = serveThread<DeriveHost>(functions);
