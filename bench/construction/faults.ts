import { Random } from '../../models/dataset/random.js';
import { turned } from '../../models/dataset/reading/facts.js';
import type { Split } from '../../models/dataset/shared-data.js';
import type { Tools } from '../../src/construct/derive.js';
import { predicateName } from '../../src/construct/phrasing.js';
import type { Statement } from '../../src/graph/extraction.js';
import { parseLiteral, textLiteral } from '../../src/graph/literal.js';
import { nameKey } from '../../src/graph/words.js';
import { dot } from '../../src/inference/vectors.js';
import { checkTriple } from '../../src/ontology/check.js';
import { groupBy, maxBy, unique } from '../../src/runtime/collections.js';
import { share } from '../operations.js';
import { readOskgc, VALUE_TYPES, type TypedSentence } from './oskgc.js';
import { built, imported, withTools, type Built } from './workshop.js';

interface Outcome {
  fault: string;
  /** It breaks one of the four rules, which is all that the paper's procedure looks at. */
  isVisible: boolean;
  isRestored: boolean;
  /** For a missing type: the one that was added is the gold type or a wider one. */
  isTrue: boolean;
}

const has = (graph: Built, { subject, predicate, object }: Statement): boolean =>
  graph.triples.some(
    ({ triple }) =>
      triple.predicate === predicate &&
      graph.namesOf(triple.subject).includes(subject) &&
      graph.namesOf(triple.object).includes(object),
  );

/** Plants each kind of fault in OSKGC's gold, one a graph. Each sentence is a graph of its own, so no other can help. */
export function faults(split: Split, limit: number): Promise<void> {
  const rows = readOskgc(split, limit);
  const random = new Random(1);
  return withTools(async (tools) => {
    const [outcomes, harmed]: [Outcome[], boolean[]] = [[], []];
    for (const row of rows) {
      const { gold, ontology, text } = row;
      const build = (statements: Statement[]): Promise<Built> =>
        built(imported(statements, text, 'a'), ontology, tools);
      const clean = await build(gold);
      harmed.push(...gold.map((fact) => !has(clean, fact)));
      const fact = random.pick(gold);
      const isValue = fact.objectType! in VALUE_TYPES;
      const note = (outcome: Outcome, graph: Built): void => {
        outcomes.push(outcome);
        if (process.env.VERBOSE && !outcome.isTrue)
          console.log(
            outcome.fault,
            outcome.isVisible,
            text,
            Object.values(fact).join('|'),
            graph.triples.map(({ triple }) => graph.say(triple).join('|')),
            graph.corrections.map(({ correction }) => correction.summary),
          );
      };

      const wrong = {
        'near predicate': { ...fact, predicate: await nearPredicate(fact, row, tools) },
        ...(!isValue && { reversed: turned(fact) }),
      };
      for (const [fault, planted] of Object.entries(wrong)) {
        const graph = await build(gold.map((one) => (one === fact ? planted : one)));
        const isRestored = has(graph, fact) && !has(graph, planted);
        note({ fault, isVisible: breaksARule(planted, row), isRestored, isTrue: isRestored }, graph);
      }

      const [name, type] =
        isValue || random.chance(0.5) ? [fact.subject, fact.subjectType!] : [fact.object, fact.objectType!];
      const graph = await build(
        gold.map((one) => ({
          ...one,
          ...(one.subject === name && { subjectType: undefined }),
          ...(one.object === name && { objectType: undefined }),
        })),
      );
      const types = graph.entities.find(({ label }) => label === name)?.types ?? [];
      const isTrue = has(graph, fact) && types.length > 0 && types.every((added) => ontology.lineage(type).has(added));
      note({ fault: 'missing type', isVisible: true, isRestored: isTrue && types.includes(type), isTrue }, graph);
    }
    const groups = [
      ...groupBy(outcomes, ({ fault, isVisible }) => `${fault}, ${isVisible ? 'breaks a rule' : 'valid'}`),
      ['all', outcomes] as const,
    ];
    console.table(
      Object.fromEntries(
        groups.map(([name, some]) => [
          name,
          {
            'restored exactly': share(some, (one) => one.isRestored),
            'or with a wider type': share(some, (one) => one.isTrue),
          },
        ]),
      ),
    );
    console.log(`  right triples harmed: ${share(harmed, Boolean)}`);
    await recordedF1(rows, tools);
  });
}

/** The ontology's other predicate whose label is nearest. */
async function nearPredicate(fact: Statement, { ontology, gold }: TypedSentence, { embed }: Tools): Promise<string> {
  const taken = gold
    .filter(({ subject, object }) => subject === fact.subject && object === fact.object)
    .map(({ predicate }) => predicate);
  const others = [...ontology.predicates.keys()].filter((id) => !taken.includes(id));
  const [own, ...vectors] = await embed([fact.predicate, ...others].map(predicateName));
  return others[maxBy(others.keys(), (at) => dot(own, vectors[at]))!];
}

function breaksARule(
  { subject, subjectType, predicate, object, objectType }: Statement,
  { ontology }: TypedSentence,
): boolean {
  const kind = VALUE_TYPES[objectType!];
  const value = kind ? (parseLiteral(object, kind) ?? textLiteral(object)) : { label: object, types: [objectType!] };
  return (
    checkTriple({ subject: { label: subject, types: [subjectType!] }, predicate, object: value }, ontology).length > 0
  );
}

async function recordedF1(rows: TypedSentence[], tools: Tools): Promise<void> {
  const keysOf = (facts: string[][]): string[] => unique(facts.map((parts) => parts.map(nameKey).join('|')));
  const partsOf = ({ subject, predicate, object }: Statement): string[] => [subject, predicate, object];
  for (const model of Object.keys(rows[0].extractions)) {
    const sums = { before: [0, 0], after: [0, 0] };
    for (const { extractions, text, gold, ontology } of rows) {
      const facts = imported(extractions[model]?.triples ?? [], text, 'a');
      const graph = await built(facts, ontology, tools);
      const wanted = keysOf(gold.map(partsOf));
      const found = {
        before: keysOf(facts.map(partsOf)),
        after: keysOf(graph.triples.map(({ triple }) => graph.say(triple))),
      };
      for (const when of ['before', 'after'] as const) {
        sums[when][0] += 200 * found[when].filter((key) => wanted.includes(key)).length;
        sums[when][1] += found[when].length + wanted.length;
      }
    }
    const [before, after] = Object.values(sums).map(([hits, all]) => (hits / all).toFixed(1));
    console.log(`  F1 of ${model}: ${before} as recorded, ${after} mended`);
  }
}
