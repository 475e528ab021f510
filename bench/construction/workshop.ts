import type { Derived } from '../../src/construct/assemble.js';
import { derive, type Tools } from '../../src/construct/derive.js';
import type { SourcedFact } from '../../src/construct/draft.js';
import type { RawFact, Statement } from '../../src/graph/extraction.js';
import type { Term, Triple } from '../../src/graph/terms.js';
import { readJson } from '../../src/formats/tables/json.js';
import { Onnx } from '../../src/inference/onnx.js';
import { openReaders } from '../../src/inference/readers.js';
import { toolsOf } from '../../src/library/tools.js';
import type { Ontology } from '../../src/ontology/ontology.js';
import { hub } from '../baselines/chat.js';

export async function withTools(work: (tools: Tools) => Promise<void>): Promise<void> {
  const onnx = await Onnx.start(hub);
  const { readers, stop } = openReaders();
  try {
    await work(toolsOf(onnx, readers));
  } finally {
    await Promise.all([onnx.stop(), stop()]);
  }
}

export const sourced = (facts: RawFact[], name: string, isProse = false): SourcedFact[] => {
  const source = { id: name, name, isProse };
  return facts.map((fact, item) => ({ ...fact, source, extraction: 0, item }));
};

/** Statements with their text, read as a user's file of triples is. */
export function imported(statements: Statement[], text: string, name: string): SourcedFact[] {
  const whole = statements.filter(({ subject, predicate, object }) =>
    [subject, predicate, object].every((one) => one?.trim()),
  );
  if (whole.length === 0) return [];
  return sourced(readJson(JSON.stringify(whole.map((statement) => ({ ...statement, text })))).facts!, name);
}

export interface Built extends Derived {
  /** An entity's label and aliases, or a literal as it was written. */
  namesOf(term: Term): string[];
  say(triple: Triple): [subject: string, predicate: string, object: string];
}

export async function built(facts: SourcedFact[], ontology: Ontology, tools: Tools): Promise<Built> {
  const derived = await derive({ facts }, ontology, { previous: [], minted: 0, iriPrefix: 'e:' }, tools);
  const byIri = new Map(derived.entities.map(({ iri, label, aliases }) => [iri, [label, ...aliases]]));
  const namesOf = (term: Term): string[] => (typeof term === 'string' ? byIri.get(term)! : [term.label]);
  const say: Built['say'] = ({ subject, predicate, object }) => [
    namesOf(subject)[0],
    ontology.labelOf(predicate),
    namesOf(object)[0],
  ];
  return { ...derived, namesOf, say };
}
