// A new user's first hour, as five people spend it. `npm run test:console` runs it, and it needs Chromium.
import { pdfOf } from '../../bench/formats/pdf.js';
import { Api, csv, until } from '../support/api.js';
import { chatServer, faithful, never } from '../support/chat-server.js';
import { ONTOLOGY, worksFor } from '../support/staff.js';
import { Visitor } from './visitor.js';

const chat = await chatServer();
const api = await Api.start({ VOUCHGRAPH_LLM: 'openai:scripted', VOUCHGRAPH_LLM_URL: `${chat.url}/v1` });
const [link] = /http\S+#ticket=\S+/.exec(api.server.output);

const admin = async (path, scheme?) => (await Visitor.at(new URL(path, link), scheme)).signIn(api.key);
const fileOf = ({ name, text }) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(text) });

async function addFiles(visitor, ...files) {
  await visitor.click('link', 'Build');
  await visitor.page.locator('input[aria-label=Files]').setInputFiles(files.map(fileOf));
  await visitor.click('button', 'Build');
  await visitor.sees('Succeeded', visitor.find('region', 'Progress'));
}

it('an evaluator follows the link, and gets a cited answer and a clear refusal by keyboard alone', async () => {
  const visitor = await Visitor.at(link);
  const { page } = visitor;
  async function tabTo(target) {
    await target.waitFor();
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(40);
      await page.keyboard.press('Tab');
    }
  }
  await tabTo(visitor.find('textbox', 'Question'));
  expect(page.url()).toBe(new URL('/ask?graph=sample', link).href);
  expect(await page.evaluate('JSON.stringify(localStorage) + document.cookie')).not.toContain(api.key);
  await page.keyboard.type('Where was the founder of Orvane Robotics born?\n');

  const verdict = visitor.find('article', 'Tromsø');
  await visitor.sees(['Supported', /^Risk/, 'Mira Halvorsen was born in Tromsø on 4 May 1979.'], verdict);
  await visitor.sees(['Orvane Robotics', 'founded by', 'Tromsø'], visitor.find('group', 'The path to Tromsø'));
  await visitor.check('ask');

  await tabTo(visitor.find('button', 'Right answer', verdict));
  await page.keyboard.press('Enter');
  await verdict.getByRole('button', { name: 'Right answer', pressed: true }).waitFor();
  expect((await api.graph('sample', 'verifier { marks }')).verifier.marks).toBe(1);

  await tabTo(visitor.find('link', 'companies.csv', verdict).last());
  await page.keyboard.press('Enter');
  await page.reload();
  expect(await visitor.find('dialog').locator('mark').textContent()).toBe(
    'Mira Halvorsen was born in Tromsø on 4 May 1979.',
  );
  await visitor.check('document');
  await page.keyboard.press('Escape');

  const refusal = await visitor.ask('Who is the auditor of Orvane Robotics?');
  await visitor.sees(['No verified answer', 'No fact in the graph answers the question.'], refusal);
  expect(await refusal.getByText('Supported').count()).toBe(0);

  const latecomer = await Visitor.at(new URL('/', link), 'dark');
  latecomer.tolerated = /401/;
  await latecomer.page.goto(link);
  await latecomer.sees('The link has been used');
  await latecomer.check('sign-in');
});

