import { openIri } from '../../src/graph/terms.js';
import { prose } from '../production/cluster.js';
import { checked, q, SOME, tableOf, type Operation, type Table } from './operation.js';
import { newName, reason, type Fact, type Scene } from './scene.js';

/** A selection, and what its result must have. */
type Read = [selection: string, expected: string | RegExp];

type Drawn = (fact: Fact, scene: Scene) => Read | Promise<Read>;

const TRIPLES = `totalCount nodes { id subject { label } predicate { label }
  object { ... on GraphEntity { label } ... on GraphLiteral { value } } }`;
const LABELS = 'totalCount nodes { iri label }';
const CORRECTIONS = 'totalCount nodes { id status summary }';
const [TYPE, TYPED, NOTE] = ['specimen', 'Typed Specimen', 'note.tsv'];

/** Gives the reads what an import of labels lacks: a type, a correction and a small source. */
export async function furnish(scene: Scene): Promise<void> {
  const { predicate, object } = scene.fact();
  await scene.edit({ graph: scene.graph, subject: TYPED, subjectType: TYPE, predicate, object, reason });
  await scene.add({ ...scene.file(), name: NOTE });
}

export const query =
  (drawn: Drawn, wrap = (selection: string, _scene: Scene): string => `{ ${selection} }`): Operation =>
  async (scene, fact) => {
    const [selection, expected] = await drawn(fact, scene);
    return async () => checked(await scene.server.client.request(wrap(selection, scene)), expected);
  };

const ofGraph = (drawn: Drawn): Operation =>
  query(drawn, (selection, { graph }) => `{ graph(name: "${graph}") { ${selection} } }`);

const ofHead = (drawn: Drawn): Operation =>
  query(drawn, (selection, { graph }) => `{ graph(name: "${graph}") { head { ${selection} } } }`);

const entity = (label: string, selection: string): string => `entity(label: ${q(label)}) { ${selection} }`;
const filtered = (filter: string): string => `triples(filter: { ${filter} }) { ${TRIPLES} }`;
export const wordOf = (label: string): string => label.split(' ').sort((a, b) => b.length - a.length)[0];

export const sparqlOf = ({ subject, predicate }: Fact): string =>
  `SELECT ?label { ?s rdfs:label ${q(subject)} ; <${openIri(predicate)}>/rdfs:label ?label }`;

export const patternOf = ({ predicate }: Fact): string[][] => [['?a', openIri(predicate), '?b']];

const sourceId = (scene: Scene): Promise<string> => scene.find('id', 'head { sources(first: 1) { nodes { id } } }');
const buildId = (scene: Scene): Promise<string> => scene.find('id', 'builds(first: 1) { nodes { id } }');

const ROOT: Record<string, Drawn> = {
  'Query.viewer': () => ['viewer { actor grants { graph role } }', 'ADMIN'],
  'Query._service': () => ['_service { sdl }', 'KnowledgeGraph'],
  'Query.graphSourceExtensions': () => ['graphSourceExtensions', 'csv'],
  'Query.graphs': (_, { graph }) => ['graphs { nodes { name published { consistency { triples } } } }', graph],
  'Query.apiKeys': async (_, scene) => ['apiKeys(first: 100) { nodes { name } }', await scene.create('ApiKey')],
  'Query.graphBuild': async (_, scene) => [
    `graphBuild(id: "${await buildId(scene)}") { status usage { llmCalls } sources { totalCount } problems { totalCount } }`,
    'SUCCEEDED',
  ],
  'Query.graphSource': async (_, scene) => [
    `graphSource(id: "${await sourceId(scene)}") { name text(start: 0, end: 1000) }`,
    'predicate',
  ],
};

