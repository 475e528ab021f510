import fc from 'fast-check';
import { runPlan } from '../../src/answer/compute/run.js';
import { judgeAnswers, solve } from '../../src/answer/solve.js';
import { today } from '../../src/graph/interval.js';
import { openIri } from '../../src/graph/terms.js';
import { FIRMS, realKnowledge, SINGLES } from '../support/knowledge.js';

const open = await realKnowledge();
const firms = await open(FIRMS, SINGLES);
const ask = (question, graph = firms) =>
  solve(graph, { question, maxRounds: 3, proposer: 'NETWORK' }, { signal: new AbortController().signal });

it.each([
  ['How many companies are there?', '5'],
  ['number of companies based in Leeds', '2'],
  ['How many French companies are there?', '1'],
  ['How many companies are not based in Leeds?', '2'],
  ['How many companies have no revenue?', '1'],
  ['Which companies are neither in Leeds nor in Lyon?', 'Dunmore'],
  ['Which companies were founded before 2000?', 'Alder and Dunmore'],
  ['Which companies were founded after March 2015?', 'Cedar'],
  ['Which companies were founded in the 1950s?', 'Dunmore'],
  ['Which companies have between 100 and 2,000 employees?', 'Alder and Cedar'],
  ['Which companies have no more than 430 employees?', 'Birch and Cedar'],
  ['Which companies have more employees than Cedar?', 'Alder'],
  ['Which companies have a revenue over €10m?', 'Alder and Dunmore'],
  ['Which companies are listed and were founded before 2020?', 'Dunmore'],
  ['Which ships are longer than 0.2 km?', 'Borealis'],
  ['Which ships are longer than 400 m?', 'None in the graph'],
  ['What is the total length of the ships?', '540 m'],
  ['What is the average number of employees?', '571.67'],
  ['How much revenue do Alder and Birch have in total?', '43,500,000 EUR'],
  ['What is the total price of the companies that Dunmore acquired?', '128,000,000 EUR'],
  ['How many companies were acquired?', '2'],
  ['Which company did Dunmore acquire most recently?', 'Elm (2022)'],
  ['What is the lowest revenue?', '3,500,000 EUR'],
  ['Which company is the oldest?', 'Dunmore (1951)'],
  ['Which company owns the most ships?', 'Alder (2)'],
  ['Who owns the longest ship?', 'Alder (300 m)'],
  ['Which is older, Alder or Birch?', 'Alder (1998)'],
  ['How many people work for Alder?', '1'],
  ['How many people worked for Alder in 2012?', '2'],
  ['How many people no longer work for Alder?', '1'],
  ['How many people joined Alder before 2010?', '1'],
  ['Is Alder based in Leeds?', 'Yes'],
  ['Is Alder based in Lyon?', 'No'],
  ['Is Alder the owner of Calypso?', 'No'],
  ['Did Dunmore acquire Cedar?', 'Yes'],
  ['Does Omar Haddad work for Alder?', 'No'],
  ['Is Borealis longer than Aurora?', 'Yes'],
  ['Is Aurora the longest ship?', 'No'],
  ['List all ships', 'Aurora, Borealis, and Calypso'],
])('computes %j', async (question, text) => {
  expect(await ask(question)).toMatchObject({ outcome: 'COMPUTED', text });
});

it('gives all that tie, and takes a coarse date for a tie', async () => {
  const names = async (question) => (await ask(question)).rounds[0].map(({ answer }) => answer).sort();
  expect(await names('Which ship is the shortest?')).toEqual(['Aurora', 'Calypso']);
  expect(await names('Which company is the youngest?')).toEqual(['Birch', 'Cedar']);
});

