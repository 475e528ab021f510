import fc from 'fast-check';
import { derive } from '../../src/construct/derive.js';
import { parseFactLines } from '../../src/construct/fact-lines.js';
import { builtInOntology, importOntology } from '../../src/ontology/import.js';
import { Ontology } from '../../src/ontology/ontology.js';
import { realEncoder } from '../support/encoder.js';

const { encoder } = await realEncoder();
const general = new Ontology(builtInOntology('GENERAL'));

/** A line is a fact as a model writes it, and after " // " its sentence. */
async function run(
  lines,
  { ontology = general, earlier = undefined, reply = undefined, small = false, decisions = new Map() } = {},
) {
  const facts = lines.map((line) => {
    const [fact, sentence, name = 'a.txt'] = line.split(' // ');
    const quote = { text: sentence ?? fact, start: null, end: null };
    return {
      ...parseFactLines(fact)[0],
      quote,
      quotesRow: !sentence,
      extraction: 0,
      source: { id: name, name, isProse: true },
    };
  });
  const prompts = [];
  const counsel = {
    model: reply && { name: 'scripted', local: false, small },
    decisions,
    ask: async ({ messages }) => (prompts.push(messages.at(-1)[1]), reply(messages.at(-1)[1])),
    keep: async () => {},
  };
  const identities = { previous: earlier?.entities ?? [], minted: earlier?.minted ?? 0, iriPrefix: 'e:' };
  const derived = await derive(facts, ontology, identities, { embed: encoder.embed, counsel, report: async () => {} });
  const label = (term) => term.value ?? derived.entities.find(({ iri }) => iri === term).label;
  const say = ({ predicate, object }) => `${ontology.labelOf(predicate)} | ${label(object)}`;
  return {
    ...derived,
    prompts,
    lines: derived.triples.map(
      ({ triple }) =>
        `${label(triple.subject)} | ${say(triple)}${triple.qualifiers.map((one) => ` {${say(one)}}`).join('')}`,
    ),
    actions: derived.corrections.map(({ correction }) => correction.action),
    iriOf: (name) => derived.entities.find((entity) => entity.label === name).iri,
  };
}

describe('alignment', () => {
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

  it('withdraws a loose alias that leaves the fact in violation', async () => {
    const predicates = [
      { id: 'P1', label: 'publication date', aliases: ['published'], datatype: 'time', range: ['Q186408'] },
    ];
    const ontology = new Ontology(
      importOntology([{ name: 'o.json', bytes: Buffer.from(JSON.stringify({ types: [], predicates })) }]),
    );
    const { lines } = await run(['Salt | published | 1987', 'Ann | published | Salt'], { ontology });
    expect(lines).toEqual(['Salt | publication date | 1987', 'Ann | published | Salt']);
  });
});

describe('deduplication', () => {
  const subjects = async (...names) => (await run(names.map((name) => `${name} | near | Z`))).entities.length - 1;

  it.each([
    [['Orvane Ltd. [company]', 'ORVANE  LTD [firm]', 'orvane-ltd'], 1],
    [['Verano [ship]', 'Verano [town]'], 2],
    [['Ann [person]', 'Ann [footballer]'], 1],
    [['Model 3.1', 'Model 31', 'Model 3-1'], 3],
    [['C', 'C++', 'C#'], 3],
    [['青河公司', '白岭公司'], 2],
  ])('makes of %j %i entities', async (names, count) => {
    expect(await subjects(...names)).toBe(count);
  });

  it("keeps a document's own terms apart", async () => {
    const { entities } = await run(['the Supplier | near | A // x // a.txt', 'the Supplier | near | B // x // b.txt']);
    expect(entities.filter(({ label }) => label === 'the Supplier')).toHaveLength(2);
  });

  it('merges only equal names with the ontology NONE', async () => {
    const ontology = new Ontology(builtInOntology('NONE'));
    expect(await run(['Ann | wrote | Salt', 'ann | wrote | Salt'], { ontology })).toMatchObject({
      lines: ['Ann | wrote | Salt', 'ann | wrote | Salt'],
      actions: [],
    });
  });

  it('keeps IRIs, redirects the younger of a merge, and reuses none', async () => {
    const lines = ['Orvane Robotics [company] | near | Oslo', 'Orvane Robotics Inc [company] | near | Oslo'];
    const first = await run([...lines, 'Gone | near | Oslo']);
    const second = await run([...lines, 'New | near | Oslo'], { earlier: first, reply: () => '1: the same thing' });
    expect(second.entities[0]).toMatchObject({
      iri: first.iriOf('Orvane Robotics'),
      formerIris: [first.iriOf('Orvane Robotics Inc')],
    });
    expect(second.corrections.map(({ correction }) => correction)).toMatchObject([
      { action: 'MERGE_ENTITIES', decidedBy: 'MODEL' },
    ]);
    expect(first.entities.map(({ iri }) => iri)).not.toContain(second.iriOf('New'));
  });
});