const GRAPH: Record<string, Drawn> = {
  'Query.graph, KnowledgeGraph.version': () => [
    'head { number } published { number } version(number: 1) { contentHash consistency { triples } }',
    /"triples":[1-9]/,
  ],
  'KnowledgeGraph.versions': () => ['versions { totalCount nodes { number author } }', SOME],
  'KnowledgeGraph.builds': () => ['builds { totalCount nodes { status version { number } } }', SOME],
  'KnowledgeGraph.corrections': () => [`corrections { ${CORRECTIONS} }`, SOME],
  'KnowledgeGraph.corrections: of an entity': () => [
    `corrections(filter: { entity: "${TYPED}" }) { ${CORRECTIONS} }`,
    SOME,
  ],
  'KnowledgeGraph.correctionCounts': () => ['correctionCounts(by: ACTION) { value count }', 'EDIT'],
  'KnowledgeGraph.diff: of one edit': () => [
    `diff(from: 1, to: 2) { addedTriples { ${TRIPLES} } removedTriples { totalCount } addedEntities { totalCount }
      changedEntities { totalCount } changedQualifiers { totalCount } addedCorrections { ${CORRECTIONS} } }`,
    TYPED,
  ],
  'KnowledgeGraph.verifier': () => ['verifier { threshold marks precision }', /"threshold":0/],
  'KnowledgeGraph.erasures: none': () => ['erasures { totalCount }', /"totalCount":0/],
};

const HEAD: Record<string, Drawn> = {
  'GraphVersion.entity: by label': ({ subject }) => [entity(subject, 'iri label types { label }'), subject],
  'GraphVersion.entity: by IRI': async ({ subject }, scene) => [
    `entity(iri: "${await scene.find('iri', `head { ${entity(subject, 'iri')} }`)}") { label }`,
    subject,
  ],
  'GraphVersion.entities': () => [`entities { ${LABELS} }`, SOME],
  'GraphVersion.entities: search': ({ subject }) => [`entities(search: ${q(wordOf(subject))}) { ${LABELS} }`, SOME],
  'GraphVersion.entities: type': () => [`entities(type: "${TYPE}") { ${LABELS} }`, TYPED],
  'GraphVersion.triples': () => [`triples { ${TRIPLES} }`, SOME],
  'GraphVersion.triples: subject': ({ subject }) => [filtered(`subject: ${q(subject)}`), subject],
  'GraphVersion.triples: predicate': ({ predicate }) => [filtered(`predicate: ${q(predicate)}`), predicate],
  'GraphVersion.triples: object': ({ object }) => [filtered(`object: ${q(object)}`), object],
  'GraphVersion.triples: a source of one row': () => [filtered(`source: "${NOTE}"`), /"totalCount":1,/],
  'GraphVersion.triples: valid': () => [filtered('valid: true'), SOME],
  'GraphVersion.sources': () => ['sources { nodes { name digest } }', NOTE],
  'GraphVersion.heldOutFacts: none': () => ['heldOutFacts { totalCount }', /"totalCount":0/],
  'GraphVersion.reviewQueue': () => ['reviewQueue { totalCount nodes { summary triples { id } } }', 'totalCount'],
  'GraphVersion.ontology: types': () => [`ontology { types { ${LABELS} } }`, TYPE],
  'GraphVersion.ontology: typeUses': () => ['ontology { typeUses { nodes { type { label } entities } } }', TYPE],
  'GraphVersion.ontology: predicates': ({ predicate }) => [
    `ontology { predicates(search: ${q(predicate)}) { ${LABELS} } }`,
    predicate,
  ],
  'GraphVersion.ontology: predicateUses': () => ['ontology { predicateUses { totalCount nodes { triples } } }', SOME],
  'GraphEntity.triples': ({ subject }) => [entity(subject, `triples { ${TRIPLES} }`), subject],
  'GraphEntity.triples: incoming': ({ object }) => [
    entity(object, `triples(direction: INCOMING) { ${TRIPLES} }`),
    object,
  ],
  'GraphEntity.triples: two hops': ({ subject }) => [
    entity(
      subject,
      `triples(first: 20) { nodes { object { ... on GraphEntity { triples(first: 20) { ${TRIPLES} } } } } }`,
    ),
    'totalCount',
  ],
  'GraphEntity.tripleCounts': ({ predicate, object }) => [
    entity(object, 'tripleCounts { predicate { label } count }'),
    predicate,
  ],
  'GraphEntity.mentions': ({ subject }) => [entity(subject, 'mentions { label count }'), subject],
  'GraphEntity.corrections': () => [entity(TYPED, `corrections { ${CORRECTIONS} }`), SOME],
  'Triple.evidence': ({ subject }) => [
    entity(subject, 'triples { nodes { evidence { nodes { text source { name } } } } }'),
    subject,
  ],
  'Triple.evidence: extraction': ({ subject }) => [
    entity(subject, 'triples { nodes { evidence { nodes { extraction { fact { subject } } } } } }'),
    subject,
  ],
  'Triple.corrections, Triple.violations': () => [
    entity(TYPED, 'triples { nodes { corrections { summary } violations { rule } qualifiers { __typename } } }'),
    TYPED,
  ],
  'GraphVersion.sparql': (fact) => [`sparql(query: ${q(sparqlOf(fact))})`, fact.object],
  'GraphVersion.patternScore': (fact) => [
    `patternScore(patterns: ${JSON.stringify([patternOf(fact)])}) { matched }`,
    /"matched":1/,
  ],
};