it.each([
  ['How many companies went bankrupt?', '"bankrupt" was not understood'],
  ['Which company has the second most employees?', '"second" was not understood'],
  ['Which company has the highest profit?', '"profit" was not understood'],
  ['Which ships are longer than 3 tonnes?', 'not understood'],
  ['How many women work for Alder?', '"women" was not understood'],
  ['Which people were born before March and after lunch?', 'not understood'],
  ['Are all companies based in Leeds?', '"all" was not understood'],
  ['Do Nora Quist and Sofia Marek work for Alder?', 'several things in one'],
  ["Isn't Alder based in Leeds?", 'negated question'],
  ['How many companies had more than 100 employees in 2000?', 'No answer could be computed'],
  ['How many ships does it own?', '"it" was not understood'],
  ['How many ships do I own?', '"I" was not understood'],
  ['What is their total length?', '"their" was not understood'],
  ['How many more employees does Alder have than Birch?', 'not understood'],
  ['What is the minimum length of Aurora?', 'only one'],
  ['How many ships are there with a police report?', 'not understood'],
  // A missing fact is never a no.
  ['Did Cedar acquire Dunmore?', 'neither yes nor no'],
  ['Does Sofia Marek work for Birch?', 'neither yes nor no'],
  ['Is Elm based in Leeds?', 'neither yes nor no'],
  ['Is Omar Haddad older than Sofia Marek?', 'neither yes nor no'],
  ['Are there any companies with over 5,000 employees?', 'neither yes nor no'],
  ['Which is older, Alder or Elm?', 'Not all that the question compares'],
])('refuses %j', async (question, reason) => {
  expect(await ask(question)).toMatchObject({ outcome: 'NO_ANSWER', reason: expect.stringContaining(reason) });
});

it('shows the fact that a bound was taken from', async () => {
  const [[{ paths }]] = (await ask('Which companies have more employees than Cedar?')).rounds;
  const { snapshot } = firms;
  expect(paths.map(([{ triple }]) => snapshot.triple(snapshot.findTriple(triple)).object.label)).toEqual([
    '1200',
    '430',
  ]);
});

it('says what a total leaves out', async () => {
  const { text, reason, computation } = await ask('What is the total revenue of all companies?');
  expect(text).toBe('943,500,000 EUR');
  expect(computation).toMatchObject({ value: '943500000', unit: 'EUR', incomparableFacts: 1, undecidedMembers: 2 });
  expect(reason).toContain('1 fact with a unit or date that does not compare');
});

it('reads a month with no year as the next one', async () => {
  const year = Number(today().slice(0, 4));
  const graph = await open(
    `C1: contract | expiry date = 1 January ${year - 1}\nC2: contract | expiry date = 1 May ${year + 2}`,
  );
  expect(await ask('Which contracts expire before March?', graph)).toMatchObject({ text: 'C1' });
  expect(await ask('How many contracts have expired?', graph)).toMatchObject({ text: '1' });
});

it('refuses what could be read in two ways, and a number that is given for several years', async () => {
  const graph = await open(`
    C1: contract | buyer = Alder | seller = Birch | sales = 5 {year = 2020} | sales = 7 {year = 2021}
    C2: contract | buyer = Birch | seller = Alder | sales = 1 {year = 2021}`);
  expect((await ask('How many contracts are with Alder?', graph)).reason).toContain('two ways');
  expect((await ask('What is the average sales of the contracts?', graph)).reason).toContain('for several dates');
  expect((await ask('What are the total sales in 2021?', graph)).text).toBe('8');
});

it.each([
  ['What flows into Kelder?', undefined],
  ['How many flow into Kelder?', undefined],
  ['What controls Kelder?', undefined],
  ['What causes Kelder?', undefined],
  ['What supplies the Kelder?', undefined],
  ['What flows into Moss?', 'Kelder'],
])('takes no verb for a plural noun in %j', async (question, text) => {
  const graph = await open(`
    Kelder | flowsInto = Moss | controls = Gate | causes = Flooding | supplies = Hilltop
    Moss | flowsInto = Lune | controls = Sluice`);
  const answer = await ask(question, graph);
  expect(answer.rounds.flat().find(({ status }) => status === 'SUPPORTED')?.answer).toBe(text);
});

it.each([
  ['expansion for', 'What expansions does Kelder have?'],
  ['donated by', "List Kelder's donations"],
  ['patent holder', 'Which patents does Kelder hold?'],
])('takes the noun of %j for its subjects', async (predicate, question) => {
  const graph = await open(`Kelder | ${predicate} = Mossby\nTarvin | ${predicate} = Lunet`);
  expect((await ask(question, graph)).outcome).toBe('NO_ANSWER');
  expect((await ask(question.replace('Kelder', 'Mossby'), graph)).text).toBe('Kelder');
});

