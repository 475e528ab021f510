import { importOntology } from '../../src/ontology/import.js';
import { Ontology } from '../../src/ontology/ontology.js';
import { run } from '../support/derive.js';

it.each([
  ['Ann [person] | worksFor | Orvane [firm]', 'Ann | employer | Orvane'],
  ['Ann [writer] | wrote | Salt [novel]', 'Salt | author | Ann'],
  ['Ann [person] | was born in | 1961', 'Ann | date of birth | 1961'],
  ['Ann [person] | was born in | Oslo [city]', 'Ann | place of birth | Oslo'],
  ['Ann [person] | is the architect of | Town Hall [building]', 'Town Hall | architect | Ann'],
  ['Orvane [company] | is headquartered at | Oslo [Norwegian port city]', 'Orvane | headquarters | Oslo'],
  ['Ann [person] | directed | 1917 [film]', '1917 | director | Ann'],
])('maps %s with no correction', async (line, expected) => {
  expect(await run([line])).toMatchObject({ lines: [expected], actions: [], consistency: { validTriples: 1 } });
});

it.each(['plans to acquire', 'did not acquire', 'former chief executive', 'juggles'])(
  'leaves %j unmapped',
  async (predicate) => {
    const line = `Orvane | ${predicate} | Telmar`;
    expect(await run([line])).toMatchObject({ lines: [line], actions: [], consistency: { validTriples: 0 } });
  },
);

it('takes a loose alias only where it fits', async () => {
  const predicates = [
    { id: 'P1', label: 'publication date', aliases: ['published'], datatype: 'time', range: ['Q186408'] },
  ];
  const ontology = new Ontology(
    await importOntology([{ name: 'o.json', bytes: Buffer.from(JSON.stringify({ types: [], predicates })) }]),
  );
  const { lines } = await run(['Salt | published | 1987', 'Ann | published | Salt'], { ontology });
  expect(lines).toEqual(['Salt | publication date | 1987', 'Ann | published | Salt']);
});

const PLANT = `@prefix : <https://example.com/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
:maker rdfs:domain :Machine ; rdfs:range :Company ; rdfs:comment "the company that built the machine" .
:maintainedBy rdfs:domain :Machine ; rdfs:range :Company .
:installationDate rdfs:domain :Machine ; rdfs:range xsd:date .`;
const plant = new Ontology(await importOntology([{ name: 'plant.ttl', bytes: Buffer.from(PLANT) }]));

it.each([
  ['Orvane [company] | built | Pump K4 [machine] // Orvane built Pump K4 for the mill.', 'Pump K4 | maker | Orvane'],
  ['Pump K4 [machine] | was fitted in | 2019 // Pump K4 was fitted in 2019.', 'Pump K4 | installation date | 2019'],
  ['Brisk [company] | insures | Pump K4 [machine] // Brisk insures Pump K4.', 'Brisk | insures | Pump K4'],
])('reads %s in an ontology that no training saw', async (line, expected) => {
  expect((await run([line], { ontology: plant })).lines).toEqual([expected]);
});

it('lets the sentence decide what a vague label means', async () => {
  const { lines } = await run([
    'Salt [film] | by | Ann Lee [person] // Salt is a film directed by Ann Lee.',
    'Night Ferry [novel] | by | Bo Berg [person] // Night Ferry is a novel by Bo Berg.',
  ]);
  expect(lines).toEqual(['Salt | director | Ann Lee', 'Night Ferry | author | Bo Berg']);
});

it('guesses nothing for a label in another language', async () => {
  expect((await run(['青河公司 | 收购 | 白岭公司 // 青河公司收购了白岭公司。'])).lines).toEqual([
    '青河公司 | 收购 | 白岭公司',
  ]);
});