it('an engineer loads 50 PDFs under a cap, kills the server halfway, and pays for nothing twice', async () => {
  const visitor = await admin('/build');
  const { page } = visitor;
  const text = `@prefix : <https://example.com/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
    :Person a rdfs:Class . :Company a rdfs:Class . :founded rdfs:domain :Person ; rdfs:range :Company .`;
  await visitor.click('button', 'New graph');
  await visitor.find('textbox', /^Name/).fill('filings');
  await visitor.find('combobox', 'Ontology').selectOption('FILES');
  await visitor
    .find('dialog')
    .locator('input[type=file]')
    .setInputFiles(fileOf({ name: 'firms.ttl', text }));
  await visitor.confirm('Create');
  await visitor.sees('No sources yet');

  const names = [...'BDFGHKLMNP'].flatMap((first) =>
    ['arvik', 'eldon', 'imser', 'oltar', 'undby'].map((rest) => first + rest),
  );
  const files = names.map((name) => ({
    name: `${name}.pdf`,
    text: pdfOf([[[70, 90, `This is a filing of the year. ${name} founded ${name}co. It is on record.`]]]),
  }));
  await page
    .locator('input[aria-label=Files]')
    .setInputFiles([...files, { name: 'torn.pdf', text: '%PDF-1.4 torn' }].map(fileOf));
  await visitor.sees([/^50$/, 'Tokens', 'torn.pdf'], visitor.find('group', 'Estimate'));
  expect(chat.prompts).toEqual([]);
  await visitor.check('estimate');

  const paid = [];
  let limit = 25;
  chat.script = (prompt) =>
    paid.length >= limit ? never() : (paid.push(prompt), { text: faithful(prompt), usage: [600, 20] });
  await visitor.find('spinbutton').fill('6000');
  await visitor.click('button', 'Build');
  const progress = visitor.find('region', 'Progress');
  await visitor.sees(['Paused', 'of 6,000'], progress);
  expect(paid.length).toBeGreaterThan(0);
  expect(620 * paid.length).toBeLessThanOrEqual(6000);
  await visitor.check('paused');

  await visitor.click('button', 'Resume');
  await until(
    async () =>
      (await api.graph('filings', 'builds { nodes { usage { llmCalls } } }')).builds.nodes[0].usage.llmCalls === 25,
  );
  await visitor.sees('15,500', progress);
  await visitor.sees(['1 of 1 passage', '0 of 1 passage'], visitor.find('group', 'Documents'));
  await visitor.check('running');

  visitor.tolerated = /net::ERR_/;
  await api.server.stop('SIGKILL');
  await visitor.sees('The server does not answer');
  limit = Infinity;
  api.server = await api.server.restart('SIGKILL', { PORT: new URL(link).port });
  await visitor.sees(['Succeeded', 'Facts in version 1', 'torn.pdf'], progress);
  visitor.tolerated = undefined;
  expect(new Set(paid).size).toBe(paid.length);
  expect(await api.triples('filings')).toHaveLength(50);
  await visitor.check('built');

  await visitor.click('link', 'Ask a question');
  await visitor.sees(
    ['This is a filing of the year.', 'Pundby.pdf, page 1'],
    await visitor.ask('Who founded Pundbyco?'),
  );
  expect(await page.locator('mark').textContent()).toBe('Pundby founded Pundbyco.');
});

it('a frontend developer gets a reader’s key, runs the examples, and streams an answer across a dropped connection', async () => {
  const owner = await admin('/api?graph=sample&tab=keys', 'dark');
  await owner.click('button', 'New key');
  await owner.find('textbox', /^Name/).fill('shop');
  await owner.confirm('Create');
  const secret = await owner.page.getByText(/^vgk_/).textContent();
  await owner.check('keys');

  const visitor = await (await Visitor.at(new URL('/api', link), 'dark')).signIn(secret);
  const { page } = visitor;
  expect(await visitor.find('link', undefined, visitor.find('navigation')).allTextContents()).toEqual([
    'Ask',
    'Explore',
    'Ontology',
    'API',
  ]);
  for (const [example, operation, result] of [
    ['Verify answers', 'VerifyExample', '"NOT_IN_GRAPH"'],
    ['Stream an answer', 'StreamExample', '"ANSWERED"'],
    ['Read an entity', 'EntityExample', '"totalCount"'],
    ['Ask', 'AskExample', '"hallucinationRisk"'],
  ]) {
    await visitor.click('button', example);
    await visitor.sees(operation);
    await visitor.click('button', /^Execute query/);
    await visitor.sees(result, visitor.find('region', 'Result Window'));
  }
  expect(await visitor.find('tab', 'Keys').count()).toBe(0);
  await visitor.check('graphiql');
  await visitor.click('tab', 'SPARQL');
  await visitor.click('button', 'Some facts');
  await visitor.sees('Mira Halvorsen', visitor.find('region', 'Results'));
  await visitor.check('sparql');
  await page.goto(new URL('/api?tab=sparql&query=SELECT', link).href);
  await visitor.click('button', 'Run');
  await visitor.sees('The SPARQL query cannot be run', visitor.find('alert'));

  await visitor.click('link', 'Ontology');
  await visitor.click('link', /breaks? a rule$/);
  await visitor.sees('The ontology has no predicate');
  await visitor.click('link', 'Brisk Marine');
  await visitor.sees('Gdańsk', visitor.find('group', 'Neighbours'));
  expect(await visitor.find('button', /^(Edit|Merge|Split)/).count()).toBe(0);

  // The model's second reply waits, so the first round must have come while the answer was pending.
  let release;
  const held = new Promise((resolve) => (release = resolve));
  chat.script = () => (chat.prompts.length === 1 ? 'Daniel Okafor' : held);
  await visitor.click('link', 'Ask');
  await visitor.click('button', 'Options');
  await visitor.find('combobox', 'Who proposes answers').selectOption('LLM');
  const answer = await visitor.ask('Who founded Orvane Robotics?');
  await visitor.sees(['Round 1', 'Daniel Okafor', 'Looking for an answer'], answer);
  await visitor.check('rounds');
  visitor.tolerated = /net::ERR_/;
  await page.context().setOffline(true);
  await visitor.sees('The server does not answer');
  release('Mira Halvorsen');
  await until(async () => (await api.graph('sample', 'answers(first: 1) { nodes { text } }')).answers.nodes[0].text);
  await page.context().setOffline(false);
  await visitor.sees(['Round 2', 'Supported', 'Mira Halvorsen started Orvane Robotics'], answer);
  expect(await visitor.find('button', 'Right answer').count()).toBe(0);

  await owner.click('button', 'Revoke');
  await owner.confirm('Revoke');
  visitor.tolerated = /401/;
  await page.reload();
  await visitor.sees('The key has been revoked');
});