describe('where the graph has a fact only the other way round', () => {
  const graphOf = (predicate) =>
    open(`
      Kelder | ${predicate} = Mossby
      Tarvin | ${predicate} = Lunet
      Ardo | ${predicate} = Tarvin`);

  it.each([
    ['cites', 'List the references of X', 'Kelder'],
    ['position held', "List X's positions", 'Kelder'],
    ['award received', 'How many awards does X have?', 'Kelder'],
    ['uses part', 'What uses X?', 'Mossby'],
    ['vehicle class', 'List the X vehicles', 'Mossby'],
    ['studied under', "List X's pupils", 'Mossby'],
    ['trained by', "List X's trainees", 'Mossby'],
    ['genre', 'What falls under X?', 'Mossby'],
    ['uplink', 'What uplinks to X?', 'Mossby'],
  ])('takes %j one way in %j', async (predicate, question, name) => {
    const graph = await graphOf(predicate);
    const other = name === 'Kelder' ? 'Mossby' : 'Kelder';
    expect((await ask(question.replace('X', name), graph)).rounds.flat()[0].answer).toBe(other);
    expect((await ask(question.replace('X', other), graph)).text ?? '0').toBe('0');
  });

  it.each([
    ['cites', 'How many references does Mossby have?', 'could mean either end of "cites"'],
    ['packed into', 'List the packs of Mossby', ''],
    ['depends on', 'List the dependencies of Mossby', ''],
    ['manages', 'What falls under Mossby?', ''],
    ['hosted on', 'What hosts Mossby?', ''],
  ])('guesses no side of %j in %j', async (predicate, question, reason) => {
    expect(await ask(question, await graphOf(predicate))).toMatchObject({
      outcome: 'NO_ANSWER',
      reason: expect.stringContaining(reason),
    });
  });
});

it.each([
  ['Who starred together with Nora Quist?', 'Omar Haddad'],
  ['What does RPO mean?', 'Recovery point'],
])('leaves %j to the network, since it adds nothing up', async (question, text) => {
  const graph = await open(`
    Dusk | starring = Nora Quist | starring = Omar Haddad | release year = 1999
    RPO | meaning = Recovery point`);
  expect(await ask(question, graph)).toMatchObject({ outcome: 'ANSWERED', text });
});

it.each([
  ['Kelder | sponsors = Mossby\nTarvin | sponsors = Lunet', 'How many sponsors does Kelder have?'],
  ['Kelder | different from = Mossby | time zone = CET\nTarvin | time zone = CET', 'How many does Kelder have?'],
  ['A1: contract | team = Sales | value = 9 EUR\nA2: contract | team = Legal | value = 7 EUR', 'Contracts per team'],
])('does not guess what is counted, in %j for %j', async (facts, question) => {
  expect(await ask(question, await open(facts))).toMatchObject({ outcome: 'NO_ANSWER' });
});

it('lets no next best stand in for a first that lacks what is asked', async () => {
  const graph = await open('Aurora: ship | owner = Alder | length = 120 m\nBorealis: ship | length = 300 m');
  expect((await ask('Who owns the longest ship?', graph)).reason).toContain('Borealis ranks first');
});

it('refuses at once a plan that would join too much', async () => {
  const graph = await open(
    Array.from({ length: 4000 }, (_, at) => `P${at}: person | team = Red | club = Blue`).join('\n'),
  );
  const mates = (predicate) => ({
    predicate: openIri(predicate),
    qualifiers: [],
    to: { links: [{ predicate: openIri(predicate), isBackward: true, qualifiers: [], to: { links: [] } }] },
  });
  const plan = { kind: 'COUNT', things: { types: [openIri('person')], links: [mates('team'), mates('club')] } };
  await expect(runPlan(plan, { ...graph, select: undefined })).rejects.toThrow('run too long');
});

it('keeps a hostile label as text', async () => {
  const graph = await open('A: thing"} DROP | kind } #> = Red\nB: ship | kind } #> = Red\nC: ship | kind } #> = Blue');
  expect(await ask('How many Red ships are there?', graph)).toMatchObject({ text: '1' });
});

