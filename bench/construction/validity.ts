import { readRecordings, readWikidata, splitOfRecording } from '../../models/dataset/recorded.js';
import type { Split } from '../../models/dataset/shared-data.js';
import { checkQualifier, checkTriple } from '../../src/ontology/check.js';
import type { Term } from '../../src/graph/terms.js';
import type { Typed } from '../../src/ontology/rules/rule.js';
import { percent } from '../operations.js';
import { labelsOf } from './labels.js';
import { withLlamaServer } from './meter.js';
import { paperGraph, validityOf } from './paper/procedure.js';
import { built, imported, withTools } from './workshop.js';

const count = <Item>(items: Item[], passes: (item: Item) => unknown): string =>
  percent(items.filter(passes).length, items.length);

/** GPT-OSS-120B's recorded triples under the Wikidata ontology. The product calls no LLM; the paper's procedure needs llama-server. */
export function validity(split: Split): Promise<void> {
  const rows = readRecordings('musique-gptoss-typed').filter(
    (row) => (splitOfRecording(row) === 'test') === (split === 'test'),
  );
  const passages = rows.map(({ id, text, extractions }) => ({
    id,
    text,
    statements: extractions['gpt-oss-120b'].triples,
  }));
  const ontology = readWikidata();
  const isTrue = labelsOf('mapped');
  const truth = (verdicts: (boolean | undefined)[]): string =>
    `${count(
      verdicts.filter((one) => one !== undefined),
      Boolean,
    )}, ${verdicts.filter((one) => one === undefined).length} unlabelled`;

  return withTools(async (tools) => {
    const graph = await built(
      passages.flatMap(({ id, text, statements }) => imported(statements, text, id)),
      ontology,
      tools,
    );
    const entities = new Map(graph.entities.map((entity) => [entity.iri, entity]));
    const nodeOf = (term: Term): Typed | Exclude<Term, string> =>
      typeof term === 'string' ? entities.get(term)! : term;
    const isMapped = ({ predicate }: { predicate: string }): boolean => ontology.predicates.has(predicate);
    const all = graph.triples.map(({ triple, facts }) => ({
      ...triple,
      text: passages.find(({ id }) => id === facts[0].source.name)!.text,
    }));
    const mapped = all.filter(isMapped);
    const qualifiers = all.flatMap((on) => on.qualifiers.map((qualifier) => ({ ...qualifier, on })));
    const mappedQualifiers = qualifiers.filter((one) => isMapped(one) && isMapped(one.on));
    const added = graph.corrections.filter(({ correction }) => correction.action.endsWith('_TYPE'));
    const table: Record<string, object> = {
      product: {
        mapped: count(all, isMapped),
        valid: count(
          mapped,
          ({ subject, predicate, object }) =>
            checkTriple({ subject: entities.get(subject)!, predicate, object: nodeOf(object) }, ontology).length === 0,
        ),
        true: truth(mapped.map((triple) => isTrue(triple.text, graph.say(triple)))),
        'qualifiers mapped': percent(mappedQualifiers.length, qualifiers.length),
        'qualifiers valid': count(
          mappedQualifiers,
          ({ predicate, object, on }) =>
            checkQualifier({ predicate, object: nodeOf(object) }, on.predicate, ontology).length === 0,
        ),
        'added types true': truth(
          added.map(({ correction, facts }) => isTrue(facts[0].quote.text, [correction.summary!])),
        ),
      },
    };
    if (process.env.VOUCHGRAPH_LLM_URL) {
      const { result: triples } = await withLlamaServer((ask) => paperGraph(passages, ontology, tools.embed, ask));
      const { valid, validQualifiers } = validityOf(triples, ontology);
      const said = triples.map(({ text, subject, predicate, object }) =>
        isTrue(text, [subject.label, ontology.labelOf(predicate), object.label]),
      );
      table["the paper's procedure"] = {
        mapped: '100%',
        valid,
        true: truth(said),
        'qualifiers mapped': '100%',
        'qualifiers valid': validQualifiers,
      };
    }
    for (const [name, figures] of Object.entries(table)) console.log(`  ${name}:`, figures);
  });
}