it('an admin splits two firms and undoes a swap, and both outlive the next build', async () => {
  const graph = await api.createGraph({ ontologyFiles: [ONTOLOGY] });
  const rows = [
    worksFor('Ann', 'Norda Steel'),
    worksFor('Cy', 'Norda Steel Ltd'),
    'Tessel,firm,works for,Bo,person',
    'Ann,person,toils at,Tessel,firm',
  ];
  await api.build(graph, { sources: [csv('staff.csv', ...rows)] });
  await api.mutate('setGraphReview', { graph, review: true });
  const visitor = await admin(`/audit?graph=${graph}`);
  const swap = visitor.find('article', /^Swapped/);
  await visitor.sees('Tessel works for Bo', visitor.find('group', 'Before', swap));
  await visitor.sees('Bo works for Tessel', visitor.find('group', 'After', swap));
  await visitor.sees(['Domain rule', 'Tessel,firm,works for,Bo,person', 'By the rule “reversed”'], swap);
  await visitor.check('corrections');

  await visitor.click('button', 'Revert', swap);
  await visitor.click('button', 'Preview');
  await visitor.sees('It would add 1 fact, remove 1');
  await visitor.check('revert');
  await visitor.confirm('Revert', 'The file is right.');
  await visitor.sees('Reverted in version 2', swap);

  await visitor.click('tab', /^Review queue/);
  await visitor.sees('Unsure merge', visitor.find('article', /Norda Steel/));
  await visitor.check('review');
  await visitor.click('button', 'Split an entity');
  await visitor.find('dialog').getByPlaceholder('Type to search').fill('norda');
  await visitor.click('option', /^Norda Steel/);
  await visitor.click('checkbox', 'Norda Steel Ltd');
  await visitor.check('split');
  await visitor.confirm('Split', 'Two firms.');
  await visitor.click('button', 'Accept', visitor.find('article', /Tessel/));
  await visitor.confirm('Accept', 'As the file has it.');
  await visitor.sees('Nothing needs a person');

  await visitor.click('link', 'Ontology');
  await visitor.click('tab', /^Unmapped/);
  await visitor.click('button', 'Map to a term', visitor.find('article', 'toils at'));
  await visitor.find('dialog').getByPlaceholder('Type to search').fill('works');
  await visitor.click('option', /^works for/);
  await visitor.confirm('Map');
  await visitor.sees('No label is unmapped');
  await visitor.click('tab', 'Predicates');
  await visitor.sees('4', visitor.find('row', /^works for/));
  await visitor.find('img', /^Valid facts: .* 75% in version 5$/).waitFor();
  await visitor.check('ontology');

  await addFiles(visitor, csv('more.csv', worksFor('Di', 'Norda Steel Ltd')));
  await visitor.click('link', 'Audit');
  await visitor.click('button', 'Publish');
  await visitor.confirm('Publish');
  expect(await api.triples(graph, 'published')).toEqual([
    'Ann | works for | Norda Steel',
    'Ann | works for | Tessel',
    'Cy | works for | Norda Steel Ltd',
    'Di | works for | Norda Steel Ltd',
    'Tessel | works for | Bo',
  ]);
  await visitor.click('tab', 'Versions');
  await visitor.sees('Published', visitor.find('row', /^Version 6/));
  await visitor.check('versions');
});

