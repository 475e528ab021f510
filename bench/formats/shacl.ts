import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { readRecordings } from '../../models/dataset/recorded.js';
import { Random } from '../../models/dataset/random.js';
import { readText } from '../../models/dataset/shared-data.js';
import { XSD } from '../../src/graph/terms.js';
import { importOntology } from '../../src/ontology/import.js';
import { Ontology } from '../../src/ontology/ontology.js';
import { packagePath } from '../../src/runtime/package-path.js';
import { build, type File } from '../operations.js';
import { withServer, type ServerProcess } from '../server.js';
import { ontologyFiles } from './ontologies.js';

const VALUES = ['"text"', `"1990"^^<${XSD}gYear>`, '5', '"Text"@de'];

/** 600 triples between random things, most of them typed as their predicate asks. */
async function randomData(files: { name: string; text: string }[]): Promise<File> {
  const ontology = new Ontology(
    await importOntology(files.map(({ name, text }) => ({ name, bytes: Buffer.from(text) }))),
  );
  const random = new Random(1);
  const [types, predicates] = [[...ontology.types.keys()], [...ontology.predicates.values()]];
  const lines = Array.from({ length: 600 }, (_, at) => {
    const { iri, domain, range } = random.pick(predicates);
    const typed = (node: string, wanted: string[]): string => {
      const fitting = types.filter((type) => ontology.admits(wanted, [type]));
      return `${node} a <${random.pick(random.chance(0.7) && fitting.length > 0 ? fitting : types)}> .`;
    };
    const object = random.chance(0.3) ? random.pick(VALUES) : `<e:o${at}>`;
    return `<e:s${at}> <${iri}> ${object} . ${typed(`<e:s${at}>`, domain)} ${typed(`<e:o${at}>`, range)}`;
  });
  return { name: 'random.ttl', text: lines.join('\n') };
}

/** pySHACL on our exported shapes and data, against our own rules. `PEERS_PYTHON` is a Python that has it. */
export const shacl = (): Promise<void> =>
  withServer(async (server) => {
    const wikidata = [{ name: 'wikidata.json', text: readText('build/wikidata-ontology/ontology.json') }];
    const recorded = readRecordings('musique-gptoss-typed').flatMap(({ text, extractions }) =>
      extractions['gpt-oss-120b'].triples.map((triple) => ({ ...triple, text })),
    );
    await compare(server, 'recorded', wikidata, { name: 'recorded.json', text: JSON.stringify(recorded) });
    await compare(server, 'wikidata', wikidata, await randomData(wikidata));
    for (const folder of ['schemaorg', 'pizza', 'dcat-ap', 'biolink', 'org']) {
      const files = ontologyFiles(folder).slice(0, 1);
      await compare(server, folder, files, await randomData(files));
    }
  });

async function compare(server: ServerProcess, name: string, files: File[], data: File): Promise<void> {
  await build(server, { name, ontologyFiles: files }, [data]);
  const paths = ['turtle', 'shacl'].map((format) => join(server.folder, `${format}.ttl`));
  for (const [at, format] of ['turtle', 'shacl'].entries())
    writeFileSync(paths[at], await (await server.fetch(`/graphs/${name}/exports/${format}`)).text());
  const { stdout: printed } = await promisify(execFile)(
    process.env.PEERS_PYTHON ?? 'python3',
    [packagePath('bench/formats/validate_shapes.py'), ...paths],
    { encoding: 'utf8' },
  );
  const theirs = new Set((JSON.parse(printed) as string[][]).map(String));

  type Node = { subject: { iri: string }; predicate: { iri: string }; violations: { rule: string }[] };
  const { graph } = await server.client.request<{ graph: { head: { triples: { nodes: Node[] } } } }>(
    'query ($name: String!) { graph(name: $name) { head { triples(first: 1000) { nodes { subject { iri } predicate { iri } violations { rule } } } } } }',
    { name },
  );
  const ours = new Set(
    graph.head.triples.nodes.flatMap(({ subject, predicate, violations }) =>
      violations
        .filter(({ rule }) => rule !== 'UNKNOWN_PREDICATE')
        .map(({ rule }) => String([rule, subject.iri, predicate.iri])),
    ),
  );
  const differing = [...ours, ...theirs].filter((one) => !ours.has(one) || !theirs.has(one));
  console.log(
    `  ${name}: ours ${ours.size}, pySHACL's ${theirs.size}, differing ${differing.length}`,
    ...differing.slice(0, 3),
  );
}
