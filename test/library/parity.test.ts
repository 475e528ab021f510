import { readdirSync, readFileSync } from 'node:fs';
import { openVouchgraph } from '../../src/library/index.js';
import { packagePath } from '../../src/runtime/package-path.js';
import { Api, csv } from '../support/api.js';
import { chatServer, document, faithful } from '../support/chat-server.js';

const chat = await chatServer();
chat.script = (prompt) =>
  faithful(prompt) + (prompt.includes('Ann founded') ? '\nAnn [person] | born in | Paris [city]' : '');
const settings = { VOUCHGRAPH_LLM: 'openai:scripted', VOUCHGRAPH_LLM_URL: `${chat.url}/v1` };
const api = await Api.start(settings);
const vouchgraph = await openVouchgraph(settings);
afterAll(() => vouchgraph.close());

const sources = [
  ...readdirSync(packagePath('examples/sample')).map((name) => ({
    name,
    text: readFileSync(packagePath(`examples/sample/${name}`), 'utf8'),
  })),
  document('Ann', 'Bo'),
  csv('odd.csv', 'Oslo,city,spouse,Bergen,city', 'half,a row'),
  {
    name: 'a.ttl',
    text: '<urn:x:Vega> <urn:x:orbits> <urn:x:Sol>. <urn:x:orbits> <http://www.w3.org/2000/01/rdf-schema#label> "circles".',
  },
];
const name = await api.createGraph();
const built = await api.build(name, { sources });
const graph = await vouchgraph.build(sources);

const sorted = (items) => items.map((item) => JSON.stringify(item)).sort();

it("builds the server's graph from tables, RDF and prose", async () => {
  const link = `predicate { label } violations { rule message }
    object { ... on GraphEntity { label } ... on GraphLiteral { label } }`;
  const { head, corrections } = await api.graph(
    name,
    `corrections(first: 1000) { nodes { action actor summary } }
     head { triples(first: 1000) { nodes { subject { label types { label } } ${link} qualifiers { ${link} }
       corrections { action } evidence { nodes { text start end source { name } } } } } }`,
  );
  const ofLink = ({ predicate, object, violations }) => [
    predicate.label,
    object.label,
    violations.map(({ message }) => message),
  ];
  const ofTriple = (triple) => [
    triple.subject.label,
    triple.subject.types.map(({ label }) => label),
    ofLink(triple),
    triple.qualifiers.map(ofLink),
    triple.corrections.map(({ action }) => action),
    (triple.quotes ?? triple.evidence.nodes).map(({ text, start, end, source }) => [
      text,
      start,
      end,
      source.name ?? source,
    ]),
  ];
  const ofCorrection = ({ action, actor, summary }) => [action, actor, summary];
  const ofProblem = ({ source, code, message }) => [source, code, message];
  expect(sorted(graph.triples.map(ofTriple))).toEqual(sorted(head.triples.nodes.map(ofTriple)));
  expect(sorted(graph.corrections.map(ofCorrection))).toEqual(sorted(corrections.nodes.map(ofCorrection)));
  expect(sorted(graph.problems.map(ofProblem))).toEqual(sorted(built.problems.map(ofProblem)));
  expect([graph.heldOutFacts.length, built.heldOutFacts]).toEqual([1, 1]);
  expect(graph.triples.filter(({ violations }) => violations.length > 0)).not.toEqual([]);
});

it.each([
  ['Where was the founder of Orvane Robotics born?', 'ANSWERED'],
  ['Who founded Annco?', 'ANSWERED'],
  ['Who is the auditor of Orvane Robotics?', 'NO_ANSWER'],
  ['Who founded Nowhere?', 'NO_ANSWER'],
])("gives the server's answer to %s", async (question, outcome) => {
  const verdict = '{ answer status risk: hallucinationRisk }';
  const served = await api.ask(
    { graph: name, question },
    `outcome text reason accepted ${verdict} rejected ${verdict}`,
  );
  const close = (verdicts) => verdicts.map((one) => ({ ...one, risk: expect.closeTo(one.risk, 2) }));
  expect(served.outcome).toBe(outcome);
  expect(await graph.ask(question)).toMatchObject({
    outcome,
    text: served.text ?? undefined,
    reason: served.reason ?? undefined,
    accepted: close(served.accepted),
    rejected: close(served.rejected),
  });
});