const references: Operation = async (scene) => {
  const labels = Array.from({ length: 100 }, () => scene.random.pick(scene.rows)[0]);
  const iris = await Promise.all(labels.map((label) => scene.find('iri', `head { ${entity(label, 'iri')} }`)));
  const keys = iris.filter(Boolean).map((iri) => ({ __typename: 'GraphEntity', graphName: scene.graph, iri }));
  const text = 'query ($keys: [_Any!]!) { _entities(representations: $keys) { ... on GraphEntity { label } } }';
  return async () => checked(await scene.server.client.request(text, { keys }), /^(?!.*[[,]null)/);
};

export const onSide =
  (operation: Operation): Operation =>
  ({ side }, fact) =>
    operation(side, fact);

export const READS: Table = {
  ...tableOf(ROOT, query),
  'Query._entities: 100 references': references,
  ...tableOf(GRAPH, ofGraph),
  ...tableOf(HEAD, ofHead),
  'GraphVersion.unmappedTerms: side graph': onSide(
    ofHead(() => ['unmappedTerms { totalCount nodes { label examples { id } } }', 'totalCount']),
  ),
  'Query.estimateGraphBuild: side graph': onSide(
    query((_, { graph }) => {
      const { name, text } = prose('new.md', [newName()]);
      const input = `graph: "${graph}", sources: [{ name: "${name}", text: ${q(text)} }]`;
      return [`estimateGraphBuild(input: { ${input} }) { newPassages }`, /"newPassages":1/];
    }),
  ),
};

/** They read stored answers, so they come after the questions, whose first call they would hide. */
export const STORED_ANSWERS: Table = {
  'Query.graphAnswer': query(async (_, scene) => {
    const { id, answer } = await scene.answer();
    return [
      `graphAnswer(id: "${id}") { evidenceStands accepted { answer paths { steps { triple { id } } } } }`,
      answer,
    ];
  }),
  'KnowledgeGraph.answers': ofGraph(async (_, scene) => [
    'answers { nodes { id question text evidenceStands } }',
    (await scene.answer()).id,
  ]),
};

export const WHOLE_READS: Table = {
  'KnowledgeGraph.diff: of the import': ofGraph(() => [`diff(from: 0, to: 1) { addedTriples { ${TRIPLES} } }`, SOME]),
  'GraphVersion.triples: the large source': ofHead(() => [filtered('source: "graph.tsv.gz"'), SOME]),
  'Query.checkGraphs': query((_, { graph }) => [`checkGraphs(graph: "${graph}") { faults }`, '"faults":[]']),
};