describe('mending by rule', () => {
  it('swaps a reversed triple, and records why', async () => {
    const { corrections, triples } = await run([
      'Ann [person] | director | Salt [film] // Ann is the director of Salt.',
    ]);
    const [{ correction, facts }] = corrections;
    expect(correction).toMatchObject({
      action: 'SWAP',
      decidedBy: 'RULE',
      violations: [{ rule: 'DOMAIN' }, { rule: 'RANGE' }],
      before: { triples: [{ subject: 'Ann', object: 'Salt' }] },
      after: { triples: [{ subject: 'Salt', object: 'Ann' }] },
      candidates: [{ action: 'SWAP' }],
    });
    expect([facts[0].quote.text, triples[0].triple.corrections]).toEqual([
      'Ann is the director of Salt.',
      [correction.key],
    ]);
  });

  it.each([
    [['1961 | date of birth | Ann [person]'], 'Ann | date of birth | 1961', 'SWAP'],
    [['Salt [film] | written by | Ann [person]'], 'Salt | screenwriter | Ann', 'REPLACE_PREDICATE'],
    [['Ann | employer | Orvane [company]'], 'Ann | employer | Orvane', 'ADD_SUBJECT_TYPE'],
    [['Ann [person] | employer | Orvane'], 'Ann | employer | Orvane', 'ADD_OBJECT_TYPE'],
    [
      ['Ann [person] | employer | Orvane [company] {start date: 1990}'],
      'Ann | employer | Orvane {start time | 1990}',
      'REPLACE_QUALIFIER',
    ],
    [
      [
        'Ann [person] | employer | A [company] {location: Oslo}',
        'Bo [person] | employer | A [company] {location: Oslo}',
      ],
      'Ann | employer | A {location | Oslo}',
      'ADD_QUALIFIER_TYPE',
    ],
  ])('mends %j', async (facts, expected, action) => {
    const { lines, actions, consistency } = await run(facts);
    expect([lines[0], actions]).toEqual([expected, [action]]);
    expect([consistency.validTriples, consistency.validQualifiers]).toEqual([
      consistency.triples,
      consistency.qualifiers,
    ]);
  });

  it.each([
    ['a type against the evidence', 'Oslo [city] | employer | Orvane [company]'],
    ['types that only this fact would justify', 'Ann | employer | Orvane'],
    ['a swap against the sentence', 'Ann [person] | directed by | Salt [film] // Ann was directed by Salt.'],
  ])('keeps a violation rather than make %s', async (_name, line) => {
    expect(await run([line])).toMatchObject({ actions: [], consistency: { triples: 1, validTriples: 0 } });
  });
});

describe('mending by a model', () => {
  const LINES = [
    'Kestrel [outfit] | headquarters | Oslo [city] // Kestrel has its office in Oslo.',
    'Rome [city] | employer | Fiat [company] // Rome works for Fiat.',
  ];
  const reply = (prompt) =>
    prompt.includes('breaks a rule') ? '1: Kestrel is a organisation\n2: none of these' : '1: none of these';

  it('asks once for a passage, follows the answer, and pays for no decision twice', async () => {
    const decisions = new Map();
    const first = await run(LINES, { reply, decisions });
    expect(first.prompts.filter((prompt) => prompt.includes('breaks a rule'))).toHaveLength(1);
    expect(first.corrections.map(({ correction }) => correction)).toMatchObject([
      { action: 'ADD_SUBJECT_TYPE', decidedBy: 'MODEL', actor: 'scripted' },
    ]);
    expect(await run(LINES, { reply, decisions })).toMatchObject({ prompts: [], actions: first.actions });
    expect(await run(LINES, { decisions })).toMatchObject({ actions: first.actions });
  });

  it('leaves a small model out of it', async () => {
    expect(await run(LINES, { reply, small: true })).toMatchObject({ prompts: [], actions: [] });
  });

  it('ignores an answer that was not on offer', async () => {
    expect((await run(LINES, { reply: () => '1: Kestrel is a person' })).actions).toEqual([]);
  });
});

it('gives the same graph for the facts in any order', async () => {
  const lines = [
    'Ann | employer | Orvane [company]',
    'ORVANE | founded by | Ann',
    'Bo [person] | founded by | Orvane [firm]',
    'Orvane [ship] | made by | Kestrel [company]',
    'Salt [film] | written by | Bo',
    'Ann | born in | Oslo [city]',
  ];
  const expected = (await run(lines)).lines.sort();
  await fc.assert(
    fc.asyncProperty(fc.shuffledSubarray(lines, { minLength: lines.length }), async (shuffled) => {
      expect((await run(shuffled)).lines.sort()).toEqual(expected);
    }),
    { seed: 1, numRuns: 15 },
  );
});