it('a sceptic replaces one document, deletes another, and plants 20 wrong claims', async () => {
  const MARKUP = '<img src=x onerror=alert(1)>';
  const people = [...'BDFG'].flatMap((first) =>
    ['ana Holm', 'eno Rask', 'iva Lund', 'oto Berg', 'ula Dahl'].map((rest) => first + rest),
  );
  const firms = ['Orvane', 'Tessel', 'Kestrel', 'Brisk'];
  const staff = (shift) => people.map((person, at) => [person, firms[(at + shift) % firms.length]]);
  const graph = await api.createGraph({ ontologyFiles: [ONTOLOGY] });
  await api.build(graph, {
    sources: [
      csv('staff.csv', ...staff(0).map((pair) => worksFor(...pair))),
      csv('births.csv', 'Bana Holm,person,born in,Oslo,city'),
      csv('friends.csv', `Bana Holm,person,knows,${MARKUP},person`),
    ],
  });
  const visitor = await admin(`/build?graph=${graph}`, 'dark');
  const { page } = visitor;
  await addFiles(visitor, csv('births.csv', 'Bana Holm,person,born in,Bergen,city'));
  await visitor.click('button', 'Remove', visitor.find('group', 'friends.csv'));
  await visitor.confirm('Remove');

  await visitor.click('link', 'Audit');
  await visitor.click('tab', 'Diff');
  await visitor.find('combobox', 'From').selectOption('1');
  await visitor.sees('Bana Holm born in Bergen');
  const parts = visitor.find('link', undefined, visitor.find('navigation', 'Differences'));
  expect(await parts.allTextContents()).toEqual([
    'Facts added1',
    'Facts removed2',
    'Entities added1',
    'Entities removed2',
    'Sources removed1',
    'Sources replaced1',
  ]);
  await visitor.click('link', /^Facts removed/);
  await visitor.sees(['Bana Holm born in Oslo', `Bana Holm knows ${MARKUP}`]);
  await visitor.check('diff');

  await visitor.click('link', 'Bana Holm');
  const drawing = visitor.find('group', 'Neighbours');
  await visitor.sees(['Oslo', MARKUP], drawing);
  await visitor.click('button', /^Expand Orvane/);
  await visitor.sees('Bula Dahl', drawing);
  expect(await page.locator('main img').count()).toBe(0);
  await visitor.check('explore');
  await visitor.find('combobox', 'Version').selectOption('3');
  await visitor.sees('Bergen', drawing);
  expect(await page.getByText(MARKUP).count()).toBe(0);

  await visitor.click('link', 'Ask');
  await visitor.find('heading', 'Bergen', await visitor.ask('Where was Bana Holm born?')).waitFor();
  await visitor.find('combobox', 'Version').selectOption('1');
  await visitor.find('heading', 'Oslo', await visitor.ask('In which city was Bana Holm born?')).waitFor();
  await visitor.sees('The published version lacks');

  await visitor.sees(
    ['How it was computed', 'What it rests on (5)'],
    await visitor.ask('How many people work for Orvane?'),
  );
  await visitor.check('computed');

  await visitor.click('button', 'Options');
  await page.getByPlaceholder('All sources').click();
  await visitor.click('option', 'staff.csv');
  await page.keyboard.press('Escape');
  await visitor.sees(['No verified answer', 'Only from staff.csv'], await visitor.ask('Where was Bana Holm born?'));

  await visitor.click('tab', 'Check a reply');
  const say = ([person, firm]) => `${person} works for ${firm}.`;
  await visitor.find('textbox', /^Reply/).fill([staff(0)[0], ...staff(1)].map(say).join(' '));
  await visitor.click('button', 'Check');
  const claims = visitor.find('article', undefined, visitor.find('region', 'Claims'));
  await visitor.sees('Supported', claims.first());
  expect(await claims.count()).toBe(21);
  expect(await claims.getByText(/^(Contradicted|Not in the graph)$/).count()).toBe(20);
  await visitor.check('reply');
});