it("holds the network's answers against the type that is asked for", async () => {
  const question = 'Which ships have the port Leeds?';
  expect((await ask(question)).text).toBe('Aurora');
  expect((await judgeAnswers(firms, { question }, ['Aurora', 'Dawn'])).map(({ status }) => status)).toEqual([
    'SUPPORTED',
    'FLAGGED',
  ]);
  expect((await ask('Which wooden ships have the port Leeds?')).outcome).toBe('NO_ANSWER');
});

describe('where sources disagree', () => {
  const disputed = open(`${FIRMS}\nAlder | based in = Lyon | revenue = €41 million`, SINGLES);

  it.each([
    ['Where is Alder based?', 'ANSWERED', '(the sources disagree)'],
    ['How many companies are based in Lyon?', 'COMPUTED', '2 (the sources disagree)'],
    ['Is Alder based in Leeds?', 'NO_ANSWER', ''],
    ['What is the total revenue of all companies?', 'NO_ANSWER', ''],
  ])('says so for %j', async (question, outcome, text) => {
    const answer = await ask(question, await disputed);
    expect([answer.outcome, answer.text ?? '']).toEqual([outcome, expect.stringContaining(text)]);
    expect([answer.reason, answer.disagreements[0].length]).toEqual([
      expect.stringContaining('The sources disagree on'),
      2,
    ]);
  });

  it('takes one value that follows another for no disagreement, and the latest count for now', async () => {
    const graph = await open(
      `Alder: company | chair = Ann Berg {start = 2001} {end = 2010} | chair = Bo Dahl {start = 2010}
       Oslo: city | population = 600,000 {point in time = 2010} | population = 700,000 {point in time = 2020}`,
      ['chair'],
    );
    expect(await ask('Who is the chair of Alder now?', graph)).toMatchObject({ text: 'Bo Dahl', disagreements: [] });
    expect(await ask('What is the current population of Oslo?', graph)).toMatchObject({ text: '700,000' });
    expect(await ask('What was the population of Oslo in 2010?', graph)).toMatchObject({ text: '600,000' });
  });
});

it('counts by SPARQL what plain arithmetic counts, whatever the units and the precision of dates', async () => {
  const rows = fc.sample(
    fc.record({
      metres: fc.integer({ min: 1, max: 2500 }),
      form: fc.nat(3),
      year: fc.integer({ min: 2018, max: 2021 }),
      month: fc.nat(12),
    }),
    { seed: 9, numRuns: 60 },
  );
  const length = ({ metres, form }) => [`${metres} m`, `${metres / 1000} km`, `${metres} kg`, `${metres}`][form];
  const date = ({ year, month }) => (month ? `${year}-${String(month).padStart(2, '0')}-15` : `${year}`);
  const graph = await open(
    rows.map((row, at) => `T${at}: trail | length = ${length(row)} | opened = ${date(row)}`).join('\n'),
  );
  const link = (predicate, to) => ({ predicate: openIri(predicate), qualifiers: [], to: { ...to, links: [] } });
  const bounds = fc.tuple(
    fc.constantFrom('<', '<=', '=', '>=', '>'),
    fc.constantFrom(...rows.map(({ metres }) => metres)),
  );
  await fc.assert(
    fc.asyncProperty(
      bounds,
      fc.integer({ min: 2018, max: 2021 }),
      fc.integer({ min: 2, max: 9 }),
      fc.boolean(),
      async (bound, year, month, isOutside) => {
        const links = [
          link('length', { numbers: { unit: 'm', bounds: [bound] } }),
          link('opened', { dates: { until: `${year}-0${month}` }, isOutside }),
        ];
        const sign = (row) => ['<', '=', '>'][Math.sign(row.metres - bound[1]) + 1];
        const isEarlier = (row) => (row.year === year ? (row.month ? row.month < month : undefined) : row.year < year);
        const wanted = rows.filter(
          (row) => row.form < 2 && bound[0].includes(sign(row)) && isEarlier(row) === !isOutside,
        );
        const { value } = await runPlan({ kind: 'COUNT', things: { types: [openIri('trail')], links } }, graph);
        expect(value).toBe(String(wanted.length));
      },
    ),
    { seed: 9, numRuns: 60 },
  );
});
